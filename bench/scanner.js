// How long the static site takes to read a picture, beside the program doing the same work, and what it downloads.
// After `npm run site` and `cargo build --release`: REEDOUT=target/release/reedout node bench/scanner.js PICTURE...

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { withPage } from "../tests/browser/harness.js";
import { startSite } from "../tests/browser/hosts.js";

const RUNS = 5;

/** In the page: the least milliseconds from handing over a file to having its song, with a new Worker each time. */
async function timeScan([engine, base64, runs]) {
  const sides = { ...(await import("./js/engine/server-side.js")), ...(await import("./js/engine/worker-side.js")) };
  const side = engine === "site" ? new sides.WorkerSide() : new sides.ServerSide();
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const watcher = { told() {}, signal: new AbortController().signal };
  const times = [];
  for (let run = 0; run < runs; run++) {
    const began = performance.now();
    await side.scan(JSON.stringify({ lang: "en", earlier: 0, lengths: [bytes.length] }), bytes.slice().buffer, watcher);
    times.push(performance.now() - began);
  }
  return Math.min(...times);
}

const pictures = process.argv.slice(2);
const times = { server: [], site: [] };
const site = await startSite({ gzip: true });
for (const engine of ["server", "site"]) {
  await withPage({ engine, host: engine === "site" ? site : undefined }, async (page) => {
    for (const picture of pictures) {
      times[engine].push(await page.evaluate(timeScan, [engine, readFileSync(picture, "base64"), RUNS]));
    }
  });
}
const sizes = new Map(
  site.served.filter(({ path }) => path.startsWith("scanner/")).map((file) => [file.path, file.size]),
);
console.log(`The scanner: ${([...sizes.values()].reduce((a, b) => a + b) / 1e6).toFixed(2)} MB`);
console.log("| Picture | Program | Site | Times |\n|---|---|---|---|");
pictures.forEach((picture, at) => {
  const figures = [times.server[at], times.site[at]].map((time) => `${time.toFixed(0)} ms`);
  console.log(`| ${basename(picture)} | ${figures.join(" | ")} | ${(times.site[at] / times.server[at]).toFixed(1)} |`);
});
