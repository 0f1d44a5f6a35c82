// How soon the practice page follows a keystroke and a played note: REEDOUT=target/release/reedout node bench/page.js

import { typeSong, withPage } from "../tests/browser/harness.js";

const ROUNDS = 30;

function row(work, times) {
  times.sort((a, b) => a - b);
  const [median, high] = [0.5, 0.9].map((share) => times[Math.floor(share * times.length)].toFixed(0));
  console.log(`| ${work} | ${median} ms; ${high} ms at the 90th percentile | |`);
}

/** In the page: milliseconds from `cause` to the end of the first frame after the element changes. */
async function timeChanges([id, rounds, kind]) {
  const times = [];
  const causes = {
    key(round) {
      const text = document.getElementById("text");
      text.value = text.value.replace(/^\d/m, String(2 + (round % 6)));
      text.dispatchEvent(new Event("input"));
    },
    note(round) {
      const { context, microphone } = window.fake;
      const reed = new OscillatorNode(context, { type: "sawtooth", frequency: [523.3, 587.3, 659.3][round % 3] });
      reed.connect(new GainNode(context, { gain: 0.3 })).connect(microphone);
      reed.start();
      reed.stop(context.currentTime + 0.25);
    },
  };
  for (let round = 0; round < rounds; round++) {
    const changed = new Promise((done) => new MutationObserver(done).observe(document.getElementById(id), { childList: true, subtree: true }));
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
  row("Practice page, from a keystroke to a sheet of 64 bars", await page.evaluate(timeChanges, ["sheet", ROUNDS, "key"]));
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
  row("Practice page, from a note to its hole", await page.evaluate(timeChanges, ["heard", ROUNDS, "note"]));
});
