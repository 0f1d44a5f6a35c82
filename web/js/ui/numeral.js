/** Numbers of jianpu, outside the sheet. */

import { make } from "./dom.js";

/**
 * With the dots of its octave over or under it.
 * @param {string | null} jianpu
 */
export function numeral(jianpu) {
  const dots = (/** @type {string} */ sign) => "•".repeat((jianpu ?? "").split(sign).length - 1);
  const attributes = { class: "numeral", "data-over": dots("'"), "data-under": dots(",") };
  return make("i", attributes, jianpu?.replace(/[',]/g, "") ?? "");
}
