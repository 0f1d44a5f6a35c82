/** The drills that are answered by playing: the number that is shown, the phrase that is heard, and the weak steps. */

import { setTitle } from "../../app/app.js";
import { ownHarmonica } from "../../app/requests.js";
import { MOST_FADE } from "../../library/progress.js";
import { isListening } from "../../play/machine.js";
import { backLink, iconButton, linkButton } from "../../ui/controls.js";
import { make } from "../../ui/dom.js";
import { say } from "../../words/words.js";
import { pageScreen } from "../page.js";
import { Exercise } from "./exercise.js";

/** @import { App } from "../../app/app.js" */
/** @import { State } from "../../play/machine.js" */

/** @typedef {"breath" | "echo" | "weak"} Kind */

const SEEDS = 2 ** 32;

/**
 * A new drill's text, at the learner's grade, or nothing if they have no weak steps.
 * @param {App} app
 * @param {Kind | "delay"} kind
 */
export async function makeDrill(app, kind) {
  const song = ownHarmonica(app);
  const { progress, engine } = app;
  const steps = progress.values.steps[song.harp || (await engine.course(song)).harp] ?? {};
  return engine.drill({
    song,
    kind,
    steps,
    grade: kind === "delay" ? 1 : progress.grade,
    seed: Math.floor(Math.random() * SEEDS),
  });
}

class DrillScreen {
  #app;
  #kind;
  #signal;
  /** Whether the phrase is being played to the learner, who answers as soon as it is over. */
  #isAsking = false;

  /**
   * @param {App} app
   * @param {{ kind: Kind, text: string }} drill
   * @param {AbortSignal} signal
   */
  constructor(app, { kind, text }, signal) {
    this.#app = app;
    this.#kind = kind;
    this.#signal = signal;
    this.exercise = new Exercise(
      app,
      {
        song: { text },
        task: say(`task-${kind}`),
        isTimed: false,
        verdictOn: ({ finished, counts, advice }) => ({ isGood: finished, remark: counts, advice }),
        judged() {},
        shown: (state) => this.#show(state),
      },
      signal,
    );
    const { stand, music, listenButton, playButton } = this.exercise;
    const another = iconButton("next", say("another"), () => this.#another(), { id: "another" });
    const header = make("header", {}, backLink("learn"), make("h1", {}, say(`drill-${kind}`)));
    if (kind === "breath") header.append(linkButton(say("byTouch"), "#/quiz"));
    const main = make("main", {}, make("div", { id: "desk" }, stand.stage.element, music));
    const footer = make("footer", {}, listenButton, playButton, another);
    this.element = make("div", { class: "screen exercise" }, header, main, footer);
    stand.setFade(kind === "weak" ? 0 : MOST_FADE);
  }

  /** @param {State} state */
  #show(state) {
    this.element.classList.toggle("running", isListening(state));
    if (this.#kind !== "echo") return;
    this.element.classList.toggle("veiled", state.result === null);
    // There is nothing to play back until the phrase has been heard.
    const isUnheard = state.round === null && state.result === null;
    this.exercise.listenButton.classList.toggle("primary", isUnheard);
    this.exercise.playButton.classList.toggle("primary", !isUnheard);
    const wasAsking = this.#isAsking;
    this.#isAsking = state.aside?.kind === "demonstration" && state.result === null;
    const isOver = wasAsking && state.round === null;
    if (isOver) queueMicrotask(() => this.#signal.aborted || this.exercise.toggle());
  }

  async #another() {
    const text = await makeDrill(this.#app, this.#kind).catch((error) => this.#app.notices.fail("engine", error));
    if (this.#signal.aborted || text === undefined) return;
    if (text === null) return this.#app.router.refresh();
    this.#isAsking = false;
    this.exercise.change({ text });
    if (this.#kind === "echo") this.exercise.demonstrate();
    else this.exercise.toggle();
  }
}

/**
 * @param {App} app
 * @param {string} kind
 * @param {AbortSignal} signal
 */
export async function mountDrill(app, kind, signal) {
  if (kind !== "breath" && kind !== "echo" && kind !== "weak") return "#/learn";
  const text = await makeDrill(app, kind);
  if (signal.aborted) return "";
  const title = say(`drill-${kind}`);
  if (text === null) return pageScreen({ title, home: "learn" }, make("p", { class: "card" }, say("noWeakSteps")));
  setTitle(title);
  return new DrillScreen(app, { kind, text }, signal).element;
}
