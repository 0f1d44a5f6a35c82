/** The music stand: all that shows a song while it is played, whether it is the user's, a lesson's or a drill's. */

import { MOST_FADE } from "../../library/progress.js";
import { stayAwake } from "../../play/awake.js";
import { wholeBars } from "../../play/bars.js";
import { Conductor } from "../../play/conductor.js";
import { listenToKeys } from "./keys.js";
import { Prompt } from "./prompt.js";
import { Result } from "./result.js";
import { Sheet } from "./sheet.js";
import { Stage } from "./stage.js";

/** @import { App } from "../../app/app.js" */
/** @import { Done, Offer, SongRequest, View } from "../../engine/shapes.js" */
/** @import { Judged, PlayEvent, State } from "../../play/machine.js" */
/** @import { PagePicture } from "./piece.js" */
/** @import { Verdict } from "./result.js" */

/**
 * @typedef {object} Owner The screen that the stand is on.
 * @property {string} mode The one to start in.
 * @property {string} [lesson]
 * @property {() => SongRequest} request With the settings of its sound.
 * @property {(points: number) => void} resized
 * @property {(state: State) => void} shown
 * @property {(judged: Judged) => void} judged
 * @property {(offer: Offer | null) => HTMLElement[]} buttonsFor
 * @property {(index: number) => void} [doubtChosen] A doubtful note of the user's own page was tapped.
 * @property {(done: Done) => Verdict} [verdictOn] With this the piece is an exercise, which is always played whole.
 */

export class Stand {
  #app;
  #owner;
  /** @type {View | null} */
  #view = null;
  #fade = 0;

  /**
   * @param {App} app
   * @param {Owner} owner
   * @param {AbortSignal} signal
   */
  constructor(app, owner, signal) {
    this.#app = app;
    this.#owner = owner;
    const send = (/** @type {PlayEvent} */ event) => this.conductor.send(event);
    const { buttonsFor, verdictOn } = owner;
    this.stage = new Stage(() => this.conductor.toggleMicrophone(), signal);
    this.sheet = new Sheet(
      {
        resized: (points) => this.#onResize(points),
        chosen: (note) => verdictOn || send({ type: "goTo", note }),
        doubtChosen: (index) => owner.doubtChosen?.(index),
      },
      signal,
    );
    this.prompt = new Prompt();
    this.result = new Result({
      send,
      buttonsFor,
      verdictOn,
      hasTake: () => this.conductor.hasTake,
      isDelayKnown: () => app.preferences.values.delay > 0,
    });
    const keepAwake = stayAwake(signal);
    this.conductor = new Conductor(app, owner.mode, {
      request: owner.request,
      lesson: owner.lesson ?? "",
      show: (state, shouldFollow) => {
        if (state.round !== null) keepAwake();
        this.#show(state);
        if (shouldFollow) this.sheet.follow();
      },
      judged: (judged) => this.#onJudged(judged),
      heard: (way) => this.stage.showHeard(way),
      sampled: (samples) => this.stage.showLevel(samples),
      listening: (isOn) => {
        if (isOn) app.notices.clear("play");
        this.stage.showListening(isOn);
        this.prompt.show(this.conductor.state, this.stage.isListening);
      },
      failed: (error) => signal.aborted || app.notices.fail("play", error),
    });
    listenToKeys(this.conductor, { mayMove: !verdictOn }, signal);
    signal.addEventListener("abort", () => this.#leave());
  }

  get view() {
    return this.#view;
  }

  /** What goes into the pane of the music, from the top. */
  get elements() {
    return [this.sheet.element, this.prompt.element, this.result.element];
  }

  /**
   * @param {View | null} view
   * @param {{ isStale: boolean, isPlayable: boolean, pictures?: PagePicture[] }} how A stale view is of an earlier text.
   */
  draw(view, { isStale, isPlayable, pictures = [] }) {
    const { state } = this.conductor;
    this.#view = view;
    this.sheet.draw(view, isStale, pictures);
    if (view) this.stage.draw(view);
    this.result.bars = view?.bars ?? [];
    if (view && isPlayable) {
      this.conductor.send({ type: "load", notes: view.notes.length, loop: wholeBars(view.bars, state.loop) });
    } else {
      this.#show(state);
    }
    if (state.round !== null) this.sheet.follow();
  }

  /** The old sheet must not stand for a new piece, however long the engine takes or stays away. */
  clear() {
    this.sheet.draw(null, true);
    this.sheet.element.scrollTop = 0;
    this.stage.clear();
  }

  /** @param {number} fade How faint the holes are, from 0 to `MOST_FADE`, at which they are gone. */
  setFade(fade) {
    this.#fade = fade;
    this.#show(this.conductor.state);
  }

  /** @param {State} state */
  #show(state) {
    this.#owner.shown(state);
    // After a mistake the player needs the hole.
    const isStuck = state.marks.get(state.cursor) === "wrong" && state.round !== null;
    this.stage.show(state, this.#fade === MOST_FADE && !isStuck);
    this.sheet.element.dataset.fade = String(this.#fade);
    this.sheet.show(state);
    this.prompt.show(state, this.stage.isListening);
    this.result.show(state);
  }

  /** A run that is left half way gets no result, but it was practice. */
  #leave() {
    const hasPlayed = Boolean(this.conductor.state.run?.attempts.length);
    if (this.#view && hasPlayed) void this.#app.progress.notePractice(this.#view.harp, {});
    this.conductor.close();
  }

  /** @param {number} points */
  #onResize(points) {
    this.#owner.resized(points);
    const { round, result } = this.conductor.state;
    if (round !== null || result !== null) this.sheet.follow();
  }

  /** @param {Judged} judged */
  #onJudged(judged) {
    if (this.#view) void this.#app.progress.notePractice(this.#view.harp, judged.done.steps, judged.run.steps);
    this.#owner.judged(judged);
  }
}
