/** The song's text, with the numbers of its lines. */

import { MOST } from "../../library/draft.js";
import { make, setText } from "../../ui/dom.js";
import { say } from "../../words/words.js";

/** @import { Typing } from "../../library/draft.js" */

export class Editor {
  #text = make("textarea", {
    id: "text",
    "aria-label": say("text"),
    placeholder: say("textExample"),
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    autocomplete: "off",
    wrap: "off",
  });
  #numbers = make("div");
  #status = make("span", { id: "saved" });
  #lineCount = 1;
  #faultyLine = 0;
  /** Whether an input method is at work. Its letters are no part of the song until it has made words of them. */
  #isComposing = false;

  /**
   * @param {(text: string, how: Typing) => void} typed
   * @param {AbortSignal} signal
   */
  constructor(typed, signal) {
    const text = this.#text;
    const gutter = make("div", { id: "gutter", "aria-hidden": "true" }, this.#numbers);
    const foot = make("p", {}, make("span", {}, say("crib")), this.#status);
    this.element = make("section", { id: "editor", "aria-label": say("edit") }, make("div", {}, gutter, text), foot);
    /** @type {Typing["over"]} */
    let over = "little";
    /** @param {string} inputType */
    const report = (inputType) => {
      const isHistory = inputType.startsWith("history");
      typed(text.value, { over: isHistory ? "little" : over, isAtOnce: isHistory || inputType === "insertFromPaste" });
      over = "little";
    };
    text.addEventListener("compositionstart", () => {
      over = this.#selected();
      this.#isComposing = true;
    });
    text.addEventListener("compositionend", () => {
      this.#isComposing = false;
      report("");
    });
    text.addEventListener("beforeinput", () => this.#isComposing || (over = this.#selected()));
    text.addEventListener("input", (event) => {
      if (!this.#isComposing) report(event instanceof InputEvent ? event.inputType : "");
      this.#count();
    });
    text.addEventListener("scroll", () => this.#number());
    const watcher = new ResizeObserver(() => this.#number());
    watcher.observe(text);
    signal.addEventListener("abort", () => watcher.disconnect());
  }

  /** @param {string} text */
  set(text) {
    if (this.#isComposing) return;
    // Setting the same text again would lose the caret and what can be undone.
    if (this.#text.value !== text.replace(/\r\n?/g, "\n")) this.#text.value = text;
    this.#text.autofocus = text === "";
    this.#count();
  }

  /** @param {string | null} words Whether the text is saved, or nothing while that is not known. */
  showStatus(words) {
    this.#status.setAttribute("aria-busy", String(words === null));
    if (words !== null) setText(this.#status, words);
  }

  /** @param {number} line From 1, or 0 for none. */
  markLine(line) {
    if (line === this.#faultyLine) return;
    this.#faultyLine = line;
    this.#number();
  }

  /** @param {string} words The first line that has them is scrolled to the top. */
  scrollTo(words) {
    const line = this.#text.value.split("\n").findIndex((line) => line.includes(words));
    if (line >= 0) this.#text.scrollTop = (line - 1) * this.#lineHeight();
  }

  /** @returns {Typing["over"]} */
  #selected() {
    const { selectionStart, selectionEnd, value } = this.#text;
    const rest = value.slice(0, selectionStart) + value.slice(selectionEnd);
    if (rest.trim() === "") return "all";
    return rest.length <= (1 - MOST) * value.length ? "most" : "little";
  }

  /**
   * Selects a character, and scrolls it to the middle.
   * @param {number} line
   * @param {number} column In characters, of which some take two of JavaScript's.
   */
  pointAt(line, column) {
    const text = this.#text;
    const lines = text.value.split("\n", line);
    const characters = [...(lines[line - 1] ?? "")];
    const before = characters.slice(0, column - 1).join("");
    const start = [...lines.slice(0, line - 1), before].join("\n").length;
    text.setSelectionRange(start, start + (characters[column - 1]?.length ?? 0));
    text.focus();
    const ruler = make("span", { class: "ruler" }, before);
    text.after(ruler);
    text.scrollLeft = ruler.offsetWidth - text.clientWidth / 2;
    ruler.remove();
    text.scrollTop = line * this.#lineHeight() - text.clientHeight / 2;
  }

  #lineHeight() {
    return parseFloat(getComputedStyle(this.#text).lineHeight);
  }

  #count() {
    const count = this.#text.value.split("\n").length;
    if (count === this.#lineCount) return;
    this.#lineCount = count;
    this.#number();
  }

  /** Only the numbers in view are built, since a book may have a hundred thousand lines. */
  #number() {
    const { scrollTop, clientHeight } = this.#text;
    if (clientHeight === 0) return;
    const height = this.#lineHeight();
    const first = Math.max(1, Math.floor(scrollTop / height));
    const last = Math.min(this.#lineCount, Math.ceil((scrollTop + clientHeight) / height));
    const numbers = [];
    for (let line = first; line <= last; line++) {
      numbers.push(make("div", { class: line === this.#faultyLine && "faulty" }, String(line)));
    }
    this.#numbers.replaceChildren(...numbers);
    this.#numbers.style.translate = `0 ${(first - 1) * height - scrollTop}px`;
  }
}
