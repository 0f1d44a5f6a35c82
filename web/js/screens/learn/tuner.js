/** The tuner: the hole that is sounding with its cents, and a chart in which every reed can be checked off. */

import { ownHarmonica } from "../../app/requests.js";
import { make, setText } from "../../ui/dom.js";
import { numeral } from "../../ui/numeral.js";
import { say, sayIfKnown } from "../../words/words.js";
import { pageScreen } from "../page.js";
import { MicrophoneSwitch } from "./switch.js";

/** @import { App } from "../../app/app.js" */
/** @import { Course, Tuning } from "../../engine/shapes.js" */

/** Cents at either end of the dial. */
const DIAL = 50;

/** @param {number} cents */
const signed = (cents) => (cents < 0 ? `−${-cents}` : `+${cents}`);

class Tuner {
  #hole = make("strong", { id: "tuned" }, "–");
  #cents = make("span", { id: "cents" }, say("holdANote"));
  #needle = make("span");
  #tally = make("h2", { id: "tally" });
  #reeds;

  /** @param {Course} course */
  constructor({ holes }) {
    const reeds = holes.filter(({ technique }) => !technique?.startsWith("bend"));
    this.#reeds = reeds.map(({ midi, label, jianpu, breath }) => {
      const reading = make("span", {}, "–");
      const element = make("div", {}, make("b", { class: breath ?? "" }, label ?? ""), numeral(jianpu), reading);
      return { midi, element, reading };
    });
    const dial = make("div", { id: "dial", "aria-hidden": "true" }, this.#needle);
    this.display = make("div", { id: "tuning", class: "card" }, this.#hole, this.#cents, dial);
    this.chart = make(
      "section",
      {},
      this.#tally,
      make("div", { id: "reeds" }, ...this.#reeds.map(({ element }) => element)),
    );
    this.#count();
  }

  /** @param {Tuning} tuning */
  show({ way, midi, cents, verdict, held }) {
    if (verdict === "other") return void (held && this.#showOther());
    setText(this.#hole, way.label ?? way.jianpu);
    this.#hole.className = way.breath ?? "";
    setText(this.#cents, `${say("cents", { cents: signed(cents) })} · ${sayIfKnown(`pitch-${verdict}`)}`);
    this.display.dataset.verdict = verdict;
    this.#needle.style.left = `${50 + (50 * Math.max(-DIAL, Math.min(cents, DIAL))) / DIAL}%`;
    if (!held) return;
    for (const { element, reading } of this.#reeds.filter((reed) => reed.midi === midi)) {
      element.dataset.verdict = verdict;
      setText(reading, `${verdict === "true" ? "✓" : "!"} ${signed(cents)}`);
    }
    this.#count();
  }

  #showOther() {
    setText(this.#hole, "?");
    this.#hole.className = "";
    setText(this.#cents, say("pitch-other"));
    this.display.dataset.verdict = "other";
  }

  #count() {
    const checked = this.#reeds.filter(({ element }) => element.dataset.verdict).length;
    setText(this.#tally, say("reedsChecked", { checked, count: this.#reeds.length }));
  }
}

/**
 * @param {App} app
 * @param {AbortSignal} signal
 */
export async function mountTuner(app, signal) {
  const song = ownHarmonica(app);
  const course = await app.engine.course(song);
  const tuner = new Tuner(course);
  const listening = new MicrophoneSwitch(
    app,
    { orders: [{ type: "tune", song, bends: false }], told: (news) => news.type === "tuning" && tuner.show(news) },
    signal,
  );
  const about = make("p", { class: "quiet" }, say("aboutCents", { key: course.key }));
  return pageScreen({ title: say("tuner"), home: "learn" }, tuner.display, listening.element, tuner.chart, about);
}
