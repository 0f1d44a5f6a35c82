/** The frame of a screen that scrolls. */

import { setTitle } from "../app/app.js";
import { backLink } from "../ui/controls.js";
import { make } from "../ui/dom.js";

/**
 * @param {{ title: string, home?: import("../ui/controls.js").Home }} heading
 * @param {Node[]} content
 */
export function pageScreen({ title, home }, ...content) {
  setTitle(title);
  const header = make("header", {}, backLink(home), make("h1", {}, title));
  return make("div", { class: "screen page" }, header, make("main", {}, ...content));
}
