/** What the engine is asked about displays, and what it answers. */

/** @import { Message } from "../js/engine/shapes.js" */

/**
 * @typedef {object} Face A row of digits.
 * @property {string} text
 * @property {number[]} cells The lit segments of each digit, with `a` lowest and the point highest.
 * @property {boolean[]} colons
 */

/** @typedef {{ wirings: string[], chips: string[] }} Choices */

/**
 * @typedef {object} Solved
 * @property {string | null} wiring
 * @property {string[]} meaning
 * @property {string[]} open
 * @property {string[]} send
 * @property {Face[]} observe
 * @property {Message[]} warnings
 */

/** @typedef {{ start: number, end: number, face?: Face, bytes?: string }} Moment */
/** @typedef {{ readings: Moment[], notices: Message[], warnings: Message[] }} Timeline */

/**
 * @typedef {object} Answers By what is asked.
 * @property {Choices} choices
 * @property {Face} spell
 * @property {Solved} solve
 * @property {{ frames: { face: Face, warning: Message | null }[] }} decode
 * @property {Timeline} capture
 * @property {{ displays: { face: Face, sure: boolean }[], marked: string }} photo
 * @property {{ drawing: string }} lcd
 */

/**
 * @typedef {object} Bench What the tools share.
 * @property {import("../js/engine/engine.js").Engine} engine
 * @property {Choices} choices
 * @property {(seen: { cells?: number[], bytes?: string }) => void} observe Hands something to the solver.
 * @property {(wiring: string) => void} useWiring Hands a wiring to the tools that take one.
 */

export {};
