/** Finds a wiring from observations that are clicked together. */

import { button, field, fillSelect, iconButton, select } from "../js/ui/controls.js";
import { make } from "../js/ui/dom.js";
import { radixIn, radixList } from "./fields.js";
import { MOST_DIGITS, Observation } from "./observation.js";
import { Outlet, remark, sentence, trouble } from "./outlet.js";
import { word } from "./words.js";

/** @import { Bench, Solved } from "./shapes.js" */

const USUAL_DIGITS = 4;

/** @param {string[]} lines */
const paragraphs = (lines) => lines.map((line) => make("p", {}, line));

export class Solver {
  #bench;
  #outlet;
  /** @type {Observation[]} */
  #observations = [];
  #list = make("div", { class: "stack" });
  #width = select("width", () => this.#chooseWidth());
  /** Until it is chosen, the width follows what is typed. */
  #chosenWidth = 0;
  #radix = radixList("solve-radix", () => this.#outlet.show());

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#outlet = new Outlet(bench.engine);
    this.#outlet.refused = ({ line, ...report }) => {
      const place = line ? [make("h2", {}, word("observation", { number: line }))] : [];
      return [...place, trouble(sentence(report))];
    };
    const widths = Array.from({ length: MOST_DIGITS }, (_, index) => String(index + 1));
    const choices = widths.map((value) => ({ value, name: value }));
    fillSelect(this.#width, choices, String(USUAL_DIGITS));
    const buttons = [
      button(word("findWiring"), () => this.#solve(), { id: "solve", class: "primary" }),
      iconButton("plus", word("addObservation"), () => this.#add(), { id: "add" }),
      button(word("suggestBytes"), () => this.#suggest(), { id: "suggest" }),
    ];
    this.content = [
      remark(word("aboutSolve")),
      make("div", { class: "pair" }, field(word("digitCount"), this.#width), field(word("radix"), this.#radix)),
      this.#list,
      make("div", { class: "row" }, ...buttons),
      this.#outlet.element,
    ];
    this.#add();
  }

  /** @type {Bench["observe"]} */
  observe({ cells, bytes }) {
    if (cells && cells.length > MOST_DIGITS)
      return this.#outlet.show(trouble(word("tooManyDigits", { most: MOST_DIGITS })));
    if (cells) this.#chosenWidth = Math.max(this.#chosenWidth, cells.length);
    // Segments go to the first bytes that wait for some, and bytes to the first segments.
    const lacksIt = (/** @type {Observation} */ each) => (cells ? !each.isSeen : !each.bytes);
    const observation = this.#observations.find(lacksIt) ?? this.#add();
    if (cells) observation.see(cells);
    if (bytes) observation.bytes = bytes;
    this.#outlet.show();
    requestAnimationFrame(() => observation.element.scrollIntoView({ block: "nearest" }));
  }

  #add() {
    const observation = new Observation({
      engine: this.#bench.engine,
      changed: () => this.#arrange(),
      clicked: () => {
        this.#chosenWidth ||= Number(this.#width.value);
        this.#arrange();
      },
      remove: (gone) => {
        this.#observations = this.#observations.filter((each) => each !== gone);
        gone.element.remove();
        this.#arrange();
      },
    });
    this.#observations.push(observation);
    this.#list.append(observation.element);
    observation.arrange({ number: this.#observations.length, width: Number(this.#width.value) });
    return observation;
  }

  #chooseWidth() {
    this.#chosenWidth = Number(this.#width.value);
    this.#arrange();
    if (Number(this.#width.value) > this.#chosenWidth) this.#outlet.show(trouble(word("digitsInUse")));
  }

  /** It also takes away the answer, which would mislead once the observations have changed. */
  #arrange() {
    const needed = Math.max(this.#chosenWidth, ...this.#observations.map(({ leastWidth }) => leastWidth));
    const width = needed || USUAL_DIGITS;
    this.#width.value = String(width);
    this.#observations.forEach((observation, index) => observation.arrange({ number: index + 1, width }));
    this.#outlet.show();
  }

  /** @param {string[]} probes */
  #addProbes(probes) {
    // The engine writes them in hex.
    const radix = radixIn(this.#radix);
    const written = probes.map((bytes) => (radix ? bytes.replace(/\w+/g, "0x$&") : bytes));
    const isBlank = (/** @type {Observation} */ each) => !each.bytes && !each.isSeen;
    for (const bytes of written.filter((bytes) => this.#observations.every((each) => each.bytes !== bytes))) {
      (this.#observations.find(isBlank) ?? this.#add()).bytes = bytes;
    }
    return [remark(word("sendThese"))];
  }

  #suggest() {
    this.#chosenWidth = Number(this.#width.value);
    return this.#outlet.ask({ ask: "solve", width: Number(this.#width.value) }, ({ send }) => this.#addProbes(send));
  }

  async #solve() {
    await Promise.all(this.#observations.map(({ spelling }) => spelling));
    const all = this.#observations.map(({ cells, bytes, isSeen }, index) => ({
      number: index + 1,
      cells,
      bytes,
      isSeen,
    }));
    const observations = all.filter(({ bytes, isSeen }) => bytes && isSeen);
    if (observations.length === 0) return this.#outlet.show(trouble(word("nothingObserved")));
    const halfDone = all.filter(({ bytes, isSeen }) => Boolean(bytes) !== isSeen).map(({ number }) => number);
    const leftOut = halfDone.length > 0 ? [remark(word("leftOut", { numbers: halfDone.join(", ") }))] : [];
    const question = { observations, radix: radixIn(this.#radix) };
    await this.#outlet.ask({ ask: "solve", ...question }, (solved) => [...leftOut, this.#explain(solved)]);
    this.#outlet.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Solved} solved */
  #explain({ wiring, meaning, open, send, observe, warnings }) {
    const card = make(
      "section",
      { class: "card" },
      make("code", { id: "wiring" }, wiring ?? ""),
      ...meaning.map(remark),
      ...warnings.map((warning) => trouble(sentence(warning))),
      make("h2", {}, word(open.length > 0 ? "stillOpen" : "settled")),
      ...paragraphs(open),
    );
    if (send.length > 0) {
      const add = () => this.#outlet.show(...this.#addProbes(send));
      card.append(make("h2", {}, word("sendNext")), ...send.map((bytes) => make("code", {}, bytes)));
      card.append(iconButton("plus", word("addObservation"), add, { id: "add-next" }));
    }
    if (observe.length > 0) {
      card.append(make("h2", {}, word("observeNext")), ...observe.map(({ text }) => make("code", {}, text)));
    }
    card.append(button(word("useWiring"), () => this.#bench.useWiring(wiring ?? ""), { id: "use-wiring" }));
    return card;
  }
}
