/** The bend trainer: one reed's pitch as a moving line, over the notes that it can be bent to. */

import { ownHarmonica } from "../../app/requests.js";
import { button } from "../../ui/controls.js";
import { make, makeSvg, setText } from "../../ui/dom.js";
import { say, sayIfKnown } from "../../words/words.js";
import { pageScreen } from "../page.js";
import { MicrophoneSwitch } from "./switch.js";

/** @import { App } from "../../app/app.js" */
/** @import { Course, News, Tuning } from "../../engine/shapes.js" */

/** @typedef {Course["holes"]} Reed Its own note, and then its bends. */

/** The graph's size, and the part of its width that the line has. The rest is for the targets' names. */
const WIDTH = 340;
const HEIGHT = 220;
const LINE_WIDTH = 230;
/** Milliseconds that the line shows. */
const SPAN = 4000;
/** Cents of room over the reed's own note and under its deepest bend. */
const MARGIN = 70;
/** Cents each way that a target is drawn with, which are those that the engine calls true. */
const LEEWAY = 25;
/** Cents under the deepest bend up to which the sound is still taken for that reed's. */
const OVERBENT = 80;

/**
 * @param {Course} course
 * @returns {Reed[]} Those that bend.
 */
export function bendsOf({ holes }) {
  const reeds = holes.filter(({ technique }) => technique === "plain");
  const notesOf = (/** @type {Reed[0]} */ reed) =>
    holes
      .filter(({ hole, breath }) => hole === reed.hole && breath === reed.breath)
      .filter((note) => note === reed || note.technique?.startsWith("bend"))
      .sort((a, b) => b.midi - a.midi);
  return reeds.map(notesOf).filter((notes) => notes.length > 1);
}

class Trainer {
  #reeds;
  /** @type {Reed} */
  #reed = [];
  /** @type {{ time: number, cents: number | null }[]} */
  #points = [];
  /** @type {Set<number>} The MIDI notes of the targets that have been held. */
  #reached = new Set();
  #targets = makeSvg("g");
  #line = makeSvg("path", { id: "pitch" });
  #buttons;
  status = make("p", { id: "bending", role: "status" });

  /** @param {Reed[]} reeds */
  constructor(reeds) {
    this.#reeds = reeds;
    this.#buttons = reeds.map((reed) => button(reed[0]?.label ?? "", () => this.#choose(reed)));
    this.chooser = make("div", { id: "bendable", role: "group", "aria-label": say("holeToBend") }, ...this.#buttons);
    this.graph = makeSvg("svg", { id: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" });
    this.graph.append(this.#targets, this.#line);
    // Most players find this bend first.
    this.#choose(reeds.find(([note]) => note?.hole === 4) ?? reeds[0] ?? []);
  }

  /** @param {News} news */
  hear(news) {
    if (news.type === "tuning") this.#judge(news);
    if (news.type !== "pitch") return;
    // The clock starts again with the microphone.
    this.#points = [...this.#points.filter(({ time }) => time < news.time && time > news.time - SPAN), news];
    let isDown = false;
    const steps = this.#points.map(({ time, cents }) => {
      const y = cents === null ? -1 : this.#heightOf(cents);
      const command = isDown ? "L" : "M";
      isDown = y >= 0 && y <= HEIGHT;
      return isDown ? `${command}${(LINE_WIDTH * (1 - (news.time - time) / SPAN)).toFixed(1)} ${y.toFixed(1)}` : "";
    });
    this.#line.setAttribute("d", steps.join(""));
  }

  /** @param {Reed} reed */
  #choose(reed) {
    this.#reed = reed;
    this.#buttons.forEach((each, index) => each.setAttribute("aria-pressed", String(this.#reeds[index] === reed)));
    setText(this.status, say("startOnReed", { hole: reed[0]?.label ?? "" }));
    this.#drawTargets();
  }

  /** @param {number} cents */
  #heightOf(cents) {
    const top = 100 * (this.#reed[0]?.midi ?? 0) + MARGIN;
    const bottom = 100 * (this.#reed.at(-1)?.midi ?? 0) - MARGIN;
    return (HEIGHT * (top - cents)) / (top - bottom);
  }

  #drawTargets() {
    const targets = this.#reed.map(({ midi, label, technique }) => {
      const isReached = this.#reached.has(midi);
      const top = this.#heightOf(100 * midi + LEEWAY);
      const band = makeSvg("rect", { y: top, width: WIDTH, height: this.#heightOf(100 * midi - LEEWAY) - top });
      const name = makeSvg("text", { x: LINE_WIDTH + 8, y: this.#heightOf(100 * midi) });
      name.textContent = `${isReached ? "✓ " : ""}${sayIfKnown(`technique-${technique}`) ?? label}`;
      const target = makeSvg("g", { class: isReached && "reached" });
      target.append(band, name);
      return target;
    });
    this.#targets.replaceChildren(...targets);
  }

  /** @param {Tuning} tuning */
  #judge({ way, midi, cents, verdict, held }) {
    const depth = this.#reed.findIndex((note) => note.midi === midi);
    const hole = this.#reed[0]?.label ?? "";
    // A reed can be pulled well under its deepest bend, towards the pitch of the hole's other reed.
    const under = 100 * ((this.#reed.at(-1)?.midi ?? 0) - midi) - cents;
    if (depth < 0 && under > 0 && under <= OVERBENT) return setText(this.status, say("bendLess"));
    if (depth < 0) return void (held && setText(this.status, say("otherReed", { heard: way.label ?? "", hole })));
    if (depth === 0) setText(this.status, say(verdict === "flat" ? "bendFurther" : "nowBend"));
    else if (verdict === "true") setText(this.status, say(held ? "bendHeld" : "holdIt"));
    else setText(this.status, say(verdict === "sharp" ? "bendFurther" : "bendLess"));
    if (!held || verdict !== "true" || this.#reached.has(midi)) return;
    this.#reached.add(midi);
    this.#drawTargets();
  }
}

/**
 * @param {App} app
 * @param {AbortSignal} signal
 */
export async function mountBends(app, signal) {
  const song = ownHarmonica(app);
  const reeds = bendsOf(await app.engine.course(song));
  const heading = /** @type {const} */ ({ title: say("bends"), home: "learn" });
  if (reeds.length === 0) return pageScreen(heading, make("p", { class: "card" }, say("noBends")));
  const trainer = new Trainer(reeds);
  /** @type {import("../../engine/shapes.js").Order[]} */
  const orders = [
    { type: "tune", song, bends: true },
    { type: "pitches", on: true },
  ];
  const listening = new MicrophoneSwitch(app, { orders, told: (news) => trainer.hear(news) }, signal);
  const display = make("div", { class: "card" }, trainer.graph, trainer.status);
  return pageScreen(heading, trainer.chooser, display, listening.element);
}
