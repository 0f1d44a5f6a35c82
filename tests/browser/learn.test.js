// The first visit, the lessons, the drills and the tools.

import assert from "node:assert/strict";
import { test } from "node:test";
import { UPRIGHT, cursorAt, downloaded, testBoth, withPage } from "./harness.js";
import { exported } from "./hosts.js";
import { fitReed, listening, play } from "./player.js";

const withReed = (at, use, delay) => withPage({ at, before: { script: fitReed, argument: { delay } } }, use);
const says = (page, selector, text) => page.waitForSelector(`${selector} >> text=${text}`);

// Once with every first try on hole 11, and then well. The recording runs on from when the microphone is opened.
const TWO_TRIES = `tempo=80\n0 0 ${"3 1 - ".repeat(4)} 0 0 0 0 0 0 ${"1 - 0 ".repeat(4)} 0 0 0 0 5`;

testBoth(
  "a lesson is failed and then passed through the microphone, and is still passed after a reload",
  () => ({
    ...UPRIGHT,
    locale: "zh-CN",
    at: "#/lesson/tremolo-one-clean-note",
    take: exported(TWO_TRIES, "tries.wav"),
  }),
  async (page, host) => {
    await page.click("#play");
    await says(page, "#guidance", "你吹了第11孔；嘴往左移 2 个孔，吹第9孔");
    await says(page, "#score", "还没过关");
    assert.ok(await page.isHidden("#next"));
    await page.click("#play");
    await says(page, "#score", "过关");
    assert.ok(await page.isVisible("#next"));

    await page.goto(host.address);
    await page.reload();
    await says(page, "#continue", "第 4 课");
    assert.deepEqual(await page.locator("#lessons li:has(.state .icon)").allTextContents(), [
      "3. 吹一个干净的音已过关",
    ]);
    assert.equal(await page.textContent("#days"), "已练习 1 天");
  },
);

test("a first visit finds the harmonica, hears it, measures the delay and leads to the first lesson", () =>
  withReed(
    "",
    async (page) => {
      await page.click("#identify");
      await page.click("#switch");
      await says(page, "#identifying", "Notes heard");
      await play(page, [55, 59, 62, 67, 71, 74, 79, 83, 86, 88, 84, 81, 78, 76, 72, 69, 66, 62, 57], 0.25);
      await page.click("#guesses .primary >> text=10-hole diatonic in G");

      await says(page, "h1", "Sound check");
      await page.evaluate(() => (window.refusal = "NotReadableError"));
      await page.click("#switch");
      await says(page, ".notice", "The microphone is busy");
      await page.evaluate(() => (window.refusal = ""));
      await page.click("#switch");
      await says(page, "#checked", "Now blow");
      await play(page, [67]);
      await says(page, "#checked", "that was ↑4");
      await page.click("#measure");
      await says(page, "#delay", "The delay is");
      const [milliseconds] = (await page.textContent("#delay")).match(/\d+/);
      assert.ok(Math.abs(milliseconds - 400) < 150, milliseconds);

      await page.click("#next");
      await page.waitForURL(/diatonic-first-sound/);
      await page.click("#play");
      await listening(page);
      await play(page, [[67, 71, 74], 81, 59], 0.6);
      await says(page, "#score", "Passed");
    },
    0.4,
  ));

test("with no microphone a lesson is ticked off, which opens harder songs and goes into a backup", () =>
  withPage({ at: "#/songs" }, async (page, host) => {
    await says(page, "[data-song=farewell]", "a stretch");
    await page.goto(`${host.address}#/lesson/tremolo-quick-notes`);
    await page.click("#play");
    await says(page, ".notice", "microphone");
    await page.click("#tick");
    await page.waitForSelector("#next");
    await page.goto(`${host.address}#/settings`);
    const backup = await downloaded(page, "#backup");

    await withPage({ at: "#/settings" }, async (other) => {
      await other.setInputFiles("#backup-file", backup.path);
      await says(other, ".notice", "Your progress now has 1 of the lessons");
      await says(other, "#lessons", "Ticked off");
      await other.click("#songs-tab");
      await says(other, "[data-song=farewell]", "within reach");
    });
  }));

