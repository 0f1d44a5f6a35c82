/**
 * The database, with a net under it. What the browser will not keep stays in memory, where the page goes on using it
 * and a backup finds it, and it is written as soon as the browser allows.
 */

/** @import { Database, Table } from "./database.js" */

/** @typedef {"" | "full" | "refused"} Trouble */
/** @typedef {{ table: Table, key: string, value: unknown }} Unsaved */

export class Store {
  #database;
  #onTrouble;
  /** @type {Map<string, Unsaved>} */
  #unsaved = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Pick<Database, "get" | "all" | "change">} database
   * @param {(trouble: Trouble) => void} onTrouble Told of each failure, and when all is saved again.
   */
  constructor(database, onTrouble) {
    this.#database = database;
    this.#onTrouble = onTrouble;
  }

  /** Whether closing the page now would lose something of a song. */
  get isAtRisk() {
    return [...this.#unsaved.values()].some(({ table }) => table !== "preferences");
  }

  /** Resolves when every change so far has been tried. */
  async settled() {
    await this.#queue;
  }

  /**
   * @param {Table} table
   * @param {string} key
   */
  get(table, key) {
    return this.#inTurn(() => this.#read(table, key));
  }

  /** Every song. Each holds its own key, as its id. */
  songs() {
    return this.#inTurn(async () => {
      const stored = await this.#database.all("songs").catch((error) => this.#fail(error));
      const songs = new Map((stored ?? []).map((song) => [Object(song).id, song]));
      for (const { table, key, value } of this.#unsaved.values()) {
        if (table === "songs") songs.set(key, value);
      }
      return [...songs.values()].filter(Boolean);
    });
  }

  /**
   * @param {Table} table
   * @param {string} key
   * @param {(stored: unknown) => unknown} change Returns nothing to erase the value. It may be called twice.
   * @returns {Promise<boolean>} Whether the browser kept it.
   */
  change(table, key, change) {
    return this.#inTurn(() => this.#write(table, key, change));
  }

  /**
   * @param {Table} table
   * @param {string} key
   */
  async #read(table, key) {
    const unsaved = this.#unsaved.get(`${table}/${key}`);
    return unsaved ? unsaved.value : this.#database.get(table, key).catch((error) => this.#fail(error));
  }

  /** @type {Store["change"]} */
  async #write(table, key, change) {
    const place = `${table}/${key}`;
    const unsaved = this.#unsaved.get(place);
    try {
      await this.#database.change(table, key, (stored) => change(unsaved ? unsaved.value : stored));
    } catch (error) {
      this.#unsaved.set(place, { table, key, value: change(await this.#read(table, key)) });
      this.#fail(error);
      return false;
    }
    this.#unsaved.delete(place);
    if (unsaved || this.#unsaved.size > 0) await this.#catchUp();
    return true;
  }

  async #catchUp() {
    for (const [place, { table, key, value }] of this.#unsaved) {
      try {
        await this.#database.change(table, key, () => value);
      } catch {
        return;
      }
      this.#unsaved.delete(place);
    }
    this.#onTrouble("");
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#onTrouble(Object(error).name === "QuotaExceededError" ? "full" : "refused");
    return undefined;
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }
}
