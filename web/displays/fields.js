/** Fields for bytes, wirings and other text that no keyboard should correct. */

import { fillSelect, select } from "../js/ui/controls.js";
import { make } from "../js/ui/dom.js";
import { word } from "./words.js";

/** @import { Attributes } from "../js/ui/dom.js" */

const AS_TYPED = { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false" };
/** Milliseconds with no key after which a text is taken to be typed. */
const PAUSE = 200;

/** @param {Attributes} attributes */
export const codeLine = (attributes) => make("input", { type: "text", ...AS_TYPED, ...attributes });

/** @param {Attributes} attributes */
export const codeBox = (attributes) => make("textarea", { rows: 3, ...AS_TYPED, ...attributes });

/** @param {string} id */
export const wiringLine = (id) => codeLine({ id, list: "wirings", placeholder: "pgfedcba" });

/**
 * @param {HTMLElement} control
 * @param {() => unknown} act
 */
export function whenTyped(control, act) {
  let timer = 0;
  control.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(act, PAUSE);
  });
}

/**
 * Hex has no value of its own, so that seven or eight bits are still read as bits.
 * @param {string} id
 * @param {() => unknown} changed
 */
export function radixList(id, changed) {
  const list = select(id, changed);
  const choices = [
    { value: "", name: word("radix16") },
    { value: "10", name: word("radix10") },
    { value: "2", name: word("radix2") },
  ];
  fillSelect(list, choices, "");
  return list;
}

/** @param {HTMLSelectElement} list */
export const radixIn = (list) => Number(list.value) || null;
