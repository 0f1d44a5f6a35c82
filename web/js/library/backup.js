/** The whole library as one file of JSON. Restoring only ever adds. */

import { say } from "../words/words.js";
import { fromBase64, toBase64 } from "./base64.js";
import { NEW_PREFERENCES } from "./preferences.js";
import { knownFields, newSong, toSong } from "./song.js";

/** @import { Entry, Library } from "./library.js" */
/** @import { Preferences } from "./preferences.js" */
/** @import { Progress } from "./progress.js" */

const FORMAT = "reedout-backup";
const VERSION = 1;
/** The preferences that mean the same on another device. */
const PORTABLE = /** @type {const} */ ([
  "lang",
  "harp",
  "key",
  "allow",
  "mode",
  "countIn",
  "metronome",
  "fading",
  "rising",
  "lesson",
]);

/** @typedef {{ library: Library, preferences: Preferences, progress: Progress }} Kept */

/** @param {Kept} kept */
export async function writeBackup({ library, preferences, progress }) {
  await progress.load();
  const chosen = JSON.stringify(preferences.values, [...PORTABLE]);
  // In pieces, because a large library would not fit in one string.
  const pieces = [`{"format":"${FORMAT}","version":${VERSION},"preferences":${chosen},"songs":[`];
  for (const [index, song] of (await library.all()).entries()) {
    const file = song.source ? await library.file(song.id) : undefined;
    pieces.push(index === 0 ? "\n" : ",\n", JSON.stringify({ ...song, file: file && toBase64(file) }));
  }
  return new Blob([...pieces, `\n],"progress":${JSON.stringify(progress.values)}}\n`], { type: "application/json" });
}

/**
 * Whether a file starts as a backup does, whatever it is called by now.
 * @param {Blob} file
 */
export async function isBackup(file) {
  const ROOM_FOR_SPACES = 100;
  return (await file.slice(0, ROOM_FOR_SPACES).text()).includes(`"${FORMAT}"`);
}

/**
 * @param {Blob} file
 * @returns {Promise<{ entries: Entry[], preferences: unknown, progress: unknown }>}
 */
async function read(file) {
  if (!(await isBackup(file))) throw new Error(say("notABackup"));
  try {
    const { version, songs, preferences, progress } = JSON.parse(await file.text());
    if (version <= VERSION) {
      /** @param {{ file?: string }} fields */
      const entry = ({ file, ...song }) => ({ song: toSong(song), file: file ? fromBase64(file) : undefined });
      return { entries: songs.map(entry), preferences, progress };
    }
  } catch (cause) {
    throw new Error(say("damagedBackup"), { cause });
  }
  throw new Error(say("laterBackup"));
}

/**
 * A song that has been edited since the backup is kept in both forms.
 * @param {Blob} file
 * @param {Kept} kept
 * @returns {Promise<{ added: number, present: number }>} How many of the user's own songs were which.
 */
export async function restoreBackup(file, { library, preferences, progress }) {
  const backup = await read(file);
  const here = await library.all();
  const byId = new Map(here.map((song) => [song.id, song]));
  const byText = new Map(here.map((song) => [song.text, song]));
  const count = { added: 0, present: 0 };
  const writes = [];
  /** @type {Map<string, string>} */
  const ids = new Map();
  for (const { song, file } of backup.entries) {
    if (song.isBuiltIn) {
      if (song.id) writes.push(library.add(song));
      continue;
    }
    const namesake = byId.get(song.id);
    const needsNewId = song.id === "" || (namesake !== undefined && namesake.text !== song.text);
    const same = needsNewId ? byText.get(song.text) : namesake;
    const isRescued = Boolean(same?.deleted) && !song.deleted;
    if (same) ids.set(song.id, same.id);
    if (!same) {
      const added = needsNewId ? { ...newSong(song), deleted: song.deleted } : song;
      byId.set(added.id, added);
      ids.set(song.id, added.id);
      writes.push(library.add(added, file));
    } else if (isRescued) {
      writes.push(library.set(same.id, { deleted: 0 }));
    }
    if (!song.deleted) count[!same || isRescued ? "added" : "present"]++;
  }
  await Promise.all([...writes, progress.merge(backup.progress, ids)]);
  const theirs = knownFields(NEW_PREFERENCES, backup.preferences);
  const unchosen = PORTABLE.filter((name) => preferences.values[name] === NEW_PREFERENCES[name]);
  await preferences.set(Object.fromEntries(unchosen.map((name) => [name, theirs[name]])));
  return count;
}
