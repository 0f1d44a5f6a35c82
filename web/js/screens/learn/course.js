/** The home of learning: where to go on, the lessons, the drills and the tools. */

import { lessonAddress, setTitle, songAddress } from "../../app/app.js";
import { ownHarmonica } from "../../app/requests.js";
import { builtInSong } from "../../library/built-in.js";
import { dayOf } from "../../library/progress.js";
import { nameOf } from "../../library/song.js";
import { make } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { say } from "../../words/words.js";
import { homeScreen } from "../home.js";
import { bendsOf } from "./bends.js";

/** @import { App } from "../../app/app.js" */
/** @import { Course } from "../../engine/shapes.js" */

const DAYS_SHOWN = 7;

/**
 * The lesson that was played last, or else the next that has not been passed.
 * @param {App} app
 * @param {Course} course
 */
export function nextLesson({ preferences, progress }, { lessons }) {
  const last = lessons.findIndex(({ id }) => id === preferences.values.lesson);
  return [...lessons.slice(Math.max(0, last)), ...lessons].find(({ id }) => !progress.values.lessons[id]);
}

/**
 * @param {string} address
 * @param {{ title: string, about: string }} words
 * @param {import("../../ui/dom.js").Attributes} [attributes]
 */
const link = (address, { title, about }, attributes = {}) =>
  make("a", { href: address, ...attributes }, make("strong", {}, title), make("small", {}, about));

/**
 * @param {App} app
 * @param {Course} course
 */
async function waysOn(app, course) {
  const lesson = nextLesson(app, course);
  const id = app.preferences.values.song;
  const tune = app.start.tunes.find((tune) => tune.id === id);
  const song = tune ? builtInSong(tune) : await app.library.get(id);
  const ways = [];
  if (lesson) {
    const number = course.lessons.indexOf(lesson) + 1;
    const about = say(number === 1 ? "firstLesson" : "lessonOf", { number, count: course.lessons.length });
    ways.push(
      link(lessonAddress(lesson.id), { title: lesson.title, about }, { id: "continue", class: "onward primary" }),
    );
  } else {
    ways.push(link("#/songs", { title: say("chooseSong"), about: say("courseDone") }, { class: "onward primary" }));
  }
  if (song && !song.deleted) {
    ways.push(link(songAddress(id), { title: nameOf(song), about: say("lastSong") }, { class: "onward" }));
  }
  for (const way of ways) way.append(icon("next"));
  return ways;
}

/** @param {string[]} days */
function week(days) {
  const today = new Date();
  const shown = Array.from({ length: DAYS_SHOWN }, (_, index) => {
    const date = new Date(today.getFullYear(), today.getMonth(), today.getDate() - (DAYS_SHOWN - 1 - index));
    const name = date.toLocaleDateString(document.documentElement.lang, { weekday: "narrow" });
    return make("span", { class: days.includes(dayOf(date)) && "practised" }, name);
  });
  const count = make("span", { id: "days" }, say("daysPractised", { count: days.length }));
  return make("p", { id: "week" }, count, make("span", { "aria-hidden": "true" }, ...shown));
}

/**
 * @param {App} app
 * @param {Course} course
 */
function lessons({ progress }, course) {
  const rows = course.lessons.map(({ id, title }, index) => {
    const passed = progress.values.lessons[id];
    const row = make("a", { href: lessonAddress(id), "data-lesson": id }, make("strong", {}, `${index + 1}. ${title}`));
    const state = passed ? [icon("tick"), say(passed.isHeard ? "passed" : "tickedOff")] : [];
    return make("li", {}, row, make("span", { class: "state" }, ...state));
  });
  const count = course.lessons.filter(({ id }) => progress.values.lessons[id]).length;
  const heading = make("h2", {}, say(`course-${course.name}`), " ", make("small", {}, `${count}/${rows.length}`));
  const caveat = course.is_exact ? [] : [make("p", { class: "quiet" }, say("otherHoles"))];
  return make("section", { id: "lessons" }, heading, ...caveat, make("ul", {}, ...rows));
}

/** @param {Course} course */
function tools(course) {
  const tiles = [
    link("#/quiz", { title: say("drill-breath"), about: say("about-breath") }),
    link("#/drill/echo", { title: say("drill-echo"), about: say("about-echo") }),
    link("#/drill/weak", { title: say("drill-weak"), about: say("about-weak") }),
    link("#/tuner", { title: say("tuner"), about: say("aboutTuner") }),
  ];
  if (bendsOf(course).length > 0) tiles.push(link("#/bends", { title: say("bends"), about: say("aboutBends") }));
  return make("section", {}, make("h2", {}, say("drills")), make("div", { class: "tiles" }, ...tiles));
}

/** @param {App} app */
export async function mountCourse(app) {
  const course = await app.engine.course(ownHarmonica(app));
  const ways = await waysOn(app, course);
  setTitle(say("learn"));
  const main = make("main", {}, ...ways, week(app.progress.values.days), tools(course), lessons(app, course));
  return homeScreen(app, "learn", main);
}