test("a lesson that keeps time can be practised first, which keeps a best run and the place but does not pass it", () =>
  withReed("#/lesson/tremolo-twinkle", async (page, host) => {
    await page.click("#pace-wait");
    await page.click("#play");
    await listening(page);
    const opening = [72, 72, 79, 79, 81, 81, 79, 77, 77, 76, 76, 74, 74, 72];
    const middle = [79, 79, 77, 77, 76, 76, 74];
    await play(page, [...opening, ...middle, ...middle, ...opening], 0.25);
    await says(page, "#summary", "That was practice");
    assert.ok(await page.isHidden("#next"));

    await page.goto(`${host.address}#/lesson/tremolo-jasmine`);
    await says(page, "h1", "Jasmine");
    await page.click("#back");
    await says(page, "#continue", "lesson 10");
    await page.click("#songs-tab");
    await says(page, "[data-song=twinkle]", "best 100%");
  }));

test("a demonstration that is cut short is not marked as the learner's playing", () =>
  withReed(
    "#/lesson/tremolo-one-to-five",
    async (page) => {
      await page.click("#microphone");
      await page.waitForSelector("#stage.listening");
      await page.click("#listen");
      await cursorAt(page, 1);
      await page.click("#play");
      await listening(page);
      await page.waitForTimeout(1000);
      assert.equal(await page.locator(".verdict").count(), 0);
    },
    0.2,
  ));

test("blow or draw is answered by touch", () =>
  withPage({ at: "#/quiz" }, async (page) => {
    for (let asked = 1; asked <= 12; asked++) {
      await says(page, "#quiz", `${asked}/12`);
      const [right, wrong] = (await page.textContent("#question")) % 2 ? ["#blow", "#draw"] : ["#draw", "#blow"];
      if (asked === 5) await page.click(wrong);
      await page.click(right);
    }
    await says(page, "#question", "11/12");
  }));

test("a phrase is heard before it is shown, and what goes wrong in it becomes a drill", () =>
  withReed("#/drill/weak", async (page, host) => {
    await says(page, "main", "Nothing goes wrong");
    await page.goto(`${host.address}#/drill/echo`);
    await page.waitForSelector('#sheet[data-notes="3"]', { state: "hidden" });
    await page.click("#listen");
    await listening(page);
    await play(page, [72]);
    await page.click("#listen");
    await says(page, "#listen", "Stop");
    await listening(page);
    assert.ok(await page.isHidden("#sheet"));
    await play(page, [76, 72]);
    await page.click("#play");
    await page.waitForSelector(".verdict.wrong");
    await says(page, "#score", "of 3");
    await page.goto(`${host.address}#/drill/weak`);
    await page.waitForSelector('#sheet[data-notes="4"]');
  }));

test("the tuner checks reeds off, and the bend trainer its targets", () =>
  withReed("#/welcome", async (page, host) => {
    await page.click("#diatonic");
    await page.waitForSelector("#measure");
    await page.goto(`${host.address}#/tuner`);
    await page.click("#tuning + * #switch");
    await page.waitForSelector("#level");
    await play(page, [72.1, 73.6], 1);
    await says(page, "#tally", "2 of 20");
    assert.deepEqual(await page.locator("#reeds [data-verdict]").allTextContents(), ["↑41✓ +10", "↓42! −40"]);
    await play(page, [73], 1);
    await says(page, "#cents", "Not a note of your harmonica");

    await page.goto(`${host.address}#/bends`);
    await page.waitForSelector("#graph");
    await page.click("#switch");
    await page.waitForSelector("#level");
    await play(page, [73.4], 1);
    await says(page, "#bending", "Further down");
    assert.match(await page.getAttribute("#pitch", "d"), /^M.*L/);
    await play(page, [72.35], 1);
    await says(page, "#bending", "A little less");
    await play(page, [73.05], 1);
    await says(page, "#graph .reached", "✓ bend ½");
  }));
