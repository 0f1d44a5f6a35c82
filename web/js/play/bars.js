/** Between a loop's notes and its bars. A bar here is an index in playing order. */

/** @import { Bar } from "../engine/shapes.js" */
/** @import { Span } from "./machine.js" */

/**
 * The first and the last of the bars that hold some notes.
 * @param {Bar[]} bars
 * @param {Span} span
 */
export function barsOf(bars, span) {
  /** @param {number} note */
  const barOf = (note) =>
    Math.max(
      0,
      bars.findLastIndex(([, first]) => first <= note),
    );
  return { from: barOf(span.first), to: barOf(span.end - 1) };
}

/**
 * @param {Bar[]} bars
 * @param {{ from: number, to: number }} chosen
 * @returns {Span | null}
 */
export function notesOf(bars, { from, to }) {
  const [, first] = bars[from] ?? [];
  const [, , end] = bars[to] ?? [];
  return first !== undefined && end !== undefined && first < end ? { first, end } : null;
}

/**
 * @param {Bar[]} bars
 * @param {Span | null} span
 */
export const wholeBars = (bars, span) => span && notesOf(bars, barsOf(bars, span));
