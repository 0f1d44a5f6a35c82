/** The place where a tool's answer appears. Only the answer to its latest question is shown. */

import { Refusal, causeOf, withHint } from "../js/engine/side.js";
import { make } from "../js/ui/dom.js";
import { say } from "../js/words/words.js";
import { word } from "./words.js";

/** @import { Engine } from "../js/engine/engine.js" */
/** @import { Message } from "../js/engine/shapes.js" */
/** @import { Answers } from "./shapes.js" */

/** Bytes. With the question, this stays under what the local program takes. */
const MAX_FILE = 120 << 20;

/** @param {string} text */
export const trouble = (text) => make("p", { class: "trouble", role: "alert" }, text);

/** @param {string} text */
export const remark = (text) => make("p", { class: "quiet" }, text);

/** @param {Message} report */
export function sentence(report) {
  const message = withHint(report);
  return report.line ? say("atLine", { line: report.line, message }) : message;
}

export class Outlet {
  element = make("div", { class: "outlet", "aria-live": "polite" });
  #engine;
  #asking = new AbortController();
  /** @type {(report: Message) => Node[]} */
  refused = (report) => [trouble(sentence(report))];

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** @param {Node[]} content It takes the place of any answer that is on its way. */
  show(...content) {
    this.#asking.abort();
    this.element.ariaBusy = "false";
    this.element.replaceChildren(...content);
  }

  /**
   * @template {keyof Answers} Name
   * @param {{ ask: Name } & Record<string, unknown>} question
   * @param {(answer: Answers[Name]) => Node[]} draw
   * @param {Blob} [file]
   */
  async ask(question, draw, file) {
    if (file && file.size > MAX_FILE) return this.show(trouble(word("overLimit")));
    // The last file's readings must not pass for this one's while it is read.
    if (file) this.show(remark(word("working")), make("progress"));
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.element.ariaBusy = "true";
    try {
      const answer = await this.#engine.displays(question, file ?? new Blob(), signal);
      if (!signal.aborted) this.show(...draw(answer));
    } catch (error) {
      if (signal.aborted) return;
      this.show(...(error instanceof Refusal ? this.refused(error.report) : [trouble(causeOf(error))]));
    }
  }
}
