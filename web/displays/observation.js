/** One observation for the solver: some bytes, and the segments that they light. */

import { bareButton, button, field } from "../js/ui/controls.js";
import { make } from "../js/ui/dom.js";
import { clickableDigits, inBrackets } from "./digits.js";
import { codeLine } from "./fields.js";
import { Outlet } from "./outlet.js";
import { word } from "./words.js";

/**
 * @typedef {object} Owner
 * @property {import("../js/engine/engine.js").Engine} engine
 * @property {(digits: number) => boolean} widen Makes room for that many digits, if it can.
 * @property {() => void} changed
 * @property {(observation: Observation) => void} remove
 */

export class Observation {
  #owner;
  #outlet;
  #heading = make("h2");
  #digits = make("div", { class: "digits clickable" });
  #bytes = codeLine({ name: "bytes", placeholder: "06 5B 4F 66" });
  #text = codeLine({ name: "shows", placeholder: "12.34" });
  /** @type {number[]} It keeps the digits beyond the width, so that a slip in the list of widths loses nothing. */
  #cells = [];
  #width = 0;
  /** Digits that nobody has touched are not known to be dark. */
  isSeen = false;
  /** Settles once the text that was typed has become segments. */
  spelling = Promise.resolve();

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
    this.#outlet = new Outlet(owner.engine);
    this.#bytes.addEventListener("input", owner.changed);
    this.#text.addEventListener("input", () => (this.spelling = this.#spell()));
    const dark = button(word("allDark"), () => this.see([]), { class: "plain" });
    const remove = bareButton("close", word("removeObservation"), () => owner.remove(this));
    this.element = make(
      "section",
      { class: "card observation" },
      make("header", {}, this.#heading, dark, remove),
      this.#digits,
      make("div", { class: "fields" }, field(word("bytes"), this.#bytes), field(word("orType"), this.#text)),
      this.#outlet.element,
    );
  }

  get bytes() {
    return this.#bytes.value.trim();
  }

  set bytes(bytes) {
    this.#bytes.value = bytes;
  }

  get cells() {
    return Array.from({ length: this.#width }, (_, place) => this.#cells[place] ?? 0);
  }

  /** @param {{ number: number, width: number }} place */
  arrange({ number, width }) {
    this.#heading.textContent = word("observation", { number });
    if (width === this.#width) return;
    this.#width = width;
    this.#draw();
  }

  /** @param {number[]} cells */
  see(cells) {
    this.#cells = [...cells];
    this.#draw();
    this.#clicked();
  }

  #clicked() {
    this.isSeen = true;
    this.#text.value = inBrackets(this.cells);
    this.#outlet.show();
    this.#owner.changed();
  }

  #draw() {
    /** @type {(place: number, bit: number) => void} */
    const switched = (place, bit) => {
      this.#cells[place] = (this.#cells[place] ?? 0) ^ (1 << bit);
      this.#clicked();
    };
    this.#digits.replaceChildren(...clickableDigits(this.cells, switched));
  }

  #spell() {
    this.isSeen = false;
    this.#owner.changed();
    return this.#outlet.ask({ ask: "spell", text: this.#text.value }, ({ cells }) => {
      if (!this.#owner.widen(cells.length)) return [];
      // A number stands at the right of a display, unless spaces say otherwise.
      this.#cells = [...Array(this.#width - cells.length).fill(0), ...cells];
      this.isSeen = cells.length > 0;
      this.#draw();
      return [];
    });
  }
}
