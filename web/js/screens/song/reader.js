/** Has the engine read the open song whenever that changes, and holds what came of it. It touches no element. */

import { requestFor } from "../../app/requests.js";
import { Refusal } from "../../engine/side.js";

/** @import { App } from "../../app/app.js" */
/** @import { Contents, Message, SongRequest, View } from "../../engine/shapes.js" */
/** @import { Draft } from "../../library/draft.js" */

/** Milliseconds of no typing before the slow work is done: drawing the lines that are out of view, and listing a book. */
const PAUSE = 400;
/** A song that only serves to get a picture of the harmonica. */
const ONE_NOTE = "1";

/**
 * @typedef {object} Listener
 * @property {() => void} read
 * @property {() => void} listed
 * @property {(error: unknown) => void} failed
 */

export class Reader {
  /** @type {View | null} While the song cannot be read, this is of its last good text, or has no notes. */
  view = null;
  /** @type {Message | null} */
  error = null;
  /** Whether the view is of the song as it stands, so that it can be played. */
  isCurrent = false;
  /** @type {Contents | null} */
  contents = null;
  #app;
  #draft;
  #listener;
  #signal;
  #width = 0;
  #isReading = false;
  #isStale = false;
  #goodText;
  #listedText = "";
  #listTimer = 0;
  #restTimer = 0;
  /** @type {SongRequest["lines"]} */
  #lines;

  /**
   * @param {App} app
   * @param {{ draft: Draft, signal: AbortSignal }} song
   * @param {Listener} listener
   */
  constructor(app, { draft, signal }, listener) {
    this.#app = app;
    this.#draft = draft;
    this.#listener = listener;
    this.#signal = signal;
    this.#goodText = draft.song.goodText;
    signal.addEventListener("abort", () => clearTimeout(this.#listTimer));
  }

  /** @returns {SongRequest} */
  request() {
    return requestFor(this.#app, this.#draft.song);
  }

  /** What a request for sound adds. */
  sound() {
    const { countIn, metronome } = this.#app.preferences.values;
    return { countIn, metronome, speed: this.#draft.song.settings.speed / 100 };
  }

  /** @param {number} points */
  setWidth(points) {
    if (points === this.#width) return;
    this.#width = points;
    void this.read();
  }

  /** Forgets the last song, when the screen has gone on to another. */
  forget() {
    this.#goodText = this.#draft.song.goodText;
    this.contents = null;
    this.#listedText = "";
  }

  /**
   * One request at a time, and one more if anything changed meanwhile.
   * @param {SongRequest["lines"]} [lines] Those to draw first, so that the sheet keeps up with typing.
   */
  async read(lines) {
    clearTimeout(this.#restTimer);
    this.#lines = lines;
    this.#isStale = true;
    if (this.#isReading || this.#width === 0) return;
    this.#isReading = true;
    while (this.#isStale && !this.#signal.aborted) {
      this.#isStale = false;
      await this.#readOnce().catch(this.#listener.failed);
    }
    this.#isReading = false;
    if (this.#lines) this.#restTimer = setTimeout(() => this.read(), PAUSE);
  }

  /**
   * @param {SongRequest} request
   * @returns {Promise<{ view: View | null, error: Message | null }>}
   */
  async #attempt(request) {
    const { scan } = this.#draft.song;
    const layout = scan && !scan.isHidden && request.text !== ONE_NOTE ? { layout: scan.layout } : {};
    try {
      return {
        view: await this.#app.engine.view({ ...request, ...layout, width: this.#width, lines: this.#lines }),
        error: null,
      };
    } catch (error) {
      if (error instanceof Refusal) return { view: null, error: error.report };
      throw error;
    }
  }

  /**
   * Something to show in place of a song that cannot be read, on the harmonica that is chosen now.
   * @param {SongRequest} request
   */
  async #standIn(request) {
    const hasGoodText = this.#goodText !== "" && this.#goodText !== request.text;
    const earlier = hasGoodText ? (await this.#attempt({ ...request, text: this.#goodText })).view : null;
    if (earlier) return earlier;
    const { harp, key, lang } = request;
    const { view } = await this.#attempt({ text: ONE_NOTE, notation: "plain", harp, key, lang });
    return view && { ...view, notes: [], bars: [], sheet: { glyphs: [], pages: [] } };
  }

  async #readOnce() {
    const draft = this.#draft;
    const { id, source, scan } = draft.song;
    const request = this.request();
    const { view, error } = draft.isBlank ? { view: null, error: null } : await this.#attempt(request);
    const shown = view ?? (await this.#standIn(request));
    if (this.#signal.aborted || draft.song.id !== id) return;
    // The part that was chosen has been edited away.
    if (error?.code === "no-such-part" && request.part) return void draft.choose({ part: 0 });

    this.view = shown;
    this.error = error;
    const isSameScan = JSON.stringify(scan) === JSON.stringify(draft.song.scan);
    this.isCurrent = view !== null && isSameScan && JSON.stringify(request) === JSON.stringify(this.request());
    if (view) {
      this.#goodText = request.text;
      // A book is known by its file, and not by the tune that happens to be open.
      const isBookFile = view.tunes > 1 && source !== null;
      const isTitleKept = draft.song.isBuiltIn || (view.tunes > 1 && !isBookFile && request.tune !== 1);
      void draft.note({ goodText: "", ...(isTitleKept ? {} : { title: isBookFile ? "" : (view.title ?? "") }) });
    } else if (this.#goodText !== request.text && this.#goodText !== "") {
      void draft.note({ goodText: this.#goodText });
    }
    if (view?.tunes === 1 || draft.isBlank) this.#list(null);
    else this.#list(request);
    this.#listener.read();
  }

  /** @param {SongRequest | null} request Nothing, if the text is known to be no book. */
  #list(request) {
    clearTimeout(this.#listTimer);
    if (!request) {
      this.contents = null;
      this.#listedText = "";
    }
    if (!request || request.text === this.#listedText) return;
    const list = async () => {
      const contents = await this.#app.engine.contents(request).catch(() => null);
      if (this.#draft.song.text !== request.text) return;
      this.contents = contents;
      const title = contents?.tunes[0]?.title;
      if (title && !this.#draft.song.source) void this.#draft.note({ title });
      this.#listedText = contents ? request.text : "";
      this.#listener.listed();
    };
    this.#listTimer = setTimeout(list, this.#listedText === "" ? 0 : PAUSE);
  }
}
