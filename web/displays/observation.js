/** One observation for the solver: some bytes, and the segments that they light. */

import { bareButton, button, field } from "../js/ui/controls.js";
import { make } from "../js/ui/dom.js";
import { clickableDigits, inBrackets } from "./digits.js";
import { codeLine } from "./fields.js";
import { Outlet, trouble } from "./outlet.js";
import { word } from "./words.js";

/**
 * @typedef {object} Owner
 * @property {import("../js/engine/engine.js").Engine} engine
 * @property {() => void} changed
 * @property {() => void} clicked The digits on the screen have been taken for the display's.
 * @property {(observation: Observation) => void} remove
 */

export const MOST_DIGITS = 16;

export class Observation {
  #owner;
  #outlet;
  #heading = make("h2");
  #digits = make("div", { class: "digits clickable" });
  #bytes = codeLine({ name: "bytes", placeholder: "06 5B 4F 66" });
  #text = codeLine({ name: "shows", placeholder: "12.34" });
  /** @type {number[]} */
  #cells = [];
  /** A number that is typed stands at the right of a wider display, and segments stay where they were clicked. */
  #isTyped = false;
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
    const indent = this.#isTyped ? this.#width - this.#cells.length : 0;
    return Array.from({ length: this.#width }, (_, place) => this.#cells[place - indent] ?? 0);
  }

  /** The fewest digits that hold all of it. */
  get leastWidth() {
    return this.#isTyped ? this.#cells.length : this.#cells.findLastIndex(Boolean) + 1;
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
    this.#clicked(cells);
    this.#draw();
  }

  /** @param {number[]} cells */
  #clicked(cells) {
    this.#cells = cells;
    this.#isTyped = false;
    this.isSeen = true;
    this.#owner.clicked();
    this.#text.value = inBrackets(this.cells);
    this.#outlet.show();
  }

  #draw() {
    /** @type {(place: number, bit: number) => void} */
    const switched = (place, bit) =>
      this.#clicked(this.cells.map((cell, index) => (index === place ? cell ^ (1 << bit) : cell)));
    this.#digits.replaceChildren(...clickableDigits(this.cells, switched));
  }

  #spell() {
    this.isSeen = false;
    this.#owner.changed();
    return this.#outlet.ask({ ask: "spell", text: this.#text.value }, ({ cells }) => {
      if (cells.length > MOST_DIGITS) return [trouble(word("tooManyDigits", { most: MOST_DIGITS }))];
      this.#cells = cells;
      this.#isTyped = true;
      this.isSeen = cells.length > 0;
      this.#owner.changed();
      this.#draw();
      return [];
    });
  }
}
