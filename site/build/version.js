/** Gives the site its version, and the service worker the list of what to keep. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn, replaceOnce, write } from "./files.js";

/** @param {string | Buffer} content */
const hashOf = (content) => createHash("sha256").update(content).digest("base64");

/**
 * @param {string} site It has all but its `index.html` and its service worker.
 * @param {{ html: string, fonts: string[] }} parts The page, and the fonts to fetch ahead of need.
 */
export function writeVersion(site, { html, fonts }) {
  const script = readFileSync("site/offline/service-worker.js", "utf8");
  const kept = filesIn(site).filter((path) => !path.endsWith(".woff2") || fonts.includes(path));
  const hashes = Object.fromEntries(kept.map((path) => [path, `sha256-${hashOf(readFileSync(join(site, path)))}`]));
  const version = hashOf(JSON.stringify([hashes, html, script]))
    .replace(/\W/g, "")
    .slice(0, 12);
  write(
    join(site, "index.html"),
    replaceOnce(html, "<title>", `<meta name="version" content="${version}" />\n    <title>`),
  );
  const list = JSON.stringify({ version, files: { "./": "", ...hashes } });
  write(join(site, "service-worker.js"), replaceOnce(script, '"{{site}}"', JSON.stringify(list)));
}
