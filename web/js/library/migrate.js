/** Moves over what version 1 of the page kept in localStorage. The old entry stays as it is. */

import { NEW_PREFERENCES } from "./preferences.js";
import { NEW_SETTINGS, knownFields, toSettings, toSong } from "./song.js";

/** @import { Tune } from "../engine/shapes.js" */
/** @import { Library } from "./library.js" */
/** @import { Preferences } from "./preferences.js" */
/** @import { Song } from "./song.js" */

export const OLD_KEY = "reedout";

/**
 * The 64-bit FNV-1a hash. Two tabs that move the same song at once then give it the same id.
 * @param {string} text
 */
function digest(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16);
}

/**
 * @param {unknown} old
 * @param {Tune[]} tunes
 * @returns {Song[]} The one that was open comes first.
 */
function songsIn(old, tunes) {
  const { text, own, ownTitle } = knownFields({ text: "", own: "", ownTitle: "" }, old);
  const { shelf } = Object(old);
  const shelved = (Array.isArray(shelf) ? shelf : []).map((song) => knownFields({ title: "", text: "" }, song));
  const entries = [{ text, title: text === own ? ownTitle : "" }, { text: own, title: ownTitle }, ...shelved];

  // Version 1 had one fit and speed for all songs, and knew how to read only the open one. The harmonica becomes a
  // preference. No song had the easy fit unless it was chosen, and each keeps the holes that it had.
  const ofOpenSong = { ...toSettings(old), harp: "", key: "", allow: "", usualFit: "" };
  const ofOthers = { ...NEW_SETTINGS, fit: ofOpenSong.fit, speed: ofOpenSong.speed, usualFit: "" };
  const now = Date.now();
  /** @type {Map<string, Song>} */
  const songs = new Map();
  for (const [index, entry] of entries.entries()) {
    if (!entry.text.trim() || songs.has(entry.text)) continue;
    const tune = index === 0 ? tunes.find((tune) => tune.text === entry.text) : undefined;
    const what = tune ? { id: tune.id, isBuiltIn: true } : { id: digest(entry.text), ...entry };
    songs.set(entry.text, toSong({ ...what, settings: index === 0 ? ofOpenSong : ofOthers, used: now - index }));
  }
  return [...songs.values()];
}

/**
 * @param {string} json The old entry.
 * @param {{ library: Library, preferences: Preferences, tunes: Tune[] }} into
 * @throws {SyntaxError} If the entry is damaged.
 */
export async function migrate(json, { library, preferences, tunes }) {
  const moved = digest(json);
  // An old page that is still open may write again, and then its new songs are moved too.
  if (preferences.values.moved === moved) return;
  const old = JSON.parse(json);
  const songs = songsIn(old, tunes);
  const kept = await Promise.all(songs.map((song) => library.add(song)));
  const { lang, harp, key, allow, mode, countIn, metronome, editing, run } = knownFields(NEW_PREFERENCES, old);
  const chosen = { lang, harp, key, allow, mode, countIn, metronome, editing, run, song: songs[0]?.id ?? "" };
  const isFirstTime = preferences.values.moved === "";
  await preferences.set({ ...(isFirstTime ? chosen : {}), ...(kept.every(Boolean) ? { moved } : {}) });
}
