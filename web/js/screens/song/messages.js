/** What the engine has to say about the song, over the sheet. */

import { button } from "../../ui/controls.js";
import { isRoomy, make, setText } from "../../ui/dom.js";
import { say } from "../../words/words.js";

/** @import { Message, Offer } from "../../engine/shapes.js" */

/**
 * @typedef {object} Listener
 * @property {(line: number, column: number) => void} pointAt
 * @property {(offer: Offer | null | undefined) => HTMLElement[]} buttonsFor
 */

export class Messages {
  #summary = make("summary");
  #list = make("ul", { id: "messages" });
  element = make(
    "details",
    { id: "remarks", open: isRoomy(), hidden: true },
    this.#summary,
    make("div", { "aria-live": "polite" }, this.#list),
  );
  #listener;
  #shown = "";
  #wasError = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /**
   * @param {Message[]} warnings
   * @param {Message | null} error
   */
  show(warnings, error) {
    const shown = JSON.stringify([warnings, error]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const items = warnings.map((warning) => this.#item(warning, "warning"));
    if (error) items.unshift(this.#item(error, "error"));
    this.#list.replaceChildren(...items);
    setText(this.#summary, error ? say("cannotRead") : say("remarks", { count: items.length }));
    // Folded away, as it starts on a phone, the list still shows how it begins.
    if (!error) this.#summary.append(make("span", {}, warnings[0]?.message ?? ""));
    this.element.hidden = items.length === 0;
    this.element.classList.toggle("error", error !== null);
    if (error) this.element.open = true;
    else if (this.#wasError) this.element.open = isRoomy();
    this.#wasError = error !== null;
  }

  /**
   * @param {Message} message
   * @param {"error" | "warning"} kind
   */
  #item({ message, hint, line, column, offer, other_offer }, kind) {
    const { pointAt, buttonsFor } = this.#listener;
    const what = line
      ? button(say("atLine", { line, message }), () => pointAt(line, column ?? 1), { class: "place" })
      : make("p", {}, message);
    const item = make("li", { class: kind }, what);
    if (hint) item.append(make("small", {}, hint));
    item.append(...buttonsFor(offer), ...buttonsFor(other_offer));
    return item;
  }
}
