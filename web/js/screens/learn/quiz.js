/** Blow or draw? The drill that is answered by touch, and needs no harmonica. */

import { ownHarmonica } from "../../app/requests.js";
import { button, linkButton } from "../../ui/controls.js";
import { make, setText } from "../../ui/dom.js";
import { numeral } from "../../ui/numeral.js";
import { say } from "../../words/words.js";
import { pageScreen } from "../page.js";
import { makeDrill } from "./drill.js";

/** @import { App } from "../../app/app.js" */
/** @import { View } from "../../engine/shapes.js" */

class Quiz {
  #app;
  #view;
  #asked = 0;
  /** @type {Set<number>} */
  #missed = new Set();
  #count = make("p", { class: "quiet" });
  #question = make("p", { id: "question" });
  #answer = make("p", { id: "answer", role: "status" }, say("blowOrDraw"));
  #choices;

  /**
   * @param {App} app
   * @param {View} view
   */
  constructor(app, view) {
    this.#app = app;
    this.#view = view;
    /** @param {"blow" | "draw"} breath */
    const choice = (breath) => button(say(breath), () => this.#choose(breath), { id: breath, class: breath });
    this.#choices = make("div", { class: "choices" }, choice("blow"), choice("draw"));
    this.element = make("div", { id: "quiz", class: "card" }, this.#count, this.#question, this.#answer, this.#choices);
    this.#ask();
  }

  #ask() {
    const { notes } = this.#view;
    setText(this.#count, `${this.#asked + 1}/${notes.length}`);
    this.#question.replaceChildren(numeral(notes[this.#asked]?.jianpu ?? ""));
  }

  /** @param {"blow" | "draw"} breath */
  #choose(breath) {
    const { notes, holes } = this.#view;
    const note = notes[this.#asked];
    if (!note) return;
    // A ten-hole has one note on two holes, with either breath.
    const isAlsoOn = holes.some((hole) => hole[breath === "blow" ? 0 : 1] === note.jianpu);
    const isRight = note.breath === breath || isAlsoOn;
    this.#answer.className = isRight ? "right" : "trouble";
    this.#answer.replaceChildren(say(isRight ? "quizRight" : "quizWrong"), numeral(note.jianpu), ` = ${note.label}`);
    if (!isRight) return void this.#missed.add(this.#asked);
    if (++this.#asked < notes.length) this.#ask();
    else this.#finish();
  }

  #finish() {
    const { notes, harp } = this.#view;
    setText(this.#question, `${notes.length - this.#missed.size}/${notes.length}`);
    setText(this.#count, say("rightFirstTime"));
    const again = button(say("another"), () => this.#app.router.refresh(), { id: "another", class: "primary" });
    this.#choices.replaceChildren(again);
    again.focus();
    void this.#app.progress.notePractice(harp, {});
  }
}

/** @param {App} app */
export async function mountQuiz(app) {
  const view = await app.engine.view({ ...ownHarmonica(app), text: (await makeDrill(app, "breath")) ?? "" });
  const byPlaying = linkButton(say("byPlaying"), "#/drill/breath", { id: "by-playing" });
  return pageScreen({ title: say("drill-breath"), home: "learn" }, new Quiz(app, view).element, byPlaying);
}
