/** Where a round's sound has come to. */

/** @import { Timing } from "../engine/shapes.js" */

/**
 * The index in `times` of the note to get ready for. In a rest that is the next, and after a loop's last its first.
 * @param {Timing} timing
 * @param {number} now Seconds from the start of the sound.
 * @param {number} from The index at which the sound started.
 */
export function noteAt({ times, period }, now, from) {
  const end = times.at(-1)?.[1] ?? 0;
  const rounds = period && now >= end ? Math.floor((now - end) / period) + 1 : 0;
  const time = now - rounds * (period ?? 0);
  const due = times.findIndex(([, noteEnd], note) => noteEnd > time && (rounds > 0 || note >= from));
  return due < 0 ? times.length - 1 : due;
}

/**
 * The clicks of the count-in that are left, with the one that has just sounded. It is 0 once they are over.
 * @param {Timing} timing
 * @param {number} now
 * @param {number} from
 */
export function countAt({ times, count_in: clicks }, now, from) {
  const [first = 0, second = Infinity] = clicks;
  const over = Math.min((clicks.at(-1) ?? 0) + second - first, times[from]?.[0] ?? 0);
  return now < over ? Math.min(clicks.length, 1 + clicks.filter((click) => click > now).length) : 0;
}
