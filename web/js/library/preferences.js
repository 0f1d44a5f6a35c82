/** The settings that belong to the user, and not to one song. */

import { knownFields } from "./song.js";

/** @import { Store } from "./store.js" */

const KEY = "all";

export const NEW_PREFERENCES = {
  lang: "",
  /** The user's own harmonica, for the songs that have none chosen. */
  harp: "",
  key: "",
  allow: "",
  mode: "hear",
  countIn: true,
  metronome: false,
  /** Whether a song's holes fade as it is learnt, and whether its speed rises with each clean round. */
  fading: false,
  rising: false,
  editing: false,
  /** The id of the microphone, and the seconds by which it hears the speaker late. */
  microphone: "",
  delay: 0,
  /** The id of the lesson that was played last, and whether a lesson has been opened since the last song. */
  lesson: "",
  isLearning: false,
  /** The id of the song that was open last. */
  song: "",
  /** The run of the local program whose command line has been applied. */
  run: "",
  /** A digest of the earlier page's storage, as it was when it was moved over. */
  moved: "",
};

/** @typedef {typeof NEW_PREFERENCES} Values */

export class Preferences {
  #store;
  /** @type {Readonly<Values>} */
  values = NEW_PREFERENCES;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** Takes in what other tabs have chosen. */
  async load() {
    const before = this.values;
    const stored = knownFields(NEW_PREFERENCES, await this.#store.get("preferences", KEY));
    // What this tab has chosen meanwhile is newer than what was read.
    if (this.values === before) this.values = stored;
    else await this.load();
  }

  /** @param {Partial<Values>} changes Only these are written, and the rest stay as any tab left them. */
  set(changes) {
    this.values = { ...this.values, ...changes };
    return this.#store.change("preferences", KEY, (stored) => ({ ...Object(stored), ...changes }));
  }
}
