// What a first visit to the static site downloads, and how soon the page follows a keystroke and a played note.
// After `npm run site` and `cargo build --release`: REEDOUT=target/release/reedout node bench/page.js

import { UPRIGHT, keptOffline, typeSong, withPage } from "../tests/browser/harness.js";
import { startSite } from "../tests/browser/hosts.js";

const ROUNDS = 30;
const SLOWDOWN = 4;
const STUDY = "title: Study\n" + "1 2_ 3_ 5 5 | 6_ 1'_ 6 5 - | 3 2_ 1_ 2 3 | 1 - - - |\n".repeat(16);
const KEYSTROKES = { replace: "changes a note", insert: "adds a note", bar: "adds a bar line" };

/** In the page: milliseconds from a cause to the end of the first frame after the element changes. */
async function timeChanges([id, rounds, kind]) {
  const times = [];
  const text = document.getElementById("text");
  const original = text.value;
  const type = (typed) => {
    text.value = typed;
    text.dispatchEvent(new Event("input"));
  };
  const causes = {
    replace: (round) => type(original.replace(/^\d/m, String(2 + (round % 6)))),
    // The bar then does not add up, so a message comes and goes too.
    insert: (round) => type(round % 2 ? original : original.replace(/^(\d) (\d)_/m, "$1 $2_ 4_")),
    // Every later bar moves, and gets another number.
    bar: (round) => type(round % 2 ? original : original.replace(/^(\d) (\d_ \d_) /m, "$1 $2 | ")),
    note(round) {
      const { context, microphone } = window.fake;
      const reed = new OscillatorNode(context, { type: "sawtooth", frequency: [523.3, 587.3, 659.3][round % 3] });
      reed.connect(new GainNode(context, { gain: 0.3 })).connect(microphone);
      reed.start();
      reed.stop(context.currentTime + 0.25);
    },
  };
  for (let round = 0; round < rounds; round++) {
    const changed = new Promise((done) =>
      new MutationObserver(done).observe(document.getElementById(id), { childList: true, subtree: true }),
    );
    const began = performance.now();
    causes[kind](round);
    await changed;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - began);
    await new Promise((done) => setTimeout(done, 800));
  }
  return times;
}

/** In the page. */
function makeMicrophone() {
  const context = new AudioContext();
  window.fake = { context, microphone: context.createMediaStreamDestination() };
  const silence = new ConstantSourceNode(context, { offset: 0 });
  silence.connect(window.fake.microphone);
  silence.start();
  navigator.mediaDevices.getUserMedia = async () => window.fake.microphone.stream;
}

/** In the Worker. Chromium slows only a page's own thread, so each call of the engine is drawn out by as much. */
async function slowEngine(slowdown) {
  const { Host, Listening } = await import("./engine.js");
  for (const [{ prototype }, name] of [
    [Host, "view"],
    [Listening, "hear"],
    [Listening, "obey"],
  ]) {
    const call = prototype[name];
    prototype[name] = function (...values) {
      const began = performance.now();
      const answer = call.apply(this, values);
      const due = began + slowdown * (performance.now() - began);
      while (performance.now() < due);
      return answer;
    };
  }
}

async function timeAll(page) {
  const times = {};
  await typeSong(page, STUDY, 240);
  for (const [kind, work] of Object.entries(KEYSTROKES)) {
    times[`A keystroke that ${work}, to a sheet of 64 bars`] = await page.evaluate(timeChanges, [
      "sheet",
      ROUNDS,
      kind,
    ]);
  }
  await page.evaluate(makeMicrophone);
  if (await page.isHidden("#microphone")) await page.click("#edit");
  await page.click("#microphone");
  await page.waitForSelector("#microphone[aria-pressed=true]");
  times["A note to its hole"] = await page.evaluate(timeChanges, ["heard", ROUNDS, "note"]);
  return times;
}

function medianAndHigh(times) {
  times.sort((a, b) => a - b);
  const [median, high] = [0.5, 0.9].map((share) => times[Math.floor(share * times.length)].toFixed(0));
  return `${median} ms (${high})`;
}

for (const locale of ["en-GB", "zh-CN"]) {
  const host = await startSite({ gzip: true });
  const megabytes = (files) => (files.reduce((sum, { size }) => sum + size, 0) / 1e6).toFixed(2);
  // The service worker starts once the song is there. Kept out, it cannot add to the count before that is read.
  await withPage({ host, locale, ...UPRIGHT, serviceWorkers: "block" }, async (page) => {
    await page.evaluate(() => document.fonts.ready);
    console.log(`The first song in ${locale}: ${megabytes(host.served)} MB`);
  });
}
await withPage({ host: await startSite({ gzip: true }) }, async (page, { served }) => {
  await keptOffline(page);
  const sizes = new Map(served.map(({ path, size }) => [path, size]));
  console.log(`All that is kept for use offline: ${([...sizes.values()].reduce((a, b) => a + b) / 1e6).toFixed(2)} MB`);
});

const columns = [];
for (const engine of ["server", "site"]) await withPage({ engine }, async (page) => columns.push(await timeAll(page)));
await withPage({ engine: "site", ...UPRIGHT }, async (page) => {
  await keptOffline(page);
  await page.workers()[0].evaluate(slowEngine, SLOWDOWN);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  columns.push(await timeAll(page));
});
console.log(`| Median (90th percentile) | Local | Site | Site on a phone's screen, ${SLOWDOWN} times slower |`);
for (const work of Object.keys(columns[0])) {
  console.log(`| ${work} | ${columns.map((times) => medianAndHigh(times[work])).join(" | ")} |`);
}
