/** The pictures of a song that was scanned, and the bar from which its notes are checked and mended. */

import { readPictures } from "../../app/scanning.js";
import { bareButton, button, filePicker } from "../../ui/controls.js";
import { make, setText } from "../../ui/dom.js";
import { say } from "../../words/words.js";
import { Mender } from "./mender.js";

/** @import { App } from "../../app/app.js" */
/** @import { Spelling } from "../../engine/shapes.js" */
/** @import { Draft } from "../../library/draft.js" */
/** @import { Scan } from "../../library/song.js" */
/** @import { PagePicture } from "../stand/piece.js" */
/** @import { Reader } from "./reader.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} loaded The pictures have come.
 * @property {() => void} mending
 * @property {() => number} cursor The id of the note that the cursor is on.
 */

/**
 * @param {string} text
 * @param {Scan} scan
 */
const stateOf = (text, { layout }) => JSON.stringify([text, layout]);

/**
 * @param {Scan} first
 * @param {Scan} next
 * @returns {Scan}
 */
function joined(first, next) {
  const remarks = Object.entries(next.remarks).map(([lang, more]) => [lang, [first.remarks[lang] ?? [], more].flat()]);
  return {
    ...first,
    layout: { ...first.layout, pages: [...first.layout.pages, ...next.layout.pages] },
    lengths: [...first.lengths, ...next.lengths],
    remarks: Object.fromEntries(remarks),
  };
}

export class OwnPage {
  /** @type {PagePicture[]} */
  pictures = [];
  #app;
  #draft;
  #reader;
  #listener;
  #signal;
  #mender;
  /** The song and the lengths of the pictures that have been asked for. */
  #wanted = "";
  /** @type {{ text: string, scan: Scan, became: string }[]} The song before each change that was made here. */
  #history = [];
  #undo = bareButton("undo", say("undo"), () => this.#undoLast(), { id: "undo-mend" });
  #check = button("", () => this.mend(this.#notes().find(({ doubtful }) => doubtful)?.index ?? 0), {
    id: "check",
    class: "doubts",
  });
  #mend = button(say("mendNote"), () => this.#mendAtCursor(), { id: "mend" });
  #picker = filePicker("next-page", (files) => this.#addPages(files), {
    accept: "image/*,application/pdf",
    multiple: true,
  });
  element = make(
    "div",
    { id: "own-page", hidden: true },
    this.#check,
    this.#mend,
    button(say("addPage"), () => this.#picker.click(), { id: "add-page" }),
    this.#undo,
    this.#picker,
  );

  /**
   * @param {App} app
   * @param {{ draft: Draft, reader: Reader, signal: AbortSignal }} song
   * @param {Listener} listener
   */
  constructor(app, { draft, reader, signal }, listener) {
    this.#app = app;
    this.#draft = draft;
    this.#reader = reader;
    this.#listener = listener;
    this.#signal = signal;
    this.#mender = new Mender((index, notes) => this.#save(index, notes), signal);
    signal.addEventListener("abort", () => this.#setPictures([]));
  }

  /** Follows what the engine has last read. */
  show() {
    const doubts = this.#notes().filter(({ doubtful }) => doubtful).length;
    this.element.hidden = this.#notes().length === 0;
    this.#undo.hidden = !this.#undoable();
    this.#check.hidden = doubts === 0;
    setText(this.#check, say("checkNotes", { count: doubts }));
    if (this.#reader.isCurrent || this.#reader.error) this.#mender.follow(this.#pieces(), this.pictures);
    this.#load().catch((error) => this.#app.notices.fail("file", error));
  }

  /** @param {number} index Among the printed notes. */
  mend(index) {
    this.#listener.mending();
    this.#mender.open(index);
  }

  #pieces() {
    return (this.#reader.error ? null : this.#reader.view?.pieces) ?? [];
  }

  #notes() {
    return this.#pieces().flatMap(({ notes }) => notes);
  }

  #mendAtCursor() {
    this.mend(this.#notes().find(({ id }) => id === this.#listener.cursor())?.index ?? 0);
  }

  /** @param {PagePicture[]} pictures */
  #setPictures(pictures) {
    for (const { url } of this.pictures) URL.revokeObjectURL(url);
    this.pictures = pictures;
  }

  async #load() {
    const { id, scan } = this.#draft.song;
    const wanted = scan ? `${id} ${scan.lengths}` : "";
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    const file = scan && (await this.#app.library.file(id));
    if (wanted !== this.#wanted || this.#signal.aborted) return;
    if (scan && !file) throw new Error(say("pictureLost"));
    const whole = new Blob(file ? [file] : []);
    let end = 0;
    const pictures = scan?.layout.pages.map(({ width, height }, page) => {
      const start = end;
      end += scan.lengths[page] ?? 0;
      return { url: URL.createObjectURL(whole.slice(start, end, "image/jpeg")), width, height };
    });
    this.#setPictures(pictures ?? []);
    this.#listener.loaded();
  }

  /**
   * @param {number} index
   * @param {Spelling[]} notes
   */
  async #save(index, notes) {
    const { text, scan } = this.#draft.song;
    if (!scan) return;
    const song = { ...this.#reader.request(), layout: scan.layout };
    const mended = await this.#app.engine.mend(song, { index, notes });
    if (this.#draft.song.text !== text) throw new Error(say("changedMeanwhile"));
    await this.#change(mended.text, { ...scan, layout: mended.layout });
  }

  /**
   * @param {string} text
   * @param {Scan} scan
   */
  #change(text, scan) {
    const { song } = this.#draft;
    if (song.scan) this.#history.push({ text: song.text, scan: song.scan, became: stateOf(text, scan) });
    return this.#draft.rescan(text, scan);
  }

  /** The last change, unless something else has changed the song since. */
  #undoable() {
    const { text, scan } = this.#draft.song;
    const last = this.#history.at(-1);
    return scan && last?.became === stateOf(text, scan) ? last : null;
  }

  #undoLast() {
    const last = this.#undoable();
    if (!last) return;
    this.#history.pop();
    void this.#draft.rescan(last.text, last.scan);
  }

  /** @param {File[]} files */
  async #addPages(files) {
    const { library, notices } = this.#app;
    const pages = this.#draft.song.scan?.lengths.length ?? 0;
    notices.clear("file");
    this.#listener.mending();
    try {
      const next = files.length > 0 && (await readPictures(this.#app, files, pages));
      const { id, text, scan } = this.#draft.song;
      if (!next || !scan) return;
      const stored = await library.file(id);
      if (!stored) throw new Error(say("pictureLost"));
      // A page that was added and undone is still at the end.
      const earlier = stored.slice(
        0,
        scan.lengths.reduce((sum, length) => sum + length, 0),
      );
      await library.setFile(id, await new Blob([earlier, next.file]).arrayBuffer());
      await this.#change(`${text.trimEnd()}\n${next.text}`, joined(scan, next.scan));
      const count = pages + next.scan.lengths.length;
      notices.show("file", () => ({ text: say("pageAdded", { count }), lasts: "moment" }));
    } catch (error) {
      notices.fail("file", error);
    }
  }
}
