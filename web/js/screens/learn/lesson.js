/** One lesson: its words and its drawing, and then its exercise. A phone shows one or the other. */

import { lessonAddress, setTitle } from "../../app/app.js";
import { ownHarmonica } from "../../app/requests.js";
import { isListening } from "../../play/machine.js";
import { backLink, button, linkButton } from "../../ui/controls.js";
import { make, picture, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { say } from "../../words/words.js";
import { keepBest } from "../song/learning.js";
import { Exercise } from "./exercise.js";

/** @import { App } from "../../app/app.js" */
/** @import { Course, Done, Lesson } from "../../engine/shapes.js" */
/** @import { Judged, State } from "../../play/machine.js" */
/** @import { Verdict } from "../stand/result.js" */

/** Lines. A beginner can work on no more at once. */
const MOST_ADVICE = 2;
/** The ways to play a lesson that keeps time. Only the last passes it. */
const PACES = /** @type {const} */ (["wait", "slow", "test"]);
/** The share of the lesson's speed that is "slow". */
const SLOW = 0.7;

class LessonScreen {
  #app;
  #lesson;
  #next;
  #isTest = true;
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
        judged: (judged) => this.#judge(judged),
        shown: (state) => this.#show(state),
      },
      signal,
    );
    const { stand, music, listenButton, playButton } = this.exercise;
    if (lesson.check === "time") music.prepend(this.#paceChooser());

    const drawing = picture(lesson.drawing);
    drawing.setAttribute("aria-hidden", "true");
    const paragraphs = lesson.text.map((text) => make("p", {}, text));
    if (!course.is_exact) paragraphs.push(make("p", { class: "quiet" }, say("otherHoles")));
    if (lesson.song.allow === "bends") paragraphs.push(make("p", {}, linkButton(say("bends"), "#/bends")));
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

  #paceChooser() {
    const { song } = this.#lesson;
    /** @param {(typeof PACES)[number]} pace */
    const choose = (pace) => {
      this.#isTest = pace === "test";
      this.exercise.change({ ...song, speed: pace === "slow" ? SLOW * song.speed : song.speed }, pace !== "wait");
      buttons.forEach((each, index) => each.setAttribute("aria-pressed", String(PACES[index] === pace)));
    };
    const buttons = PACES.map((pace) =>
      button(say(`pace-${pace}`), () => choose(pace), { id: `pace-${pace}`, "aria-pressed": String(pace === "test") }),
    );
    return make("div", { id: "pace", role: "group", "aria-label": say("pace") }, ...buttons);
  }

  /** @param {Judged} judged */
  #judge(judged) {
    const { tune, grade } = this.#lesson;
    if (tune) keepBest(this.#app, { id: tune, view: this.exercise.stand.view }, judged);
    if (judged.done.passed && this.#isTest) void this.#setPassed({ isHeard: true, grade });
  }

  /**
   * @param {Done} done
   * @returns {Verdict}
   */
  #verdictOn({ passed, finished, heard, score, advice, offer }) {
    const { pass, tip, check } = this.#lesson;
    // The last line about a run that was stopped only says so.
    const lines = check === "sound" ? [] : advice.slice(0, finished || offer ? undefined : -1).slice(0, MOST_ADVICE);
    if (!this.#isTest && heard) return { isGood: finished, remark: say("onlyPractice"), advice: lines };
    if (passed) {
      // Where reaching the end is enough, a low score would only take the pleasure out of that.
      const remark = pass > 0 ? say("scored", { score }) : say("wellDone");
      return { heading: say("lessonPassed"), isGood: true, remark, advice: pass > 0 ? lines : [] };
    }
    const remark = finished && score < pass ? say("scoredOf", { score, pass }) : finished ? "" : say("notToTheEnd");
    // The tip is about playing, and would mislead someone whose harmonica is in another key or who only stopped.
    const tips = offer || (!finished && lines.length === 0) ? [] : [tip];
    return {
      heading: say("notYet"),
      isGood: false,
      remark,
      advice: heard ? [...lines, ...tips] : [say("nothingHeard")],
    };
  }

  /** @param {State} state */
  #show(state) {
    if (state.round !== null) this.element.classList.remove("reading");
    this.element.classList.toggle("running", isListening(state));
    if (isListening(state)) this.#keepPlace();
  }

  /** Merely looking at a later lesson does not move the learner's place. */
  #keepPlace() {
    const { preferences } = this.#app;
    if (preferences.values.lesson !== this.#lesson.id) void preferences.set({ lesson: this.#lesson.id });
  }

  #reread() {
    this.exercise.stand.conductor.send({ type: "stop" });
    this.element.classList.add("reading");
  }

  #toggleTick() {
    const isPassed = this.#lesson.id in this.#app.progress.values.lessons;
    this.#keepPlace();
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
  void app.preferences.set({ isLearning: true });
  setTitle(lesson.title);
  return new LessonScreen(app, { course, lesson }, signal).element;
}
