/** One note with all its marks, as a score prints it. */

import { makeSvg } from "./dom.js";

/** @import { Spelling } from "../engine/shapes.js" */

/** In units in which a digit is 14 high, with its middle at 0, 0. */
const LINE_STEP = 3.2;
const DOT_STEP = 4.5;
const DASH_STEP = 14;

/** @param {number} count */
const times = (count) => Array.from({ length: Math.max(0, count) }, (_, at) => at);

/** @param {Spelling} spelling */
export function printedNote({ digit, octave, accidental, underlines, dots, dashes }) {
  const isRest = digit === 0;
  const afterDots = 10 + DOT_STEP * dots;
  const underLines = 11.5 + LINE_STEP * underlines;
  const width = Math.max(44, 22 + afterDots + DASH_STEP * dashes);
  const svg = makeSvg("svg", { viewBox: `-20 -20 ${width} 48`, class: "printed-note" });
  /** @type {(words: string, x: number, y: number, size: number) => void} */
  const write = (words, x, y, size) => svg.appendChild(makeSvg("text", { x, y, "font-size": size })).append(words);
  /** @type {(cx: number, cy: number) => void} */
  const dot = (cx, cy) => svg.append(makeSvg("circle", { cx, cy, r: 1.6 }));
  write(String(digit), 0, 7, 19.5);
  if (accidental && !isRest) write(accidental > 0 ? "♯" : "♭", -11, -1, 14);
  for (const at of times(isRest ? 0 : octave)) dot(0, -11.5 - DOT_STEP * at);
  for (const at of times(isRest ? 0 : -octave)) dot(0, underLines + DOT_STEP * at);
  for (const at of times(dots)) dot(10 + DOT_STEP * at, 1);
  const lines = times(underlines).map((at) => `M-6.5 ${10 + LINE_STEP * at}h13`);
  const held = times(dashes).map((at) => `M${afterDots + 2 + DASH_STEP * at} 0.5h9`);
  svg.append(makeSvg("path", { d: [...lines, ...held].join("") }));
  return svg;
}
