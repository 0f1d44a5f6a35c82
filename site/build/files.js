/** Reading and writing whole folders. */

import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

/**
 * The files under a folder, in order, as a browser would name them from there.
 * @param {string} folder
 */
export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, "/"))
    .sort();
}

/**
 * @param {string} path
 * @param {string | Uint8Array} content
 */
export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/**
 * @param {string} text
 * @param {string} old
 * @param {string} replacement
 */
export function replaceOnce(text, old, replacement) {
  const pieces = text.split(old);
  if (pieces.length !== 2) throw new Error(`${old} was expected once, and is there ${pieces.length - 1} times`);
  return pieces.join(replacement);
}
