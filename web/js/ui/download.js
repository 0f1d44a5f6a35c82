/** Hands the user a file. */

import { make } from "./dom.js";

/** Milliseconds that a browser gets to start saving. */
const GRACE = 60_000;

/**
 * @param {Blob} file
 * @param {string} name The browser replaces what a file's name may not hold.
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), GRACE);
}
