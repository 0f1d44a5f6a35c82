/** A piece on the stand that is played whole: the exercise of a lesson, or a drill. */

import { ownHarmonica } from "../../app/requests.js";
import { isListening, isRight } from "../../play/machine.js";
import { offerButtons } from "../../ui/choices.js";
import { button } from "../../ui/controls.js";
import { make, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { say } from "../../words/words.js";
import { Stand } from "../stand/stand.js";

/** @import { App } from "../../app/app.js" */
/** @import { Done, Offer, SongRequest } from "../../engine/shapes.js" */
/** @import { Judged, State } from "../../play/machine.js" */
/** @import { Verdict } from "../stand/result.js" */

/**
 * @typedef {object} Plan
 * @property {Partial<SongRequest>} song
 * @property {string} task
 * @property {boolean} isTimed
 * @property {string} [lesson]
 * @property {(done: Done) => Verdict} verdictOn
 * @property {(judged: Judged) => void} judged
 * @property {(state: State) => void} shown
 */

export class Exercise {
  #app;
  #plan;
  #signal;
  #width = 0;
  #readings = 0;
  /** @type {(() => void) | null} What the user asked for while the piece was still being read. */
  #whenRead = null;
  /** One for each note, in place of a sheet that is not shown. */
  #beads = make("p", { id: "beads", "aria-hidden": "true" });
  listenButton = button("", () => this.demonstrate(), { id: "listen" });
  playButton = button("", () => this.toggle(), { id: "play", class: "primary", "aria-keyshortcuts": "Space" });

  /**
   * @param {App} app
   * @param {Plan} plan
   * @param {AbortSignal} signal
   */
  constructor(app, plan, signal) {
    this.#app = app;
    this.#plan = plan;
    this.#signal = signal;
    this.stand = new Stand(
      app,
      {
        mode: plan.isTimed ? "timed" : "wait",
        lesson: plan.lesson,
        request: () => this.#request(),
        resized: (points) => points === this.#width || void this.#read(points),
        shown: (state) => this.#show(state),
        judged: plan.judged,
        buttonsFor: (offer) => this.#buttonsFor(offer),
        verdictOn: plan.verdictOn,
      },
      signal,
    );
    this.music = make(
      "div",
      { id: "music" },
      make("p", { id: "task" }, plan.task),
      this.#beads,
      ...this.stand.elements,
    );
    this.#showButtons(this.stand.conductor.state);
    app.engine.watch((isThere) => isThere && this.#width > 0 && this.#read(this.#width), signal);
  }

  demonstrate() {
    const { conductor } = this.stand;
    // Wanting to hear it again is no failed try, so that run is dropped.
    if (isListening(conductor.state)) {
      const { notes } = conductor.state;
      conductor.send({ type: "unload", isAnotherPiece: true });
      conductor.send({ type: "load", notes, loop: null });
    }
    this.#onceRead(() => conductor.send({ type: "aside", kind: "demonstration" }));
  }

  toggle() {
    const { conductor } = this.stand;
    this.#onceRead(() => conductor.send({ type: isListening(conductor.state) ? "stop" : "again" }));
  }

  /**
   * @param {Partial<SongRequest>} song Takes the place of the piece.
   * @param {boolean} isTimed
   */
  change(song, isTimed = this.#plan.isTimed) {
    this.#plan = { ...this.#plan, song, isTimed };
    this.stand.conductor.send({ type: "unload", isAnotherPiece: true });
    this.stand.conductor.send({ type: "mode", mode: isTimed ? "timed" : "wait" });
    void this.#read(this.#width);
  }

  /** @param {() => void} act */
  #onceRead(act) {
    if (this.stand.conductor.state.notes > 0) act();
    else this.#whenRead = act;
  }

  /** @returns {SongRequest} */
  #request() {
    const { song, isTimed } = this.#plan;
    return { ...ownHarmonica(this.#app), ...song, countIn: isTimed, metronome: isTimed };
  }

  /** @param {number} width */
  async #read(width) {
    const { engine, notices } = this.#app;
    const reading = ++this.#readings;
    this.#width = width;
    const view = await engine.view({ ...this.#request(), width }).catch((error) => notices.fail("engine", error));
    if (!view || reading !== this.#readings || this.#signal.aborted) return;
    this.stand.draw(view, { isStale: false, isPlayable: true });
    this.#whenRead?.();
    this.#whenRead = null;
  }

  /** @param {State} state */
  #show(state) {
    const isDone = (/** @type {number} */ note) => note < state.cursor || isRight(state, note);
    const beads = Array.from({ length: state.notes }, (_, note) => (isDone(note) ? "●" : "○"));
    setText(this.#beads, beads.join(" "));
    this.#showButtons(state);
    this.#plan.shown(state);
  }

  /** @param {State} state */
  #showButtons(state) {
    /** @type {(control: HTMLElement, name: "play" | "stop" | "microphone", words: string) => void} */
    const label = (control, name, words) => {
      if (control.textContent !== words) control.replaceChildren(icon(name), make("span", {}, words));
    };
    if (state.aside?.kind === "demonstration") label(this.listenButton, "stop", say("stop"));
    else label(this.listenButton, "play", say("demonstration"));
    if (isListening(state)) label(this.playButton, "stop", say("stop"));
    else label(this.playButton, "microphone", say(state.result ? "onceMore" : "myTurn"));
  }

  /** @param {Offer | null} offer All that a round offers is the key that the harmonica seems to be in. */
  #buttonsFor(offer) {
    const set = (/** @type {Record<string, string>} */ { key }) => {
      void this.#app.preferences.set({ key });
      this.change(this.#plan.song);
    };
    return offerButtons(offer, this.#app.start, { set, reopen() {}, show() {} });
  }
}
