/** What the page has to say, in a bar that every screen leaves room for. */

import { Stopped } from "../engine/side.js";
import { bareButton } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { say } from "../words/words.js";

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {HTMLElement[]} [controls]
 * @property {boolean} [isTrouble]
 * @property {"moment" | "screen" | "page"} [lasts] Until then, or until it is closed. By default, for the screen.
 */

/** Milliseconds for which a passing remark is shown. */
const MOMENT = 6000;

export class Notices {
  element = make("div", { id: "notices", role: "alert" });
  /** @type {Map<string, { compose: () => Notice, element: HTMLElement }>} */
  #shown = new Map();

  /**
   * @param {string} topic A notice takes the place of the last one on its topic.
   * @param {() => Notice} compose It is called again on each screen, where the language may be another.
   */
  show(topic, compose) {
    this.clear(topic);
    const notice = compose();
    const text = make("p", {}, notice.text);
    const close = bareButton("close", say("close"), () => this.clear(topic));
    const kind = notice.isTrouble ? "notice trouble" : "notice";
    const element = make(
      "div",
      { class: kind, "data-topic": topic },
      make("div", {}, text, ...(notice.controls ?? [])),
      close,
    );
    this.#shown.set(topic, { compose, element });
    this.element.prepend(element);
    this.element.scrollTop = 0;
    if (notice.lasts === "moment") setTimeout(() => element.isConnected && this.clear(topic), MOMENT);
  }

  /**
   * @param {string} topic
   * @param {unknown} error
   */
  fail(topic, error) {
    // That has a notice of its own, which goes when the program is back.
    if (error instanceof Stopped) return this.showStopped();
    this.show(topic, () => ({ text: error instanceof Error ? error.message : String(error), isTrouble: true }));
  }

  showStopped() {
    if (!this.has("stopped")) this.show("stopped", () => ({ text: say("stopped"), isTrouble: true, lasts: "page" }));
  }

  /** @param {string} topic */
  has(topic) {
    return this.#shown.has(topic);
  }

  /** @param {string} topic */
  clear(topic) {
    this.#shown.get(topic)?.element.remove();
    this.#shown.delete(topic);
  }

  leaveScreen() {
    for (const [topic, { compose }] of [...this.#shown]) {
      if (compose().lasts === "page") this.show(topic, compose);
      else this.clear(topic);
    }
  }
}
