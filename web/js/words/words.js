/** The page's own words, in English and in Chinese. What is about the music comes from the engine. */

import { CHOICE_WORDS } from "./choices.js";
import { LEARN_WORDS } from "./learn.js";
import { LIBRARY_WORDS } from "./library.js";
import { PICTURE_WORDS } from "./picture.js";
import { SONG_WORDS } from "./song.js";
import { TROUBLE_WORDS } from "./trouble.js";
import { WELCOME_WORDS } from "./welcome.js";

const WORDS = {
  ...CHOICE_WORDS,
  ...LEARN_WORDS,
  ...LIBRARY_WORDS,
  ...PICTURE_WORDS,
  ...SONG_WORDS,
  ...TROUBLE_WORDS,
  ...WELCOME_WORDS,
};

/** @type {"en" | "zh"} */
let current = "en";

export const language = () => current;

/** @param {string} tag Any language but Chinese gets English. */
export function setLanguage(tag) {
  current = tag.startsWith("zh") ? "zh" : "en";
}

/**
 * @param {keyof typeof WORDS} name
 * @param {Record<string, string | number>} [values] What stands for each `{name}` in the words.
 */
export function say(name, values = {}) {
  return fillIn(WORDS[name], values);
}

/**
 * @param {{ en: string, zh: string }} words
 * @param {Record<string, string | number>} values
 */
export const fillIn = (words, values) => words[current].replace(/\{(\w+)\}/g, (_, key) => String(values[key]));

/** @param {string} name One that is put together from the engine's answer. */
export function sayIfKnown(name) {
  return Object.hasOwn(WORDS, name) ? say(/** @type {keyof typeof WORDS} */ (name)) : undefined;
}
