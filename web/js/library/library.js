/** The user's songs and their files. Each change touches one song, so tabs never write over each other's. */

import { readingOf, toSong } from "./song.js";

/** @import { Song } from "./song.js" */
/** @import { Store } from "./store.js" */

/** @typedef {{ song: Song, file: ArrayBuffer | undefined }} Entry */

/**
 * Whether a song of the library will do for a new one with the same text. A file takes on the settings that the
 * user had chosen for it, but a link must be shown with its own.
 * @param {Song} old
 * @param {Song} song
 */
function standsFor(old, song) {
  if (song.source) return old.source?.name === song.source.name;
  return readingOf(old.settings) === readingOf(song.settings);
}

export class Library {
  #store;
  #otherTabs;
  /** @type {Set<(id: string) => void>} */
  #watchers = new Set();
  /** @type {Promise<unknown>} One addition waits for the last, or it would not see its songs. */
  #adding = Promise.resolve();

  /**
   * @param {Store} store
   * @param {BroadcastChannel} [otherTabs]
   */
  constructor(store, otherTabs) {
    this.#store = store;
    this.#otherTabs = otherTabs;
    otherTabs?.addEventListener("message", ({ data }) => this.#tell(String(data)));
  }

  /**
   * @param {(id: string) => void} watcher Told of each song that has changed, in this tab or another.
   * @param {AbortSignal} signal
   */
  watch(watcher, signal) {
    this.#watchers.add(watcher);
    signal.addEventListener("abort", () => this.#watchers.delete(watcher));
  }

  /** @param {string} id */
  async get(id) {
    const stored = await this.#store.get("songs", id);
    return stored ? toSong(stored) : undefined;
  }

  /** Every song, in the bin or not, with the last used first. */
  async all() {
    return (await this.#store.songs()).map(toSong).sort((a, b) => b.used - a.used);
  }

  /**
   * @param {string} id
   * @returns {Promise<ArrayBuffer | undefined>} The file that the song came from.
   */
  async file(id) {
    return /** @type {ArrayBuffer | undefined} */ (await this.#store.get("files", id));
  }

  /**
   * @param {string} id
   * @param {ArrayBuffer} file
   */
  setFile(id, file) {
    return this.#store.change("files", id, () => file);
  }

  /**
   * @param {Song} song
   * @param {ArrayBuffer} [file]
   * @returns {Promise<boolean>} Whether the browser kept it.
   */
  async add(song, file) {
    const writes = [this.change(song.id, (stored) => stored ?? song)];
    if (file) writes.push(this.#store.change("files", song.id, (stored) => stored ?? file));
    return (await Promise.all(writes)).every(Boolean);
  }

  /**
   * Adds each song, unless the library has it already. Then that one, with its settings, is taken out of the bin.
   * @param {Entry[]} entries
   * @returns {Promise<string[]>} The id of the one or the other.
   */
  addAllOnce(entries) {
    const adding = this.#adding.then(() => this.#addNew(entries));
    this.#adding = adding.catch(() => {});
    return adding;
  }

  /** @param {Entry[]} entries */
  async #addNew(entries) {
    /** @type {Map<string, Song[]>} */
    const byText = new Map();
    const remember = (/** @type {Song} */ song) => byText.set(song.text, [...(byText.get(song.text) ?? []), song]);
    (await this.all()).forEach(remember);
    const adding = entries.map(async ({ song, file }) => {
      const same = byText.get(song.text)?.find((other) => standsFor(other, song));
      remember(same ?? song);
      await (same ? this.set(same.id, { deleted: 0, used: song.used }) : this.add(song, file));
      return (same ?? song).id;
    });
    return Promise.all(adding);
  }

  /**
   * @param {Song} song
   * @param {ArrayBuffer} [file]
   */
  async addOnce(song, file) {
    const [id = song.id] = await this.addAllOnce([{ song, file }]);
    return id;
  }

  /**
   * @param {string} id
   * @param {(stored: Song | undefined) => Song | undefined} change
   * @returns {Promise<boolean>} Whether the browser kept it.
   */
  async change(id, change) {
    const isKept = await this.#store.change("songs", id, (stored) => change(stored ? toSong(stored) : undefined));
    this.#otherTabs?.postMessage(id);
    this.#tell(id);
    return isKept;
  }

  /**
   * @param {string} id
   * @param {Partial<Song>} fields
   */
  set(id, fields) {
    return this.change(id, (stored) => stored && { ...stored, ...fields });
  }

  /** @param {string} id */
  async erase(id) {
    await Promise.all([this.change(id, () => undefined), this.#store.change("files", id, () => undefined)]);
  }

  /** @param {string} id */
  #tell(id) {
    for (const watcher of this.#watchers) watcher(id);
  }
}
