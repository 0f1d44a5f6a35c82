/**
 * The song that is open. It writes each change through to the library, and goes on as another song whenever writing
 * would destroy one.
 */

import { newSong, readingOf, toStore } from "./song.js";

/** @import { Library } from "./library.js" */
/** @import { Scan, Settings, Song, Source } from "./song.js" */

/**
 * @typedef {{ kind: "typed" }
 *   | { kind: "changed", isAnotherPiece: boolean }
 *   | { kind: "noted" }
 *   | { kind: "replaced", kept: Song | null }
 *   | { kind: "clashed" }
 *   | { kind: "deleted" | "restored" }} Change
 */

/**
 * @typedef {object} Typing How a text came about.
 * @property {"all" | "most" | "little"} over How much of the old text it was typed over.
 * @property {boolean} isAtOnce Whether it was pasted, undone or redone.
 */

/** Removing this share of a text, or more, and then typing starts another song. */
export const MOST = 3 / 4;
/** A text with fewer characters than this, spaces aside, is a false start and not worth keeping. */
const FEWEST_WORTH_KEEPING = 4;
/** The same for a text that has just been typed and is then deleted key by key, which is how a slip is mended. */
const FEWEST_WORTH_UNDELETING = 16;

/** @param {string} text */
const sizeOf = (text) => text.replace(/\s/g, "").length;

/** @param {Song} song */
const isWorthKeeping = ({ text, source }) => source !== null || sizeOf(text) >= FEWEST_WORTH_KEEPING;

