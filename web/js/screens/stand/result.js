/** The score and the advice at the end of a round. */

import { bareButton, button } from "../../ui/controls.js";
import { make } from "../../ui/dom.js";
import { say } from "../../words/words.js";

/** @import { Done, Offer } from "../../engine/shapes.js" */

/**
 * @typedef {object} Listener
 * @property {(notes: [first: number, end: number]) => void} practise
 * @property {() => void} dismiss
 * @property {(offer: Offer | null) => HTMLElement[]} buttonsFor
 */

export class Result {
  element = make("div", { id: "result", role: "status", hidden: true });
  #listener;
  /** @type {Done | null} */
  #shown = null;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {Done | null} result */
  show(result) {
    if (result === this.#shown) return;
    this.#shown = result;
    this.element.hidden = result === null;
    if (!result) return this.element.replaceChildren();
    const { practise, dismiss, buttonsFor } = this.#listener;
    const { score, played, notes, summary, advice, offer, weakest } = result;
    const buttons = buttonsFor(offer);
    if (weakest) buttons.push(button(say("weakest"), () => practise(weakest), { id: "weakest", class: "primary" }));
    const lines = advice.map((line) => make("li", {}, line));
    this.element.replaceChildren(
      // A percentage of a few notes would pass for that of the whole song.
      make(
        "strong",
        { id: "score" },
        `${score}%`,
        ...(played < notes ? [make("small", {}, say("ofNotes", { played, notes }))] : []),
      ),
      make("p", { id: "summary" }, summary),
      bareButton("close", say("close"), dismiss, { id: "dismiss" }),
      make("ul", { id: "advice", tabindex: 0, "aria-label": say("advice"), hidden: lines.length === 0 }, ...lines),
      make("div", { class: "row", hidden: buttons.length === 0 }, ...buttons),
    );
  }
}
