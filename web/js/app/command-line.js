/** Applies what `reedout practice` was started with. That is done once for each run, and not again on a reload. */

import { builtInSong, firstTune } from "../library/built-in.js";
import { newSong, toStore } from "../library/song.js";
import { songAddress } from "./app.js";
import { isPicture, songInPictures } from "./scanning.js";

/** @import { Settings } from "../library/song.js" */
/** @import { App } from "./app.js" */

/**
 * @template {object} T
 * @param {T} fields
 * @returns {{ [K in keyof T]?: NonNullable<T[K]> }}
 */
const given = (fields) => Object(Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)));

/**
 * @param {App} app
 * @param {string} text
 * @returns {Promise<string>} The song's id.
 */
async function addNamedSong(app, text) {
  const { engine, start, library } = app;
  const { asked, file, run } = start;
  const source = { name: file?.name ?? "", encoding: file?.encoding ?? "", part: file?.part ?? 0 };
  const bytes = await engine.startingFile();
  const opening = engine.open(bytes, { ...source, lang: "en", locale: navigator.language });
  const opened = await opening.catch(() => null);
  const needsScan = await opening.then(() => false, isPicture);
  // The program has read the picture already, so a scan that fails or is given up still leaves its text.
  const scanned = needsScan && (await songInPictures(app, [new File([bytes], source.name)]).catch(() => null));
  const entry = scanned || {
    song: newSong({ text, source: needsScan ? null : source }),
    file: needsScan ? undefined : await bytes.arrayBuffer(),
  };
  const id = await library.addOnce(entry.song, entry.file);
  const { tune, harp, key, allow, fit } = asked;
  // A file that was turned into text has had its part picked already.
  const part = opened?.choice ? null : (file?.part ?? null);
  const settings = given({
    tune,
    harp,
    key,
    allow,
    fit,
    part,
    notation: file?.notation ?? null,
    dash: file?.dash ?? null,
  });
  await library.change(id, (song) => song && { ...song, run, settings: { ...song.settings, ...settings } });
  return id;
}

/**
 * With no song named, the harmonica is the user's own, and the song at hand follows it.
 * @param {App} app
 */
async function applyToLastSong({ start, library, preferences }) {
  const { harp, key, allow, fit } = start.asked;
  const harmonica = given({ harp, key, allow });
  await preferences.set(harmonica);
  /** @type {Partial<Settings>} */
  const settings = { ...Object.fromEntries(Object.keys(harmonica).map((name) => [name, ""])), ...given({ fit }) };
  if (Object.keys(settings).length === 0) return;
  const id = preferences.values.song || firstTune(start.tunes);
  const tune = start.tunes.find((tune) => tune.id === id);
  await library.change(id, (stored) => {
    const song = stored ?? (tune && toStore(builtInSong(tune)));
    return song && { ...song, settings: { ...song.settings, ...settings } };
  });
}

/** @param {App} app */
export async function applyCommandLine(app) {
  const { start, preferences, router } = app;
  if (!start.run || preferences.values.run === start.run) return;
  if (start.asked.text === null) await applyToLastSong(app);
  else router.rename(songAddress(await addNamedSong(app, start.asked.text)));
  await preferences.set({ run: start.run, ...given({ lang: start.asked.lang }) });
}
