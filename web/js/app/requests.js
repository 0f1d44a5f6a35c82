/** What the engine is told of a song and of the user's harmonica. */

import { language } from "../words/words.js";

/** @import { SongRequest } from "../engine/shapes.js" */
/** @import { Song } from "../library/song.js" */
/** @import { App } from "./app.js" */

/**
 * @param {App} app
 * @returns {SongRequest} With no song.
 */
export function ownHarmonica({ preferences }) {
  const { harp, key } = preferences.values;
  return { text: "", harp, key, lang: language() };
}

/**
 * @param {App} app
 * @param {Song} song
 * @returns {SongRequest}
 */
export function requestFor({ preferences, start }, { text, run, settings }) {
  const { fit, usualFit, notation, dash, repeats, tune, part } = settings;
  const usual = preferences.values;
  return {
    ...{ text, fit, usualFit, notation, dash, repeats, tune, part },
    harp: settings.harp || usual.harp,
    key: settings.key || usual.key,
    allow: settings.allow || usual.allow,
    named: run !== "" && run === start.run,
    lang: language(),
  };
}
