/**
 * Brings an SVG up to date by changing only what differs. A keystroke moves few of a sheet's marks, and building them
 * all again would take longer than anything else.
 *
 * The program writes one element a line, in groups that are not nested and whose order within does not matter.
 */

import { picture } from "./dom.js";

export class PatchedPicture {
  /** @type {Element | undefined} */
  #root;
  /** @type {{ element: Element, marks: Map<string, Element> }[]} */
  #groups = [];

  /**
   * @param {string} source
   * @returns {Element} The same element every time.
   */
  update(source) {
    const [head, ...groups] = source.split(/^(?=<g |<defs>)/m).map((group) => group.trimEnd().split("\n"));
    const isMark = (/** @type {string} */ line, /** @type {number} */ index) => index > 0 && !line.startsWith("</");
    const wanted = groups.map((lines) => new Set(lines.filter(isMark)));
    const added = wanted.map((lines, index) => [...lines].filter((line) => !this.#groups[index]?.marks.has(line)));
    const texts = groups.map(([opening], index) => `${opening}${added[index]?.join("")}</${opening?.match(/\w+/)}>`);
    const fresh = picture(`${head?.join("")}${texts.join("")}</svg>`);
    const [title, freshGroups] = [fresh.querySelector("title"), [...fresh.querySelectorAll("g, defs")]];

    const root = (this.#root ??= fresh);
    if (root.getAttribute("viewBox") !== fresh.getAttribute("viewBox")) {
      for (const { name, value } of fresh.attributes) if (name !== "xmlns") root.setAttribute(name, value);
    }
    if (title && root !== fresh) root.querySelector("title")?.replaceWith(title);
    freshGroups.forEach((freshGroup, index) => {
      const { element, marks } = (this.#groups[index] ??= { element: freshGroup, marks: new Map() });
      for (const [line, mark] of marks) {
        if (!wanted[index]?.has(line) && marks.delete(line)) mark.remove();
      }
      [...freshGroup.children].forEach((mark, at) => marks.set(added[index]?.[at] ?? "", element.appendChild(mark)));
    });
    return root;
  }
}
