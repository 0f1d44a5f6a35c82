/** What a phone needs to put the site on its home screen: a manifest, and the icon as PNG. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Resvg, initWasm } from "@resvg/resvg-wasm";
import { replaceOnce, write } from "./files.js";

/** Pixels. Android asks for these two, and an iPhone for the third. */
const SIZES = [192, 512];
const APPLE_SIZE = 180;
const DARK = "#101012";

export const MANIFEST_TAGS = [
  '<link rel="manifest" href="manifest.webmanifest" />',
  '<link rel="apple-touch-icon" href="icons/apple.png" />',
];

/**
 * @param {string} svg
 * @param {number} size
 * @param {string} [background]
 */
const png = (svg, size, background) =>
  new Resvg(svg, { fitTo: { mode: "width", value: size }, ...(background && { background }) }).render().asPng();

/** @param {string} site */
export async function writeManifest(site) {
  await initWasm(readFileSync("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
  const svg = readFileSync("web/icon.svg", "utf8");
  // A phone cuts these to a shape of its own, so they get a margin.
  const padded = replaceOnce(svg, 'viewBox="0 0 32 32"', 'viewBox="-4 -4 40 40"');
  write(join(site, "icons/apple.png"), png(padded, APPLE_SIZE, DARK));
  const icons = SIZES.flatMap((size) =>
    ["any", "maskable"].map((purpose) => {
      const src = `icons/${purpose}-${size}.png`;
      write(join(site, src), purpose === "any" ? png(svg, size) : png(padded, size, DARK));
      return { src, sizes: `${size}x${size}`, type: "image/png", purpose };
    }),
  );
  const manifest = {
    name: "reedout 口琴",
    short_name: "reedout",
    description: "口琴简谱：每个音吹哪个孔，吹还是吸。Blow, draw and hole for every note of a song.",
    start_url: "./",
    scope: "./",
    display: "standalone",
    background_color: DARK,
    theme_color: DARK,
    icons,
  };
  write(join(site, "manifest.webmanifest"), JSON.stringify(manifest, null, 2));
}
