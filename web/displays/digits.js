/** Digits drawn as a display shows them, to look at or to click. */

import { make, makeSvg } from "../js/ui/dom.js";
import { word } from "./words.js";

/** @import { Face } from "./shapes.js" */

/** Each segment in a digit of 84 by 124: what is drawn, and the larger area that a finger may hit. */
const SEGMENTS = [
  { name: "a", shape: "M13 12l6-6h30l6 6-6 6H19z", area: "M0 0h68L34 34z" },
  { name: "b", shape: "M57 14l6 6v34l-6 6-6-6V20z", area: "M68 0v62H56L34 38v-4z" },
  { name: "c", shape: "M57 64l6 6v34l-6 6-6-6V70z", area: "M56 62h12v30l-6 26-28-28v-4z" },
  { name: "d", shape: "M13 112l6-6h30l6 6-6 6H19z", area: "M0 124l34-34 28 28v6z" },
  { name: "e", shape: "M11 64l6 6v34l-6 6-6-6V70z", area: "M0 62h12l22 24v4L0 124z" },
  { name: "f", shape: "M11 14l6 6v34l-6 6-6-6V20z", area: "M0 0l34 34v4L12 62H0z" },
  { name: "g", shape: "M13 62l6-6h30l6 6-6 6H19z", area: "M12 62l22-24 22 24-22 24z" },
  { name: "p", shape: "M73 106a6 6 0 1 0 .1 0z", area: "M68 84h16v40H62v-6l6-26z" },
];
const COLON = "M73 36a6 6 0 1 0 .1 0zM73 76a6 6 0 1 0 .1 0z";
const POINT = 0x80;

const blankDigit = () => makeSvg("svg", { viewBox: "0 0 84 124" });

/** @param {Face} face */
export function drawFace({ text, cells, colons }) {
  const digits = cells.map((cell, place) => {
    const digit = blankDigit();
    const lit = colons[place] ? cell & ~POINT : cell;
    digit.append(
      ...SEGMENTS.map(({ shape }, bit) => makeSvg("path", { d: shape, class: (lit >> bit) & 1 ? "lit" : "" })),
    );
    if (colons[place]) digit.append(makeSvg("path", { d: COLON, class: "lit" }));
    return digit;
  });
  const caption = make("figcaption", {}, text.trim() ? text : word("allDark"));
  return make("figure", {}, make("div", { class: "digits", "aria-hidden": "true" }, ...digits), caption);
}

/**
 * Digits whose segments are switches. Tab goes from digit to digit, and the arrows or a letter choose a segment.
 * @param {number[]} cells
 * @param {(place: number, bit: number) => void} switched
 */
export function clickableDigits(cells, switched) {
  return cells.map((cell, place) => {
    const switches = SEGMENTS.map(({ name, shape, area }, bit) => {
      const segment = makeSvg("g", {
        role: "checkbox",
        tabindex: bit === 0 ? 0 : -1,
        "data-segment": `${place + 1}${name}`,
        "aria-label": word("segmentOfDigit", { digit: place + 1, segment: name }),
        "aria-checked": String(Boolean((cell >> bit) & 1)),
      });
      segment.append(makeSvg("path", { d: area, class: "area" }), makeSvg("path", { d: shape }));
      segment.addEventListener("click", () => {
        segment.setAttribute("aria-checked", String(segment.getAttribute("aria-checked") !== "true"));
        switched(place, bit);
      });
      return segment;
    });
    const digit = blankDigit();
    digit.append(...switches);
    digit.addEventListener("keydown", (event) => press(event, switches));
    return digit;
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {SVGGElement[]} switches One digit's.
 */
function press(event, switches) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const here = switches.findIndex((segment) => segment === event.target);
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const named = SEGMENTS.findIndex(({ name }) => name === event.key.replace(".", "p"));
  if (step) switches.at((here + step) % switches.length)?.focus();
  else if (named >= 0 || event.key === " ") switches[named >= 0 ? named : here]?.dispatchEvent(new MouseEvent("click"));
  else return;
  event.preventDefault();
}

/**
 * @param {number[]} cells
 * @returns {string} As the command line takes it: `[abg].[]`.
 */
export function inBrackets(cells) {
  const letters = (/** @type {number} */ cell) => [..."abcdefg"].filter((_, bit) => (cell >> bit) & 1).join("");
  return cells.map((cell) => `[${letters(cell)}]${cell & POINT ? "." : ""}`).join("");
}
