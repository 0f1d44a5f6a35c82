/** The user's own songs. Starting another puts the last one on the shelf, so that nothing typed is lost. */
import { saved } from "./store.js";

const MOST_SONGS = 20;
/** Characters in all, which leaves the browser room to store the song at hand. */
const MOST_TEXT = 1_000_000;

/** The latest first. Storage may hold anything, so what is no song is passed over. */
export const shelved = () => (Array.isArray(saved.shelf) ? saved.shelf.filter((song) => typeof song?.text === "string") : []);

/**
 * The changes that make `text` the user's song.
 * @param {string} text
 */
export function adopt(text) {
  let size = 0;
  const shelf = [{ title: saved.ownTitle, text: saved.own }, ...shelved()]
    .filter((song) => song.text.trim() && song.text !== text)
    .filter((song, index) => index < MOST_SONGS && (size += song.text.length) <= MOST_TEXT);
  return { text, own: text, shelf };
}
