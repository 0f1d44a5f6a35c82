/** How loud the microphone is. */

import { say } from "../words/words.js";
import { make } from "./dom.js";

/** The range in decibels below full scale, and how fast the meter falls back, per block of about 5 ms. */
const FLOOR = -60;
const FALL = 0.5;
/** Blocks between two movements of the meter. Moving it for each would keep a slow phone busy. */
const BLOCKS_A_READING = 12;

export class Meter {
  element = make("meter", { id: "level", "aria-label": say("level"), min: FLOOR, max: 0, high: -2, optimum: -20 });
  #decibels = FLOOR;
  #blocks = 0;

  constructor() {
    this.reset();
  }

  /** @param {Float32Array} samples */
  show(samples) {
    let peak = 0;
    for (const sample of samples) peak = Math.max(peak, Math.abs(sample));
    this.#decibels = Math.max(20 * Math.log10(peak), this.#decibels - FALL, FLOOR);
    if (++this.#blocks % BLOCKS_A_READING === 0) this.element.value = this.#decibels;
  }

  reset() {
    this.element.value = FLOOR;
  }
}
