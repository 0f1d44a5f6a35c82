/** Draws an input of the `lcd` contest format. */

import { field } from "../js/ui/controls.js";
import { make } from "../js/ui/dom.js";
import { codeBox, whenTyped } from "./fields.js";
import { Outlet, remark } from "./outlet.js";
import { word } from "./words.js";

export class LcdDrawer {
  #outlet;
  #input = codeBox({ id: "lcd-input", placeholder: "1 110111111011" });

  /** @param {import("./shapes.js").Bench} bench */
  constructor({ engine }) {
    this.#outlet = new Outlet(engine);
    whenTyped(this.#input, () => this.#draw());
    this.content = [remark(word("aboutLcd")), field(word("lcdInput"), this.#input), this.#outlet.element];
  }

  /** @param {string} text */
  take(text) {
    this.#input.value = text;
    void this.#draw();
  }

  #draw() {
    const text = this.#input.value;
    if (!text.trim()) return this.#outlet.show();
    return this.#outlet.ask({ ask: "lcd", text }, ({ drawing }) => [make("pre", { tabindex: 0 }, drawing)]);
  }
}