export class Draft {
  #library;
  #changed;
  #song;
  /** The text that the library has, as far as this tab knows. */
  #base;
  /** @type {Map<string, Song>} The songs that were typed over, by id. Undoing, or pasting one again, goes back to it. */
  #left = new Map();
  /** The text as it was before the latest run of deletions, if it was worth keeping then. */
  #undeleted = "";
  /** The id of the built-in song that this one is an edit of. */
  #original = "";
  /** @type {{ song: Song } | null} The text that waits its turn to be written, which later keys may still replace. */
  #waiting = null;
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
    this.#undeleted = song.text;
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
   * @param {Typing} how
   */
  async type(text, { over, isAtOnce }) {
    const old = this.#song;
    const isSameAs = (/** @type {Song} */ song) => text === song.text.replace(/\r\n?/g, "\n");
    if (isSameAs(old)) return;
    const earlier = isAtOnce ? [...this.#left.values()].findLast(isSameAs) : undefined;
    if (earlier) return this.#leaveFor(earlier);
    const isDeletion = text.length < old.text.length && over === "little";
    if (!this.isBlank) {
      if (over === "all" || text.trim() === "") return this.#leaveFor(newSong({ text }));
      // With its heading left, it may well be the same piece, so it is played in the same way.
      if (over === "most" || (this.#isMostlyDeleted() && !isDeletion)) {
        return this.#leaveFor(newSong({ text, settings: old.settings }));
      }
    }
    if (old.isBuiltIn) {
      this.#left.set(old.id, old);
      this.#become(newSong({ ...old, text }));
      this.#original = old.id;
      this.#undeleted = old.text;
    }
    if (!isDeletion) this.#undeleted = sizeOf(text) >= FEWEST_WORTH_UNDELETING ? text : "";
    this.#song = { ...this.#song, text };
    this.#changed({ kind: "typed" });
    await this.#writeText();
  }

  /** Takes the song out of the bin, even if another tab has emptied that. */
  async putBack() {
    await this.#write((song) => ({ ...song, deleted: 0 }));
  }

  /** @param {Partial<Settings>} settings */
  async choose(settings) {
    const writing = this.#write((song) => ({ ...song, settings: { ...song.settings, ...settings } }));
    const isOnlySpeed = Object.keys(settings).join() === "speed";
    const isAnotherPiece = "tune" in settings || "part" in settings;
    this.#changed(isOnlySpeed ? { kind: "noted" } : { kind: "changed", isAnotherPiece });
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
    this.#undeleted = text;
    this.#changed({ kind: "changed", isAnotherPiece: true });
    await Promise.all([writing, this.#writeText()]);
  }

  /**
   * Changes a scanned song's text and layout in one write, since each is no use without the other.
   * @param {string} text
   * @param {Scan} scan
   */
  async rescan(text, scan) {
    this.#base = text;
    this.#undeleted = text;
    const writing = this.#write((song) => ({ ...song, text, scan }));
    this.#changed({ kind: "changed", isAnotherPiece: false });
    await writing;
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
    if (song.text !== old.text) this.#undeleted = song.text;
    const isAnotherPiece = song.settings.tune !== old.settings.tune || song.settings.part !== old.settings.part;
    // The speed is taken up at the next round, and is no reason to stop this one.
    const isRescanned = JSON.stringify(song.scan) !== JSON.stringify(old.scan);
    const isReadAnew = song.text !== old.text || isRescanned || readingOf(song.settings) !== readingOf(old.settings);
    if (Boolean(song.deleted) !== Boolean(old.deleted)) this.#changed({ kind: song.deleted ? "deleted" : "restored" });
    if (isReadAnew) this.#changed({ kind: "changed", isAnotherPiece });
    else if (song.name !== old.name || song.settings.speed !== old.settings.speed) this.#changed({ kind: "noted" });
  }

  #isMostlyDeleted() {
    return this.#song.text.length <= (1 - MOST) * this.#undeleted.length;
  }

  /** @param {Song} song */
  #become(song) {
    this.#changes++;
    this.#song = song;
    this.#base = song.text;
    this.#undeleted = song.text;
    this.#original = "";
    this.#waiting = null;
  }

  /**
   * Goes on as another song. This one stays in the library, as it was before its text was deleted.
   * @param {Song} next
   */
  async #leaveFor(next) {
    const { text: remains } = this.#song;
    const isMostlyDeleted = this.#isMostlyDeleted();
    const old = isMostlyDeleted ? { ...this.#song, text: this.#undeleted, goodText: "" } : this.#song;
    const original = this.#left.get(this.#original);
    const isOnlyBuiltIn = original !== undefined && (original.id === next.id || original.text === old.text);
    const isKept = !this.isBlank && isWorthKeeping(old) && !isOnlyBuiltIn;
    const isKnown = this.#left.delete(next.id);
    if (isKept) this.#left.set(old.id, old);
    this.#become(next);
    this.#changed({ kind: "replaced", kept: isKept && !old.isBuiltIn && !isKnown ? old : null });

    /** @param {Song | undefined} stored */
    const undelete = (stored) =>
      stored?.text === remains ? { ...stored, text: old.text, title: "", goodText: "" } : stored;
    /** @type {Promise<unknown>[]} */
    const writes = next.isBuiltIn ? [] : [this.#writeText()];
    if (!isKept) writes.push(this.#library.erase(old.id));
    else if (isMostlyDeleted) writes.push(this.#library.change(old.id, undelete));
    await Promise.all(writes);
  }

  /** @param {(song: Song) => Song} change */
  async #write(change) {
    this.#changes++;
    const song = change(this.#song);
    this.#song = song;
    if (this.isBlank) return;
    await this.#library.change(song.id, (stored) => (stored ? change(stored) : toStore(song)));
  }

  async #writeText() {
    this.#changes++;
    const base = this.#base;
    if (this.isBlank) return;
    this.#base = this.#song.text;
    if (this.#waiting) return void (this.#waiting.song = this.#song);
    const waiting = { song: this.#song };
    const { id } = waiting.song;
    this.#waiting = waiting;
    let isClash = false;
    await this.#library.change(id, (stored) => {
      if (this.#waiting === waiting) this.#waiting = null;
      const { song } = waiting;
      isClash = stored !== undefined && stored.text !== base && stored.text !== song.text;
      return isClash ? stored : { ...(stored ?? song), text: song.text, deleted: 0 };
    });
    if (!isClash) return;
    // Another tab has written a text that this one never saw, so each keeps its own.
    const isStillOpen = this.#song.id === id;
    const copy = newSong(isStillOpen ? this.#song : waiting.song);
    if (!isStillOpen) return void (await this.#library.addOnce(copy, await this.#library.file(id)));
    this.#become(copy);
    this.#changed({ kind: "clashed" });
    await Promise.all([this.#library.add(copy), this.#library.file(id).then((file) => this.#library.add(copy, file))]);
  }
}
