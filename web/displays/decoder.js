/** Shows what pasted bytes light. */

import { field } from "../js/ui/controls.js";
import { make } from "../js/ui/dom.js";
import { drawFace } from "./digits.js";
import { codeBox, radixIn, radixList, whenTyped, wiringLine } from "./fields.js";
import { Outlet, remark, sentence, trouble } from "./outlet.js";
import { word } from "./words.js";

/** More would take a phone seconds to draw. */
const MOST_FRAMES = 200;

export class Decoder {
  #outlet;
  #bytes = codeBox({ id: "bytes", placeholder: "{0x06, 0xDB, 0x4F, 0x66}" });
  #wiring = wiringLine("decode-wiring");
  #radix = radixList("decode-radix", () => this.#decode());

  /** @param {import("./shapes.js").Bench} bench */
  constructor({ engine }) {
    this.#outlet = new Outlet(engine);
    whenTyped(this.#bytes, () => this.#decode());
    whenTyped(this.#wiring, () => this.#decode());
    this.content = [
      remark(word("aboutDecode")),
      field(word("bytes"), this.#bytes),
      make("div", { class: "pair" }, field(word("wiring"), this.#wiring), field(word("radix"), this.#radix)),
      this.#outlet.element,
    ];
  }

  /** @param {string} wiring */
  useWiring(wiring) {
    this.#wiring.value = wiring;
    void this.#decode();
  }

  /** @param {string} bytes */
  take(bytes) {
    this.#bytes.value = bytes;
    void this.#decode();
  }

  #decode() {
    const bytes = this.#bytes.value;
    if (!bytes.trim()) return this.#outlet.show();
    const question = { bytes, wiring: this.#wiring.value, radix: radixIn(this.#radix) };
    return this.#outlet.ask({ ask: "decode", ...question }, ({ frames }) => [
      ...(frames.length > MOST_FRAMES ? [trouble(word("moreFrames", { count: MOST_FRAMES }))] : []),
      ...frames
        .slice(0, MOST_FRAMES)
        .flatMap(({ face, warning }) => (warning ? [drawFace(face), trouble(sentence(warning))] : [drawFace(face)])),
    ]);
  }
}
