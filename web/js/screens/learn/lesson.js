/** One lesson: its words and its drawing, and then its exercise. A phone shows one or the other. */

import { lessonAddress, setTitle } from "../../app/app.js";
import { ownHarmonica } from "../../app/requests.js";
import { isListening } from "../../play/machine.js";
import { backLink, button, linkButton } from "../../ui/controls.js";
import { make, picture, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { say } from "../../words/words.js";
import { Exercise } from "./exercise.js";

/** @import { App } from "../../app/app.js" */
/** @import { Course, Done, Lesson } from "../../engine/shapes.js" */
/** @import { State } from "../../play/machine.js" */
/** @import { Verdict } from "../stand/result.js" */

/** Lines. A beginner can work on no more at once. */
const MOST_ADVICE = 2;

class LessonScreen {
  #app;
  #lesson;
  #next;
  #tick = button("", () => this.#toggleTick(), { id: "tick", class: "plain" });

  /**
   * @param {App} app
   * @param {{ course: Course, lesson: Lesson }} place
   * @param {AbortSignal} signal
   */
  constructor(app, { course, lesson }, signal) {
    this.#app = app;
    this.#lesson = lesson;
    const number = course.lessons.indexOf(lesson) + 1;
    const following = course.lessons[number];
    this.#next = following
      ? linkButton(say("nextLesson"), lessonAddress(following.id), { id: "next" })
      : linkButton(say("chooseSong"), "#/songs", { id: "next" });
    this.#next.append(icon("next"));
    this.exercise = new Exercise(
      app,
      {
        song: lesson.song,
        task: lesson.task,
        isTimed: lesson.check === "time",
        lesson: lesson.id,
        verdictOn: (done) => this.#verdictOn(done),
        judged: ({ passed }) => passed && void this.#setPassed({ isHeard: true, grade: lesson.grade }),
        shown: (state) => this.#show(state),
      },
      signal,
    );
    const { stand, music, listenButton, playButton } = this.exercise;

    const drawing = picture(lesson.drawing);
    drawing.setAttribute("aria-hidden", "true");
    const paragraphs = lesson.text.map((text) => make("p", {}, text));
    if (!course.is_exact) paragraphs.push(make("p", { class: "quiet" }, say("otherHoles")));
    const task = make("p", { class: "task" }, lesson.task);
    const words = make("div", {}, ...paragraphs, task, this.#tick);
    const reading = make("article", { id: "reading", tabindex: 0 }, drawing, words);
    const reread = button(say("readAgain"), () => this.#reread(), { id: "reread" });
    const header = make("header", {}, backLink("learn"), make("h1", {}, `${number}. ${lesson.title}`), reread);
    const main = make("main", {}, reading, make("div", { id: "desk" }, stand.stage.element, music));
    const footer = make("footer", {}, listenButton, playButton, this.#next);
    this.element = make("div", { class: "screen exercise reading", "data-check": lesson.check }, header, main, footer);
    this.#showPassed();
  }

  /**
   * @param {Done} done
   * @returns {Verdict}
   */
  #verdictOn({ passed, finished, heard, score, advice }) {
    const { pass, tip, check } = this.#lesson;
    // The last line about a run that was stopped only says so.
    const lines = check === "sound" ? [] : advice.slice(0, finished ? undefined : -1).slice(0, MOST_ADVICE);
    if (passed) {
      // Where reaching the end is enough, a low score would only take the pleasure out of that.
      const remark = pass > 0 ? say("scored", { score }) : say("wellDone");
      return { heading: say("lessonPassed"), isGood: true, remark, advice: pass > 0 ? lines : [] };
    }
    const remark = finished && score < pass ? say("scoredOf", { score, pass }) : finished ? "" : say("notToTheEnd");
    return { heading: say("notYet"), isGood: false, remark, advice: heard ? [...lines, tip] : [say("nothingHeard")] };
  }

  /** @param {State} state */
  #show(state) {
    if (state.round !== null) this.element.classList.remove("reading");
    this.element.classList.toggle("running", isListening(state));
  }

  #reread() {
    this.exercise.stand.conductor.send({ type: "stop" });
    this.element.classList.add("reading");
  }

  #toggleTick() {
    const isPassed = this.#lesson.id in this.#app.progress.values.lessons;
    void this.#setPassed(isPassed ? null : { isHeard: false, grade: this.#lesson.grade });
  }

  /** @param {import("../../library/progress.js").Passed | null} passed */
  async #setPassed(passed) {
    const saving = this.#app.progress.setLesson(this.#lesson.id, passed);
    this.#showPassed();
    await saving;
  }

  #showPassed() {
    const passed = this.#app.progress.values.lessons[this.#lesson.id];
    this.#tick.hidden = passed?.isHeard === true;
    setText(this.#tick, say(passed ? "untick" : "tickOff"));
    this.#next.hidden = !passed;
    this.#next.classList.toggle("primary", Boolean(passed));
    this.exercise.playButton.classList.toggle("primary", !passed);
  }
}

/**
 * @param {App} app
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function mountLesson(app, id, signal) {
  const course = await app.engine.course(ownHarmonica(app));
  const lesson = course.lessons.find((lesson) => lesson.id === id);
  if (!lesson || signal.aborted) return "#/learn";
  void app.preferences.set({ lesson: id, isLearning: true });
  setTitle(lesson.title);
  return new LessonScreen(app, { course, lesson }, signal).element;
}
