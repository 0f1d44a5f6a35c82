/** `npm run site` writes the static site to target/site. */

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import typescript from "typescript";
import { buildEngines } from "./engine.js";
import { filesIn, replaceOnce, write } from "./files.js";
import { writeFonts } from "./fonts.js";
import { MANIFEST_TAGS, writeManifest } from "./manifest.js";
import { writeVersion } from "./version.js";

const SITE = "target/site";
const ENGINE = "target/engine";
const SCANNER = "target/scanner";
const DISPLAYS = "target/displays";
/** A static host sends no policy of its own. With this one the browser lets the page call no other host. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob:; " +
  "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'";

/** @param {string} script Its comments hold its types, and are a third of what a phone would download. */
function withoutComments(script) {
  const compilerOptions = { removeComments: true, target: typescript.ScriptTarget.ESNext };
  return typescript.transpileModule(script, { compilerOptions }).outputText;
}

/**
 * @param {string} from
 * @param {string} to
 * @param {RegExp} wanted
 */
function copy(from, to, wanted) {
  const paths = filesIn(from).filter((path) => wanted.test(path));
  for (const path of paths) {
    const content = readFileSync(join(from, path));
    write(join(to, path), path.endsWith(".js") ? withoutComments(String(content)) : content);
  }
  return paths;
}

/** The page's words, the built-in songs and the lessons. */
function ownText() {
  const inFolder = (/** @type {string} */ folder) => filesIn(folder).map((path) => join(folder, path));
  const paths = [
    ...inFolder("web/js"),
    ...inFolder("crates/practice/songs"),
    ...inFolder("crates/practice/course"),
    "crates/practice/src/tunes.rs",
    "web/index.html",
  ];
  return paths.map((path) => readFileSync(path, "utf8")).join("");
}

/** @param {string[]} scripts */
function page(scripts) {
  const tags = [
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
    '<meta name="engine" content="worker" />',
    ...MANIFEST_TAGS,
    '<link rel="stylesheet" href="fonts/faces.css" />',
    // Otherwise each level of imports costs a slow network another round trip.
    ...scripts.map((path) => `<link rel="modulepreload" href="${path}" />`),
  ];
  return replaceOnce(
    readFileSync("web/index.html", "utf8"),
    '<meta name="engine" content="server" />',
    tags.join("\n    "),
  );
}

buildEngines({ "reedout-web": ENGINE, "reedout-web-scan": SCANNER, "reedout-web-displays": DISPLAYS });
rmSync(SITE, { recursive: true, force: true });
const scripts = copy("web", SITE, /\.(js|css|svg)$/).filter((path) => path.startsWith("js/"));
copy(ENGINE, join(SITE, "engine"), /\.(js|wasm)$/);
copy("site/worker", join(SITE, "engine"), /\.js$/);
copy(SCANNER, join(SITE, "scanner"), /\.(js|wasm)$/);
copy("site/tool", join(SITE, "scanner"), /\.js$/);
copy(DISPLAYS, join(SITE, "displays"), /\.(js|wasm)$/);
copy("site/tool", join(SITE, "displays"), /\.js$/);
await writeManifest(SITE);
writeVersion(SITE, { html: page(scripts), fonts: writeFonts(SITE, ownText()) });
console.log(`The site is in ${SITE}.`);
