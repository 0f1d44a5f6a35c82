/** What every screen is given. */

/**
 * @typedef {object} App
 * @property {import("../engine/engine.js").Engine} engine
 * @property {import("../engine/shapes.js").Start} start
 * @property {boolean} isLocal Whether the local program serves the page.
 * @property {import("../library/store.js").Store} store
 * @property {import("../library/library.js").Library} library
 * @property {import("../library/preferences.js").Preferences} preferences
 * @property {import("../library/progress.js").Progress} progress
 * @property {import("./notices.js").Notices} notices
 * @property {import("./router.js").Router} router
 */

/** @param {string} id */
export const songAddress = (id) => `#/song/${encodeURIComponent(id)}`;

/** @param {string} id */
export const lessonAddress = (id) => `#/lesson/${encodeURIComponent(id)}`;

export const NEW_SONG_ADDRESS = songAddress("new");

/** @param {string} name */
export function setTitle(name) {
  const title = name ? `${name} · reedout` : "reedout";
  if (document.title !== title) document.title = title;
}
