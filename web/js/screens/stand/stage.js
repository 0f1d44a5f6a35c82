/** What to play now, and what is being heard: the readout, the breath and the picture of the harmonica. */

import { nextNote } from "../../play/machine.js";
import { iconButton } from "../../ui/controls.js";
import { make, picture, setText } from "../../ui/dom.js";
import { Meter } from "../../ui/meter.js";
import { numeral } from "../../ui/numeral.js";
import { say, sayIfKnown } from "../../words/words.js";

/** @import { View, Way } from "../../engine/shapes.js" */
/** @import { State } from "../../play/machine.js" */

export class Stage {
  #readout = make("div", { id: "readout", "aria-hidden": "true" });
  #breath = make("strong", { id: "breath" });
  #technique = make("span", { id: "technique" });
  #then = make("span", { id: "then" });
  #harmonica = make("div", { id: "harmonica" });
  #strip = make("div", { id: "strip", "aria-hidden": "true" }, this.#harmonica);
  #meter = new Meter();
  #heard = make("output", { id: "heard", "aria-label": say("heard"), "aria-live": "off" }, "–");
  #switch;
  #drawn = { holes: "", readout: "", hole: 0 };
  /** @type {View | null} */
  #view = null;

  /**
   * @param {() => void} toggleMicrophone
   * @param {AbortSignal} signal
   */
  constructor(toggleMicrophone, signal) {
    this.#switch = iconButton("microphone", say("microphone"), toggleMicrophone, {
      id: "microphone",
      "aria-pressed": "false",
    });
    const cue = make("div", { id: "cue" }, this.#breath, this.#technique, this.#then);
    const ear = make("div", { id: "ear" }, this.#heard, this.#meter.element, this.#switch);
    this.element = make("section", { id: "stage", "aria-label": say("stage") }, this.#readout, cue, ear, this.#strip);
    const watcher = new ResizeObserver(() => this.#slide());
    watcher.observe(this.#strip);
    signal.addEventListener("abort", () => watcher.disconnect());
  }

  get isListening() {
    return this.element.classList.contains("listening");
  }

  /** @param {View} view */
  draw(view) {
    this.#view = view;
    const holes = view.holes.join(" ");
    if (holes === this.#drawn.holes) return;
    this.#drawn.holes = holes;
    const drawHole = (/** @type {(string | null)[]} */ numbers, /** @type {number} */ index) =>
      make("div", {}, make("span", {}, String(index + 1)), make("b", {}, ...numbers.filter(Boolean).map(numeral)));
    this.#harmonica.replaceChildren(...view.holes.map(drawHole));
    this.#drawn.hole = 0;
  }

  /** Keeps the harmonica, but points at no note until the next song is drawn. */
  clear() {
    this.#view &&= { ...this.#view, notes: [] };
  }

  /**
   * @param {State} state
   * @param {boolean} isByHeart Then only the note's number is shown.
   */
  show(state, isByHeart) {
    const view = this.#view;
    const note = view?.notes[state.cursor];
    const now = isByHeart ? undefined : note;
    const then = isByHeart ? undefined : view?.notes[nextNote(state)];
    const readout = view?.readouts[`${now?.breath}${now?.hole}`] ?? view?.readouts[""] ?? "";
    if (readout !== this.#drawn.readout) this.#readout.replaceChildren(picture(readout));
    this.#drawn.readout = readout;
    if (isByHeart && note) this.#breath.replaceChildren(numeral(note.jianpu));
    else setText(this.#breath, now ? (sayIfKnown(now.breath ?? "") ?? say("noHole")) : "");
    for (const breath of ["blow", "draw"]) this.#breath.classList.toggle(breath, now?.breath === breath);
    setText(this.#technique, sayIfKnown(`technique-${now?.technique}`) ?? "");
    setText(this.#then, then ? say("then", { hole: then.label ?? "?" }) : "");
    for (const breath of ["blow", "draw"]) this.#light(breath, now?.breath === breath ? now : null);
    this.#light("next", then?.hole === now?.hole ? null : then);
    if (note?.hole && note.hole !== this.#drawn.hole) {
      this.#drawn.hole = note.hole;
      // Measuring it now would have the whole page laid out twice.
      requestAnimationFrame(() => this.#slide());
    }
  }

  /** @param {Way | null} way */
  showHeard(way) {
    setText(this.#heard, way ? (way.label ?? way.jianpu) : "–");
    this.#light("heard", way);
  }

  /** @param {Float32Array} samples */
  showLevel(samples) {
    this.#meter.show(samples);
  }

  /** @param {boolean} isOn */
  showListening(isOn) {
    this.#switch.setAttribute("aria-pressed", String(isOn));
    this.element.classList.toggle("listening", isOn);
    this.#meter.reset();
    this.showHeard(null);
  }

  /**
   * @param {string} role A class that one hole at most has.
   * @param {Way | null | undefined} way
   */
  #light(role, way) {
    const lit = this.#harmonica.querySelector(`.${role}`);
    const hole = this.#harmonica.children[(way?.hole ?? 0) - 1];
    if (lit === hole) return;
    lit?.classList.remove(role);
    hole?.classList.add(role);
  }

  /** A phone shows only a part of the harmonica. It moves when the hole nears an edge, and otherwise stays put. */
  #slide() {
    const hole = this.#harmonica.children[this.#drawn.hole - 1];
    if (!(hole instanceof HTMLElement)) return;
    const { scrollLeft, clientWidth } = this.#strip;
    const middle = hole.offsetLeft + hole.offsetWidth / 2;
    const margin = 2 * hole.offsetWidth;
    const isWellInside = middle > scrollLeft + margin && middle < scrollLeft + clientWidth - margin;
    if (!isWellInside) this.#strip.scrollLeft = middle - clientWidth / 2;
  }
}
