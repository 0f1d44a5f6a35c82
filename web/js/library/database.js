/** IndexedDB as tables of values by key. */

/** @typedef {"songs" | "files" | "preferences"} Table */

/** @type {Table[]} */
const TABLES = ["songs", "files", "preferences"];
const NAME = "reedout";
/** A later version may add tables. It keeps these, and every field in them. */
const VERSION = 1;

export class Database {
  /** @type {Promise<IDBDatabase> | null} */
  #connection = null;

  /**
   * @param {Table} table
   * @param {string} key
   * @returns {Promise<unknown>}
   */
  async get(table, key) {
    return (await this.#transact(table, "readonly", (store) => store.get(key))).result;
  }

  /**
   * @param {Table} table
   * @returns {Promise<unknown[]>}
   */
  async all(table) {
    return (await this.#transact(table, "readonly", (store) => store.getAll())).result;
  }

  /**
   * Reads and writes in one transaction, so that no other tab can come between.
   * @param {Table} table
   * @param {string} key
   * @param {(stored: unknown) => unknown} change Returns nothing to erase the value.
   */
  async change(table, key, change) {
    await this.#transact(table, "readwrite", (store) => {
      const reading = store.get(key);
      reading.onsuccess = () => {
        const value = change(reading.result);
        if (value === undefined) store.delete(key);
        else if (value !== reading.result) store.put(value, key);
      };
    });
  }

  /**
   * @template T
   * @param {Table} table
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => T} work
   * @returns {Promise<T>} Once the transaction is complete. A full disk shows only then.
   */
  async #transact(table, mode, work) {
    const transaction = (await (this.#connection ??= this.#connect())).transaction(table, mode);
    const made = work(transaction.objectStore(table));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(made);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** @returns {Promise<IDBDatabase>} */
  #connect() {
    const forget = () => (this.#connection = null);
    const connection = new Promise((resolve, reject) => {
      const opening = indexedDB.open(NAME, VERSION);
      opening.onupgradeneeded = () => TABLES.forEach((table) => opening.result.createObjectStore(table));
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        const database = opening.result;
        // A phone closes the connection of a page that sleeps, and a later version needs it closed.
        database.onclose = forget;
        database.onversionchange = () => {
          database.close();
          forget();
        };
        resolve(database);
      };
    });
    connection.catch(forget);
    return connection;
  }
}
