/** The screen of one song. It only joins its parts: what they say goes to the draft or the conductor, and back. */

import { NEW_SONG_ADDRESS, setTitle, songAddress } from "../../app/app.js";
import { openText } from "../../app/intake.js";
import { builtInSong } from "../../library/built-in.js";
import { Draft } from "../../library/draft.js";
import { packedIn } from "../../library/link.js";
import { nameOf, newSong } from "../../library/song.js";
import { offerButtons } from "../../ui/choices.js";
import { backLink, button, iconButton } from "../../ui/controls.js";
import { isRoomy, make, setText } from "../../ui/dom.js";
import { say } from "../../words/words.js";
import { pageScreen } from "../page.js";
import { Stand } from "../stand/stand.js";
import { Editor } from "./editor.js";
import { Learning } from "./learning.js";
import { Messages } from "./messages.js";
import { Options } from "./options.js";
import { OwnPage } from "./own-page.js";
import { Pickers } from "./pickers.js";
import { Reader } from "./reader.js";
import { remarksOn } from "./remarks.js";
import { SourceFile } from "./source.js";
import { Transport } from "./transport.js";

/** @import { App } from "../../app/app.js" */
/** @import { Offer } from "../../engine/shapes.js" */
/** @import { Change } from "../../library/draft.js" */
/** @import { Song, Source } from "../../library/song.js" */
/** @import { PlayEvent, State } from "../../play/machine.js" */

