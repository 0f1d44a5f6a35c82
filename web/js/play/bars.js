/** Between a loop's notes and its bars. A bar here is an index in playing order. */

import { say } from "../words/words.js";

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

/**
 * What each bar is called in a list: its number, with its pass if it is played more than once.
 * @param {Bar[]} bars
 */
export function namesOf(bars) {
  /** @type {Map<number, number>} */
  const playings = new Map();
  const passes = bars.map(([number]) => playings.set(number, 1 + (playings.get(number) ?? 0)).get(number) ?? 1);
  return bars.map(([number], index) => {
    const bar = number === 0 ? say("pickup") : String(number);
    return playings.get(number) === 1 ? bar : say("barInPass", { bar, pass: passes[index] ?? 1 });
  });
}

/**
 * As "Bar 3" or "Bars 10–11".
 * @param {Bar[]} bars
 * @param {Span} span
 */
export function nameOfBars(bars, span) {
  const { from, to } = barsOf(bars, span);
  const [first = 0] = bars[from] ?? [];
  const [last = 0] = bars[to] ?? [];
  if (first === 0) return last === 0 ? say("pickup") : say("pickupToBar", { last });
  return first === last ? say("oneBar", { first }) : say("someBars", { first, last });
}
