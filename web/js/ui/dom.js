/** Small helpers for the document. Text only ever goes in as text. */

/** @typedef {Record<string, string | number | boolean>} Attributes One that is `false` is left out. */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = withAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 */
export function makeSvg(tag, attributes = {}) {
  return withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

/** Whether the screen has room for the editor beside all the rest. The style sheets draw the same line. */
export const isRoomy = () => matchMedia("(min-width: 52rem) and (min-height: 32rem)").matches;

/** Chromium leaves boxes in the first text that it lays out after a font has come, until that text is set again. */
export function redrawTextAsFontsCome() {
  const redraw = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text = walker.nextNode(); text instanceof Text; text = walker.nextNode()) {
      text.appendData(" ");
      text.deleteData(text.length - 1, 1);
    }
  };
  document.fonts.addEventListener("loadingdone", () => requestAnimationFrame(() => setTimeout(redraw)));
}

/** @param {string} source An SVG from the engine, which has escaped all text in it. */
export function picture(source) {
  return document.createRange().createContextualFragment(source).firstElementChild ?? make("span");
}

/**
 * Leaves the element alone if it has that text already, so that the browser has nothing to lay out or read aloud.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
