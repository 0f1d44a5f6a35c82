/** The lists of a book's tunes and of a song's parts. */

import { fillSelect, select } from "../../ui/controls.js";
import { make } from "../../ui/dom.js";
import { say } from "../../words/words.js";

/** @import { Contents, Parts } from "../../engine/shapes.js" */

export class Pickers {
  #tune;
  #part;
  #book;
  #parts;
  /** @type {Contents | null} */
  #contents = null;

  /** @param {{ tuneChosen: (tune: number) => void, partChosen: (part: number) => void }} listener */
  constructor({ tuneChosen, partChosen }) {
    this.#tune = select("tune", (value) => tuneChosen(Number(value)));
    this.#part = select("part", (value) => partChosen(Number(value)));
    this.#book = make("label", { id: "book", hidden: true }, make("span", {}, say("tune")), this.#tune);
    this.#parts = make("label", { id: "parts", hidden: true }, make("span", {}, say("part")), this.#part);
    this.element = make("div", { id: "pickers" }, this.#book, this.#parts);
  }

  /**
   * @param {Contents | null} contents
   * @param {number} chosen
   */
  showTunes(contents, chosen) {
    const tunes = contents?.tunes ?? [];
    const value = String(Math.min(chosen, tunes.length));
    this.#book.hidden = tunes.length < 2;
    if (contents === this.#contents) return void (this.#tune.value = value);
    this.#contents = contents;
    const choices = tunes.map(({ title, readable }, index) => ({
      value: String(index + 1),
      name: `${index + 1}. ${readable ? (title ?? say("untitled")) : say("unreadableTune")}`,
    }));
    fillSelect(this.#tune, choices, value);
    if (!contents || contents.count === tunes.length) return;
    const rest = new Option(say("moreTunes", { count: contents.count - tunes.length }));
    rest.disabled = true;
    this.#tune.append(rest);
  }

  /** @param {Parts | null} choice */
  showParts(choice) {
    const names = choice?.parts ?? [];
    const choices = names.map((name, index) => ({ value: String(index + 1), name: `${index + 1}. ${name}` }));
    fillSelect(this.#part, choices, String(choice?.part));
    this.#parts.hidden = names.length < 2;
  }

  focusParts() {
    this.#part.focus();
  }
}
