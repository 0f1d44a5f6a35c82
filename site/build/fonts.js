/** Puts Noto Sans SC into the site, in the ranges that its package has cut it into. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { write } from "./files.js";

const PACKAGE = "node_modules/@fontsource/noto-sans-sc";

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(join(PACKAGE, path), "utf8"));

/** @param {string} ranges As CSS has them: `U+4e00-4e03,U+4e07`. */
function charactersIn(ranges) {
  let characters = "";
  for (const range of ranges.split(",")) {
    const [first = 0, last = first] = range
      .trim()
      .slice("U+".length)
      .split("-")
      .map((hex) => parseInt(hex, 16));
    for (let code = first; code <= last; code++) characters += String.fromCodePoint(code);
  }
  return characters;
}

/**
 * @param {string} site
 * @param {string} ownText All that the site says by itself.
 * @returns {string[]} The files with the glyphs for that, which must be there with no network.
 */
export function writeFonts(site, ownText) {
  const { version } = readJson("package.json");
  /** @type {[string, string][]} The numbered ranges. The others are of Latin scripts, which the engine has. */
  const numbered = Object.entries(readJson("unicode.json")).filter(([name]) => name.startsWith("["));
  // The commonest characters are in the last range.
  const ranges = numbered.reverse().map(([name, css]) => {
    const number = name.slice(1, -1);
    const file = `noto-sans-sc-${version}-${number}.woff2`;
    write(join(site, "fonts", file), readFileSync(join(PACKAGE, `files/noto-sans-sc-${number}-400-normal.woff2`)));
    return { file, css, characters: charactersIn(css) };
  });
  const faces = ranges.map(
    ({ file, css }) =>
      `@font-face{font-family:"Noto Sans SC";font-display:swap;src:url(${file});unicode-range:${css}}\n`,
  );
  write(join(site, "fonts/faces.css"), faces.join(""));
  write(join(site, "fonts/ranges.json"), JSON.stringify(ranges, ["file", "characters"]));
  write(join(site, "fonts/LICENSE.txt"), readFileSync(join(PACKAGE, "LICENSE")));

  const own = [...new Set(ownText)];
  const needed = ranges.filter(({ characters }) => own.some((character) => characters.includes(character)));
  return needed.map(({ file }) => `fonts/${file}`);
}
