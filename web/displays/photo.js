/** Reads the displays in a photo. */

import { fromBase64 } from "../js/library/base64.js";
import { button, filePicker, iconButton } from "../js/ui/controls.js";
import { make } from "../js/ui/dom.js";
import { drawFace } from "./digits.js";
import { Outlet, remark, trouble } from "./outlet.js";
import { word } from "./words.js";

/** @import { Answers, Bench } from "./shapes.js" */

export class PhotoReader {
  #bench;
  #outlet;
  #address = "";

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#outlet = new Outlet(bench.engine);
    const picked = (/** @type {File[]} */ [file]) => file && this.take(file);
    const camera = filePicker("camera", picked, { accept: "image/*", capture: "environment" });
    const picker = filePicker("photo-file", picked, { accept: "image/*" });
    const buttons = [
      iconButton("camera", word("photograph"), () => camera.click(), { class: "primary" }),
      iconButton("file", word("openPhoto"), () => picker.click()),
    ];
    this.content = [
      remark(word("aboutPhoto")),
      make("div", { class: "row" }, ...buttons, camera, picker),
      this.#outlet.element,
    ];
  }

  /** @param {File} file */
  take(file) {
    void this.#outlet.ask({ ask: "photo" }, (seen) => this.#draw(seen), file);
  }

  /** @param {Answers["photo"]} seen */
  #draw({ displays, marked }) {
    URL.revokeObjectURL(this.#address);
    this.#address = URL.createObjectURL(new Blob([fromBase64(marked)], { type: "image/jpeg" }));
    const cards = displays.map(({ face, sure }) => {
      const toSolver = button(word("toSolver"), () => this.#bench.observe({ cells: face.cells }), { class: "plain" });
      return make(
        "section",
        { class: "card" },
        drawFace(face),
        ...(sure ? [] : [trouble(word("unsureOfPhoto"))]),
        toSolver,
      );
    });
    return [...cards, make("img", { src: this.#address, alt: word("markedPhoto") })];
  }
}
