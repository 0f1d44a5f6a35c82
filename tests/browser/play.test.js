// Hearing a song, and being heard.

import assert from "node:assert/strict";
import {
  SIDEWAYS,
  SONG,
  UPRIGHT,
  cursorAt,
  heardIs,
  isInView,
  openSong,
  recording,
  testBoth,
  typeSong,
} from "./harness.js";
import { exported } from "./hosts.js";

testBoth("space plays from the note that was clicked, and a loop comes round", {}, async (page) => {
  await typeSong(page, `tempo=240\n${SONG}`, 8);
  await page.uncheck("#countIn");
  await page.click('[data-note="4"]');
  assert.match(await page.textContent("#breath"), /Draw/);
  assert.equal(await page.textContent("#readout title"), "12");
  await page.keyboard.press("Space");
  await cursorAt(page, 6);
  await page.waitForSelector("#play >> text=Play");

  await page.selectOption("#from", "1");
  await page.click("#play");
  for (const note of [7, 4, 6]) await cursorAt(page, note);
});

function noteBlocks() {
  const { start } = AudioBufferSourceNode.prototype;
  window.blocks = [];
  AudioBufferSourceNode.prototype.start = function (when, offset) {
    const { length, sampleRate } = this.buffer;
    const isLoud = this.buffer.getChannelData(0).some((sample) => sample > 0.05);
    window.blocks.push({
      first: Math.round(when * sampleRate),
      length,
      ahead: when - this.context.currentTime,
      isLoud,
    });
    start.call(this, when, offset);
  };
}

testBoth("half an hour of sound is rendered as it plays, in blocks that join", { before: noteBlocks }, async (page) => {
  await typeSong(page, "tempo=60\n" + "1 2 3 4 |\n".repeat(450), 1800);
  await page.uncheck("#countIn");
  await page.click("#play");
  await cursorAt(page, 2);
  await page.click("#play");
  const blocks = await page.evaluate(() => window.blocks);
  assert.ok(blocks.some(({ isLoud }) => isLoud));
  assert.ok(blocks.every(({ ahead }) => ahead < 2.5));
  blocks.slice(1).forEach(({ first }, index) => assert.equal(first, blocks[index].first + blocks[index].length));
});

testBoth(
  "a song is finished in wait mode",
  () => ({ take: recording("1 - 1 2 | 3 4 3 2 | 1 - - - |") }),
  async (page) => {
    await typeSong(page, SONG, 8);
    await page.check("[value=wait]");
    await page.click("#play");
    await heardIs(page, "↓12");
    await page.waitForFunction(() => document.getElementById("level").value > -40);
    await page.waitForSelector("#score >> text=100%");
    assert.equal(await page.locator(".verdict.right").count(), 8);
  },
);

testBoth(
  "a wrong note is waited on, and its bar can be looped",
  () => ({ take: recording("1 1 2 3 | 4 5 2 1 |") }),
  async (page) => {
    await typeSong(page, SONG, 8);
    await page.check("[value=wait]");
    await page.click("#play");
    await page.waitForSelector(".verdict.wrong");
    await heardIs(page, "↑9");
    await heardIs(page, "–");
    assert.equal(await page.getAttribute("#sheet", "data-cursor"), "5");
    await page.click("#play");
    await page.waitForSelector("#advice >> text=bar 2: you blew hole 13; blow hole 11");
    await page.click(".spot");
    await cursorAt(page, 4);
    assert.equal(await page.locator(".looped").count(), 4);
  },
);

const silence = () => ({ take: exported("tempo=10\n0 0 0 0 | 1", "quiet.wav") });

testBoth("in timed mode, notes that are not played are marked as they pass", silence, async (page) => {
  await typeSong(page, "tempo=240\n1 2 3", 3);
  await page.check("[value=timed]");
  await page.click("#play");
  await page.waitForSelector("#summary >> text=3 missed");
  assert.equal(await page.locator(".verdict.missed").count(), 3);
});

function noteDevices() {
  const { mediaDevices, wakeLock } = navigator;
  const getUserMedia = mediaDevices.getUserMedia.bind(mediaDevices);
  window.awake = 0;
  mediaDevices.getUserMedia = async (wish) => (window.stream = await getUserMedia(wish));
  wakeLock.request = async () => {
    window.awake++;
    return { release: async () => window.awake-- };
  };
}

testBoth(
  "a song keeps the screen awake, and leaving it lets go of that and of the microphone",
  () => ({ ...silence(), before: noteDevices }),
  async (page) => {
    for (const name of ["Farewell", "Ode to Joy"]) {
      await page.check("[value=wait]");
      await page.click("#play");
      await page.waitForSelector("#microphone[aria-pressed=true]");
      assert.deepEqual(await page.evaluate(() => [window.awake, window.stream.active]), [1, true]);
      await page.click("#back");
      await page.waitForFunction(() => window.awake === 0 && !window.stream.active);
      await page.waitForSelector("#own");
      await openSong(page, name);
    }
  },
);

for (const [shape, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  testBoth(
    `on a phone held ${shape}, the readout, the note, Stop and a refusal stay in view`,
    { ...phone, locale: "zh-CN" },
    async (page) => {
      await typeSong(page, "tempo=400\n" + "1 2 3 4 |\nL: 啦 啦 啦 啦\n".repeat(60), 240);
      await page.check("[value=wait]");
      await page.click("#play");
      await page.waitForSelector(".notice >> text=麦克风");
      await page.check("[value=hear]");
      await page.click("#play");
      await page.waitForFunction(() => document.getElementById("sheet").dataset.cursor > 30);
      for (const part of ["#readout", "#play", ".notice"]) assert.ok(await isInView(page, part), part);
      await page.waitForFunction(() => {
        const note = document.querySelector(".now")?.getBoundingClientRect();
        const frame = document.getElementById("scroller").getBoundingClientRect();
        return note?.top >= frame.top && note.bottom <= frame.bottom && document.querySelector(".running");
      });
      await page.click("#tools");
      for (const part of ["#readout", "#play", "#speed"]) assert.ok(await isInView(page, part), part);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
    },
  );
}
