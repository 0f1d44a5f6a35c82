/**
 * The song that is open. It writes each change through to the library, and goes on as another song whenever writing
 * would destroy one.
 */

import { newSong } from "./song.js";

/** @import { Library } from "./library.js" */
/** @import { Settings, Song, Source } from "./song.js" */

/**
 * @typedef {{ kind: "typed" }
 *   | { kind: "changed", isAnotherPiece: boolean }
 *   | { kind: "renamed" }
 *   | { kind: "replaced", kept: Song | null }
 *   | { kind: "clashed" }
 *   | { kind: "deleted" }} Change
 */

/** A text with fewer characters than this, spaces aside, is a false start and not worth keeping. */
const FEWEST_WORTH_KEEPING = 4;

/** @param {Song} song */
const isWorthKeeping = ({ text, source }) => source !== null || text.replace(/\s/g, "").length >= FEWEST_WORTH_KEEPING;

export class Draft {
  #library;
  #changed;
  #song;
  /** The text that the library has, as far as this tab knows. */
  #base;
  /** @type {Song | null} The song that this one was typed over, to which undoing goes back. */
  #before = null;
  /** Counts this tab's changes, so that what was read before one is not taken for news. */
  #changes = 0;

  /**
   * @param {Library} library
   * @param {Song} song
   * @param {(change: Change) => void} changed
   */
  constructor(library, song, changed) {
    this.#library = library;
    this.#song = song;
    this.#base = song.text;
    this.#changed = changed;
  }

  get song() {
    return this.#song;
  }

  /** A song with no text is not in the library. */
  get isBlank() {
    return this.#song.text.trim() === "";
  }

  /**
   * @param {string} text
   * @param {{ isOverAll: boolean, isUndo: boolean }} how Whether it was typed over most of the old text, or undone.
   */
  async type(text, { isOverAll, isUndo }) {
    const old = this.#song;
    const isSameAs = (/** @type {Song} */ song) => text === song.text.replace(/\r\n?/g, "\n");
    if (isSameAs(old)) return;
    if (isUndo && this.#before && isSameAs(this.#before)) return this.#goBack(this.#before);
    if (isUndo && text.trim() === "" && !this.isBlank) return this.#goBack(newSong({ text }));
    if (!this.isBlank && (isOverAll || text.trim() === "")) return this.#replace(text);
    if (old.isBuiltIn) {
      this.#before = old;
      this.#become(newSong({ ...old, text }));
    }
    this.#song = { ...this.#song, text };
    this.#changed({ kind: "typed" });
    await this.#writeText();
  }

  /** @param {Partial<Settings>} settings */
  async choose(settings) {
    const writing = this.#write((song) => ({ ...song, settings: { ...song.settings, ...settings } }));
    const isOnlySpeed = Object.keys(settings).join() === "speed";
    if (!isOnlySpeed) this.#changed({ kind: "changed", isAnotherPiece: "tune" in settings || "part" in settings });
    await writing;
  }

  /** @param {Partial<Pick<Song, "title" | "goodText" | "used">>} facts What was learnt of the song. */
  async note(facts) {
    const isNews = Object.entries(facts).some(([name, value]) => Object(this.#song)[name] !== value);
    if (isNews) await this.#write((song) => ({ ...song, ...facts }));
  }

  /**
   * Takes another reading of the song's file. If the text has been edited, that stays as a song of its own.
   * @param {{ text: string, source: Source, file: ArrayBuffer, isEdited: boolean }} reading
   */
  async reread({ text, source, file, isEdited }) {
    const old = this.#song;
    if (isEdited) {
      this.#become(newSong({ text, source, settings: old.settings }));
      this.#changed({ kind: "replaced", kept: old });
      await this.#library.add(this.#song, file);
      return;
    }
    const writing = this.#write((song) => ({ ...song, source, goodText: "" }));
    this.#song = { ...this.#song, text };
    this.#changed({ kind: "changed", isAnotherPiece: true });
    await Promise.all([writing, this.#writeText()]);
  }

  /** Takes in what another tab or another part of this page has done to the song. */
  async refresh() {
    const changes = this.#changes;
    const old = this.#song;
    const stored = await this.#library.get(old.id);
    if (!stored || changes !== this.#changes) return;
    const song = old.isBuiltIn ? { ...old, settings: stored.settings } : stored;
    this.#song = song;
    this.#base = song.text;
    const isAnotherPiece = song.settings.tune !== old.settings.tune || song.settings.part !== old.settings.part;
    const isSame = song.text === old.text && JSON.stringify(song.settings) === JSON.stringify(old.settings);
    if (song.deleted && !old.deleted) this.#changed({ kind: "deleted" });
    else if (!isSame) this.#changed({ kind: "changed", isAnotherPiece });
    else if (song.name !== old.name) this.#changed({ kind: "renamed" });
  }

  /** @param {Song} song */
  #become(song) {
    this.#changes++;
    this.#song = song;
    this.#base = song.text;
  }

  /** @param {string} text */
  async #replace(text) {
    const old = this.#song;
    const isKept = isWorthKeeping(old);
    if (isKept) this.#before = old;
    this.#become(newSong({ text }));
    this.#changed({ kind: "replaced", kept: isKept && !old.isBuiltIn ? old : null });
    await Promise.all([this.#writeText(), isKept || this.#library.erase(old.id)]);
  }

  /** @param {Song} before */
  async #goBack(before) {
    const undone = this.#song;
    if (before === this.#before) this.#before = null;
    this.#become(before);
    this.#changed({ kind: "replaced", kept: null });
    await (isWorthKeeping(undone)
      ? this.#library.set(undone.id, { deleted: Date.now() })
      : this.#library.erase(undone.id));
  }

  /** @param {(song: Song) => Song} change */
  async #write(change) {
    this.#changes++;
    const song = change(this.#song);
    this.#song = song;
    if (this.isBlank) return;
    const whole = song.isBuiltIn ? { ...song, title: "", text: "" } : song;
    await this.#library.change(song.id, (stored) => (stored ? change(stored) : whole));
  }

  async #writeText() {
    this.#changes++;
    const song = this.#song;
    const base = this.#base;
    if (this.isBlank) return;
    this.#base = song.text;
    let isClash = false;
    await this.#library.change(song.id, (stored) => {
      isClash = stored !== undefined && stored.text !== base && stored.text !== song.text;
      return isClash ? stored : { ...(stored ?? song), text: song.text, deleted: 0 };
    });
    if (!isClash) return;
    // Another tab has written a text that this one never saw, so each keeps its own.
    const isStillOpen = this.#song.id === song.id;
    const copy = newSong({ ...(isStillOpen ? this.#song : song), source: null });
    if (isStillOpen) {
      this.#become(copy);
      this.#changed({ kind: "clashed" });
    }
    await (isStillOpen ? this.#library.add(copy) : this.#library.addOnce(copy));
  }
}
