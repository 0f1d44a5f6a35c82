// A library with no browser behind it.

import { Library } from "../../web/js/library/library.js";
import { Preferences } from "../../web/js/library/preferences.js";
import { Progress } from "../../web/js/library/progress.js";
import { Store } from "../../web/js/library/store.js";

/** While `failure` names an error, every write fails with it. */
class MemoryDatabase {
  tables = { songs: new Map(), files: new Map(), preferences: new Map() };
  failure = "";

  async get(table, key) {
    return structuredClone(this.tables[table].get(key));
  }

  async all(table) {
    return structuredClone([...this.tables[table].values()]);
  }

  async change(table, key, change) {
    const value = change(structuredClone(this.tables[table].get(key)));
    if (this.failure) throw new DOMException("", this.failure);
    if (value === undefined) this.tables[table].delete(key);
    else this.tables[table].set(key, structuredClone(value));
  }
}

/** One tab. Tabs that share a database hear nothing of each other, like those that a phone has put to sleep. */
export function tab(database = new MemoryDatabase()) {
  const troubles = [];
  const store = new Store(database, (trouble) => troubles.push(trouble));
  const kept = { library: new Library(store), preferences: new Preferences(store), progress: new Progress(store) };
  return { database, store, troubles, ...kept };
}

export const textsIn = async (library) =>
  (await library.all())
    .filter((song) => !song.deleted && !song.isBuiltIn)
    .map((song) => song.text)
    .sort();

/** Whole numbers below a bound, from a seed. */
export function seeded(seed) {
  return (bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}
