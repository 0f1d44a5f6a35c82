/** Gives the engine the Chinese glyphs that it lacks. The font comes in a hundred small files, each a range of them. */

/** @import { Host } from "./engine.js" */

/** @typedef {{ file: string, characters: string }} Range */

const FOLDER = new URL("../fonts/", import.meta.url);
/** The service worker has this cache too. It outlasts an update, so that a song keeps its glyphs with no network. */
const CACHE = "reedout-fonts";
/** Milliseconds that a sheet waits for glyphs. After that it is drawn with boxes, and again when they have come. */
const SHEET_PATIENCE = 1500;
/** A PDF cannot be drawn again. */
const PDF_PATIENCE = 30_000;

/** @param {URL} url */
async function fetchToKeep(url) {
  // On a first visit there is no service worker yet to keep it, and over plain HTTP there is no cache at all.
  const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(url);
  if (kept) return kept;
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  await cache?.put(url, response.clone()).catch(() => {});
  return response;
}

export class Glyphs {
  #host;
  #arrived;
  /** @type {Range[] | undefined} */
  #ranges;
  /** @type {Set<string>} The engine names each character only once. */
  #wanted = new Set();
  /** @type {Promise<boolean> | null} */
  #fetching = null;
  /** Whether a sheet has waited for the present fetch in vain. Typing must not wait for it at each key. */
  #isLate = false;

  /**
   * @param {Host} host
   * @param {() => void} arrived Called when glyphs have come after the sheet that needed them.
   */
  constructor(host, arrived) {
    this.#host = host;
    this.#arrived = arrived;
  }

  /**
   * @template T
   * @param {() => T} draw
   */
  async drawWith(draw) {
    const drawn = draw();
    const fetching = this.#fetchWanted();
    if (!fetching || this.#isLate) return drawn;
    const isInTime = await Promise.race([fetching.then(() => true), pause(SHEET_PATIENCE)]);
    this.#isLate = !isInTime;
    return isInTime && (await fetching) ? draw() : drawn;
  }

  /**
   * @template T
   * @param {() => T} print
   */
  async printWith(print) {
    const printed = print();
    const fetching = this.#fetchWanted();
    return fetching && (await Promise.race([fetching, pause(PDF_PATIENCE)])) ? print() : printed;
  }

  /** @returns {Promise<boolean> | null} Whether any have come, or nothing if none is wanted. */
  #fetchWanted() {
    for (const character of this.#host.missing()) this.#wanted.add(character);
    if (this.#wanted.size === 0) return null;
    this.#fetching ??= this.#fetchAll().then((haveCome) => {
      this.#fetching = null;
      if (!haveCome) return false;
      if (this.#isLate) this.#arrived();
      this.#isLate = false;
      return true;
    });
    return this.#fetching;
  }

  /** What cannot be fetched stays wanted, and the next sheet tries again. */
  async #fetchAll() {
    this.#ranges ??= await fetch(new URL("ranges.json", FOLDER))
      .then((response) => response.json())
      .catch(() => undefined);
    if (!this.#ranges) return false;
    /** @type {Set<Range>} */
    const tried = new Set();
    let haveCome = false;
    for (let needed = this.#needed(tried); needed.length > 0; needed = this.#needed(tried)) {
      for (const range of needed) tried.add(range);
      const added = await Promise.all(needed.map((range) => this.#add(range)));
      haveCome ||= added.includes(true);
    }
    return haveCome;
  }

  /** @param {Set<Range>} tried */
  #needed(tried) {
    /** @type {Set<Range>} */
    const needed = new Set();
    for (const character of this.#wanted) {
      const range = this.#ranges?.find(({ characters }) => characters.includes(character));
      if (!range) this.#wanted.delete(character);
      else if (!tried.has(range)) needed.add(range);
    }
    return [...needed];
  }

  /** @param {Range} range */
  async #add(range) {
    try {
      const response = await fetchToKeep(new URL(range.file, FOLDER));
      this.#host.addFont(new Uint8Array(await response.arrayBuffer()));
    } catch {
      return false;
    }
    this.#ranges = this.#ranges?.filter((other) => other !== range);
    for (const character of range.characters) this.#wanted.delete(character);
    return true;
  }
}

/**
 * @param {number} milliseconds
 * @returns {Promise<false>}
 */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds, false));
