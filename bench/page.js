// How soon the practice page follows a keystroke and a played note: REEDOUT=target/release/reedout node bench/page.js

import { typeSong, withPage } from "../tests/browser/harness.js";

const ROUNDS = 30;

function row(work, times) {
  times.sort((a, b) => a - b);
  const [median, high] = [0.5, 0.9].map((share) => times[Math.floor(share * times.length)].toFixed(0));
  console.log(`| ${work} | ${median} ms | ${high} ms |`);
}

/** In the page: milliseconds from `cause` to the end of the first frame after the element changes. */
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
    await new Promise((done) => setTimeout(done, 500));
  }
  return times;
}

await withPage({}, async (page) => {
  await typeSong(page, "title: Study\n" + "1 2_ 3_ 5 5 | 6_ 1'_ 6 5 - | 3 2_ 1_ 2 3 | 1 - - - |\n".repeat(16), 240);
  for (const [kind, work] of [
    ["replace", "changes a note"],
    ["insert", "adds a note"],
    ["bar", "adds a bar line"],
  ]) {
    row(`A keystroke that ${work}, to a sheet of 64 bars`, await page.evaluate(timeChanges, ["sheet", ROUNDS, kind]));
  }
  await page.evaluate(() => {
    const context = new AudioContext();
    window.fake = { context, microphone: context.createMediaStreamDestination() };
    const silence = new ConstantSourceNode(context, { offset: 0 });
    silence.connect(window.fake.microphone);
    silence.start();
    navigator.mediaDevices.getUserMedia = async () => window.fake.microphone.stream;
  });
  await page.click("#microphone");
  await page.waitForSelector("#microphone[aria-pressed=true]");
  row("A note to its hole", await page.evaluate(timeChanges, ["heard", ROUNDS, "note"]));
});