class SongScreen {
  #app;
  #signal;
  /** The first note and the end of the loop that is shown. */
  #loop = "";
  #title = make("h1", { id: "title" });
  #editButton = iconButton("edit", say("edit"), () => this.#chooseEditing(this.editor.element.hidden), {
    id: "edit",
    "aria-controls": "editor",
  });

  /**
   * @param {App} app
   * @param {Song} song
   * @param {AbortSignal} signal
   */
  constructor(app, song, signal) {
    this.#app = app;
    this.#signal = signal;
    const send = (/** @type {PlayEvent} */ event) => this.conductor.send(event);
    const buttonsFor = (/** @type {Offer | null | undefined} */ offer) => this.#buttonsFor(offer);
    const draft = new Draft(app.library, song, (change) => this.#onChange(change));
    this.draft = draft;
    this.source = new SourceFile(app, draft);
    this.reader = new Reader(
      app,
      { draft, signal },
      {
        read: () => this.#showReading(),
        listed: () => this.#showRemarks(),
        failed: (error) => signal.aborted || app.notices.fail("engine", error),
      },
    );
    this.stand = new Stand(
      app,
      {
        mode: app.preferences.values.mode,
        request: () => ({ ...this.reader.request(), ...this.reader.sound() }),
        resized: (points) => this.reader.setWidth(points),
        shown: (state) => this.#showPlay(state),
        judged: (judged) => this.learning.judge(judged),
        doubtChosen: (index) => this.ownPage.mend(index),
        buttonsFor,
      },
      signal,
    );
    this.conductor = this.stand.conductor;
    this.ownPage = new OwnPage(
      app,
      { draft, reader: this.reader, signal },
      {
        loaded: () => this.#showReading(),
        mending: () => send({ type: "stop" }),
        cursor: () => this.stand.view?.notes[this.conductor.state.cursor]?.id ?? -1,
      },
    );
    this.learning = new Learning(app, draft, this.stand);
    this.options = new Options(app, { draft, reader: this.reader, aidsChanged: () => this.learning.recall(), signal });
    this.editor = new Editor(
      (text, how) => (packedIn(text) ? openText(app, text) : this.#whileSaving(draft.type(text, how))),
      signal,
    );
    this.messages = new Messages({ pointAt: (line, column) => this.#pointAt(line, column), buttonsFor });
    this.pickers = new Pickers({
      tuneChosen: (tune) => draft.choose({ tune, part: 0 }),
      partChosen: (part) => (this.source.parts?.parts.length ? this.#reopen({ part }) : draft.choose({ part })),
    });
    this.transport = new Transport(app.preferences, { send, setSpeed: (speed) => draft.choose({ speed }) });

    const optionsButton = iconButton("sliders", say("options"), () => this.#openOptions(), {
      id: "options",
      "aria-haspopup": "dialog",
    });
    const header = make("header", {}, backLink(), this.#title, this.#editButton, optionsButton);
    const music = make(
      "div",
      { id: "music" },
      this.pickers.element,
      this.messages.element,
      this.ownPage.element,
      ...this.stand.elements,
    );
    const main = make("main", {}, this.editor.element, music);
    this.element = make(
      "div",
      { class: "screen song" },
      header,
      this.stand.stage.element,
      main,
      this.transport.element,
    );
  }

  start() {
    const { engine, library, preferences } = this.#app;
    const signal = this.#signal;
    library.watch((id) => id === this.draft.song.id && this.draft.refresh(), signal);
    engine.watch((isThere) => isThere && this.#askAgain(), signal);
    addEventListener("online", () => this.#askAgain(), { signal });
    addEventListener("focus", () => this.#followPreferences(), { signal });
    this.#setEditing(this.draft.isBlank || (preferences.values.editing && isRoomy()));
    this.#showSong();
    this.learning.recall();
    void this.draft.note({ used: Date.now() });
    this.#loadSource();
  }

  /** @param {Change} change */
  #onChange(change) {
    const { notices, router } = this.#app;
    if (this.#signal.aborted) return;
    if (change.kind === "replaced") this.reader.forget();
    // The engine works while this goes on.
    if (change.kind === "typed") void this.reader.read(this.stand.sheet.linesInView());
    if (change.kind === "changed" || change.kind === "replaced") void this.reader.read();
    this.#showSong();
    if (change.kind === "noted") return;
    if (change.kind === "restored") return notices.clear("song");
    if (change.kind === "deleted") {
      const putBack = () => this.draft.putBack().then(() => notices.clear("song"));
      return notices.show("song", () => ({ text: say("inBin"), controls: [button(say("putBack"), putBack)] }));
    }
    if (change.kind === "clashed") return notices.show("song", () => ({ text: say("clashed") }));
    const isAnotherPiece = change.kind === "replaced" || (change.kind === "changed" && change.isAnotherPiece);
    if (change.kind === "replaced") {
      const { kept } = change;
      notices.clear("song");
      if (kept) {
        const goBack = () => button(say("openIt"), () => router.go(songAddress(kept.id)));
        notices.show("song", () => ({
          text: say("keptToo", { name: nameOf(kept) }),
          controls: [goBack()],
          lasts: "moment",
        }));
      }
    }
    if (isAnotherPiece) {
      this.stand.clear();
      this.learning.recall();
    }
    this.conductor.send({ type: "unload", isAnotherPiece });
    this.options.show();
    if (change.kind !== "typed") queueMicrotask(() => this.#loadSource());
  }

  #showSong() {
    const { router, preferences } = this.#app;
    const { song, isBlank } = this.draft;
    const address = isBlank ? NEW_SONG_ADDRESS : songAddress(song.id);
    if (location.hash !== address) router.rename(address);
    const isNews = preferences.values.song !== song.id || preferences.values.isLearning;
    if (!isBlank && isNews) void preferences.set({ song: song.id, isLearning: false });
    this.editor.set(song.text);
    this.element.classList.toggle("blank", isBlank);
    this.transport.showSpeed(song.settings.speed);
    this.#showName();
  }

  #showName() {
    const name = nameOf(this.draft.song) || say("newSong");
    setText(this.#title, name);
    setTitle(name);
  }

  #showReading() {
    const { view, error, isCurrent } = this.reader;
    this.#app.notices.clear("engine");
    this.transport.setBars(view?.bars ?? []);
    this.stand.draw(view, { isStale: error !== null, isPlayable: isCurrent, pictures: this.ownPage.pictures });
    this.ownPage.show();
    if (this.conductor.state.round === null) this.stand.sheet.revealChange();
    this.editor.markLine(error?.line ?? 0);
    this.#showName();
    this.#showRemarks();
    this.options.show();
  }

  #showRemarks() {
    const { reader, source } = this;
    this.messages.show(remarksOn(this.#app, reader, source.notices), reader.error);
    this.pickers.showTunes(reader.contents, this.draft.song.settings.tune);
    this.pickers.showParts(source.parts?.parts.length ? source.parts : reader.view);
  }

  /** @param {State} state */
  #showPlay(state) {
    const isRunning = state.round !== null && !state.aside;
    if (isRunning && !this.editor.element.hidden && !isRoomy()) this.#setEditing(false);
    this.element.classList.toggle("running", isRunning);
    this.element.classList.toggle("judged", state.result !== null);
    this.transport.show(state);
    const loop = JSON.stringify(state.loop);
    if (loop === this.#loop) return;
    this.#loop = loop;
    this.learning.recall();
  }

  /** The user's harmonica may have been changed in another tab. */
  async #followPreferences() {
    const harmonica = () => {
      const { harp, key, allow } = this.reader.request();
      return [harp, key, allow].join();
    };
    const before = harmonica();
    await this.#app.preferences.load();
    if (harmonica() !== before) this.#onChange({ kind: "changed", isAnotherPiece: false });
  }

  #askAgain() {
    void this.reader.read();
    this.#loadSource();
  }

  #loadSource() {
    const show = (/** @type {boolean} */ isNew) => isNew && this.#showRemarks();
    this.source.load().then(show, (error) => this.#signal.aborted || this.#app.notices.fail("file", error));
  }

  /** @param {Partial<Source>} how */
  async #reopen(how) {
    this.#app.notices.clear("file");
    await this.source.reopen(how).catch((error) => this.#app.notices.fail("file", error));
    this.#showRemarks();
  }

  /** @param {Promise<unknown>} saving */
  async #whileSaving(saving) {
    const { store } = this.#app;
    this.editor.showStatus(null);
    await saving;
    await store.settled();
    this.editor.showStatus(this.draft.isBlank ? "" : say(store.isAtRisk ? "notSaved" : "saved"));
  }

  /** @param {Offer | null | undefined} offer */
  #buttonsFor(offer) {
    return offerButtons(offer, this.#app.start, {
      set: (settings) => this.draft.choose(settings),
      reopen: (encoding) => this.#reopen({ encoding }),
      show: (control) => (control === "part" ? this.pickers.focusParts() : this.#openOptions()),
    });
  }

  /** The dialog would cover Stop. */
  #openOptions() {
    this.conductor.send({ type: "stop" });
    this.options.open();
  }

  /**
   * @param {number} line
   * @param {number} column
   */
  #pointAt(line, column) {
    this.#chooseEditing(true);
    this.editor.pointAt(line, column);
  }

  /** @param {boolean} editing */
  #chooseEditing(editing) {
    if (editing) this.conductor.send({ type: "stop" });
    void this.#app.preferences.set({ editing });
    this.#setEditing(editing);
    const { view } = this.reader;
    if (editing && view?.title && view.tunes > 1) this.editor.scrollTo(view.title);
  }

  /** @param {boolean} isEditing */
  #setEditing(isEditing) {
    this.editor.element.hidden = !isEditing;
    this.element.classList.toggle("editing", isEditing);
    this.#editButton.setAttribute("aria-expanded", String(isEditing));
  }
}

/**
 * @param {App} app
 * @param {string} argument The song's id, as an address spells it.
 */
async function find({ library, start }, argument) {
  if (`#/song/${argument}` === NEW_SONG_ADDRESS) return newSong({});
  const id = new URLSearchParams(`id=${argument}`).get("id") ?? "";
  const stored = await library.get(id);
  const tune = start.tunes.find((tune) => tune.id === id);
  return tune ? builtInSong(tune, stored) : stored;
}

/**
 * @param {App} app
 * @param {string} argument
 * @param {AbortSignal} signal
 */
export async function mountSong(app, argument, signal) {
  const song = await find(app, argument);
  if (signal.aborted) return "";
  if (!song || song.deleted) {
    const message = make("p", { class: "card", role: "alert" }, say(song ? "inBinList" : "noSuchSong"));
    return pageScreen({ title: song ? nameOf(song) : say("songs") }, message);
  }
  const screen = new SongScreen(app, song, signal);
  screen.start();
  return screen.element;
}
