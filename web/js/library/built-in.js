/** The engine's own songs, as songs of the library. */

import { language } from "../words/words.js";
import { toSong } from "./song.js";

/** @import { Tune } from "../engine/shapes.js" */
/** @import { Song } from "./song.js" */

/**
 * @param {Tune} tune
 * @param {Song} [stored] It has the settings that the user chose for the tune.
 */
export function builtInSong(tune, stored) {
  const { title, text } = tune[language()];
  return toSong({ ...stored, id: tune.id, isBuiltIn: true, title, text });
}

/**
 * The song for someone who has not opened one yet.
 * @param {Tune[]} tunes
 */
export const firstTune = (tunes) => tunes[language() === "zh" ? 1 : 0]?.id ?? "";
