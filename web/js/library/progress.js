/** What the learner has done: lessons passed, best runs, days practised, and the steps that go wrong. */

import { knownFields } from "./song.js";

/** @import { Steps } from "../engine/shapes.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {object} Passed
 * @property {boolean} isHeard Or else it was ticked off.
 * @property {number} grade Of the songs that it brings within reach.
 */

/**
 * @typedef {object} Best The best whole runs of one song. A score of 0 stands for none.
 * @property {number} notes How many the song had. With another number it is another song, and starts afresh.
 * @property {number} grade
 * @property {number} waited The score when the song waited.
 * @property {number} timed The score in time, and
 * @property {number} speed the percentage of the tempo at which that was.
 * @property {number} fade How far its holes have faded, from 0 to `MOST_FADE`.
 */

/**
 * @typedef {object} Values
 * @property {Record<string, Passed>} lessons
 * @property {Record<string, Best>} songs
 * @property {string[]} days As 2026-12-31, in order.
 * @property {Record<string, Steps>} steps By harmonica.
 */

/** @typedef {{ score: number, notes: number, grade: number, speed: number | null }} WholeRun Its speed is that in time. */

const KEY = "progress";
const NO_BEST = { notes: 0, grade: 0, waited: 0, timed: 0, speed: 0, fade: 0 };
/** Clean runs after which the holes are gone. */
export const MOST_FADE = 3;
/** With this score a song counts as learnt. */
const LEARNT_SCORE = 90;
/** The counts of a step are scaled down to this many tries, so that it drops out soon after it has been learnt. */
const REMEMBERED_TRIES = 12;
const HIGHEST_GRADE = 5;

/** Swedish dates are written as 2026-12-31. */
export const dayOf = (/** @type {Date} */ date) => date.toLocaleDateString("sv");

/**
 * @template T
 * @param {unknown} given
 * @param {(value: unknown) => T} read
 * @returns {Record<string, T>}
 */
const mapOf = (given, read) =>
  Object.fromEntries(Object.entries(Object(given)).map(([name, value]) => [name, read(value)]));

/**
 * Storage and a backup may hold anything. The fields of a later version are kept.
 * @param {unknown} given
 * @returns {Values}
 */
function toValues(given) {
  const fields = Object(given);
  /** @type {(counts: unknown) => [number, number]} */
  const toCounts = (counts) => [Number(Object(counts)[0]) || 0, Number(Object(counts)[1]) || 0];
  return {
    ...fields,
    lessons: mapOf(fields.lessons, (lesson) => knownFields({ isHeard: false, grade: 0 }, lesson)),
    songs: mapOf(fields.songs, (best) => knownFields(NO_BEST, best)),
    days: Array.isArray(fields.days) ? [...new Set(fields.days.map(String))].sort() : [],
    steps: mapOf(fields.steps, (steps) => mapOf(steps, toCounts)),
  };
}

/**
 * @param {Best | undefined} old
 * @param {Best} best
 * @returns {Best}
 */
function better(old, best) {
  if (old?.notes !== best.notes) return best;
  // Once a song has been learnt, playing it faster counts for more than a point or two.
  const worth = (/** @type {Best} */ { timed, speed }) => [Math.min(timed, LEARNT_SCORE), speed, timed];
  const gain = worth(best).map((part, index) => part - (worth(old)[index] ?? 0));
  const { timed, speed } = (gain.find(Boolean) ?? 0) > 0 ? best : old;
  return { ...old, grade: best.grade, waited: Math.max(old.waited, best.waited), timed, speed };
}

/**
 * @param {Passed | undefined} old
 * @param {Passed} passed
 */
const surer = (old, passed) => (old?.isHeard ? old : passed);

export class Progress {
  #store;
  /** @type {Readonly<Values>} */
  values = toValues({});

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** Takes in what other tabs have done. */
  async load() {
    this.values = toValues(await this.#store.get("preferences", KEY));
  }

  /** That of the hardest songs which are within reach. A song that is played in time opens the grade above its own. */
  get grade() {
    const taught = Object.values(this.values.lessons).map(({ grade }) => grade);
    const played = Object.values(this.values.songs).map(({ grade, waited, timed }) => {
      if (timed >= LEARNT_SCORE) return grade + 1;
      return waited >= LEARNT_SCORE ? grade : 0;
    });
    return Math.min(HIGHEST_GRADE, Math.max(1, ...taught, ...played));
  }

  /**
   * @param {string} id
   * @param {Passed | null} passed With nothing, a tick is taken back.
   */
  setLesson(id, passed) {
    return this.#change(({ lessons }) => {
      const { [id]: old, ...others } = lessons;
      return { lessons: passed ? { ...others, [id]: surer(old, passed) } : others };
    });
  }

  /**
   * @param {string} id
   * @param {WholeRun} run
   */
  noteRun(id, { score, notes, grade, speed }) {
    const scores = speed === null ? { waited: score } : { timed: score, speed };
    return this.#change(({ songs }) => ({
      songs: { ...songs, [id]: better(songs[id], { ...NO_BEST, notes, grade, ...scores }) },
    }));
  }

  /**
   * @param {string} id A song that has had a whole run.
   * @param {number} fade
   */
  setFade(id, fade) {
    return this.#change(({ songs }) => (songs[id] ? { songs: { ...songs, [id]: { ...songs[id], fade } } } : {}));
  }

  /**
   * @param {string} harp
   * @param {Steps} played
   * @param {Steps} [counted] The part of that which has been noted before.
   */
  notePractice(harp, played, counted = {}) {
    return this.#change(({ steps, days }) => {
      const sums = { ...steps[harp] };
      for (const [step, [wrong, tried]] of Object.entries(played)) {
        const [oldWrong, oldTried] = sums[step] ?? [0, 0];
        const [countedWrong, countedTried] = counted[step] ?? [0, 0];
        const allWrong = oldWrong + Math.max(0, wrong - countedWrong);
        const allTried = oldTried + Math.max(0, tried - countedTried);
        const scale = Math.min(1, REMEMBERED_TRIES / allTried);
        sums[step] = [allWrong * scale, allTried * scale];
      }
      return { steps: { ...steps, [harp]: sums }, days: [...days, dayOf(new Date())] };
    });
  }

  /**
   * Adds what a backup holds.
   * @param {unknown} given
   * @param {Map<string, string>} ids What the backup's songs are called here, where that differs.
   */
  merge(given, ids) {
    const theirs = toValues(given);
    return this.#change(({ lessons, songs, days, steps }) => {
      const passed = Object.entries(theirs.lessons).map(([id, lesson]) => [id, surer(lessons[id], lesson)]);
      const bests = Object.entries(theirs.songs).map(([theirId, best]) => {
        const id = theirId.replace(/^[^#]*/, (song) => ids.get(song) ?? song);
        const ours = songs[id];
        return [id, ours && ours.notes !== best.notes ? ours : better(ours, best)];
      });
      return {
        lessons: { ...lessons, ...Object.fromEntries(passed) },
        songs: { ...songs, ...Object.fromEntries(bests) },
        days: [...days, ...theirs.days],
        steps: { ...theirs.steps, ...steps },
      };
    });
  }

  /** @param {(values: Values) => Partial<Values>} change It is made here at once, and again to what any tab has stored. */
  #change(change) {
    const apply = (/** @type {Values} */ values) => toValues({ ...values, ...change(values) });
    this.values = apply(this.values);
    return this.#store.change("preferences", KEY, (stored) => apply(toValues(stored)));
  }
}
