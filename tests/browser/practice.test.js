// Practice that is stopped, repeated and changed on the way.

import assert from "node:assert/strict";
import { test } from "node:test";
import { closeDialog, cursorAt, showSongs, typeSong, withPage } from "./harness.js";
import { fitReed, listening, play } from "./player.js";

async function waitFor(page) {
  await page.check("[value=wait]");
  await page.click("#play");
  await listening(page);
}

test("a run is scored whole across a repeat, a new speed and a lost microphone, and its take can be heard", () =>
  withPage({ before: fitReed }, async (page) => {
    await typeSong(page, "title: Repeat\n2/4\n5, |: 1 2 :| 3 4 |", 7);
    assert.deepEqual(await page.locator("#from option").allTextContents(), ["pickup", "1 (pass 1)", "1 (pass 2)", "2"]);
    await waitFor(page);
    await play(page, [67, 72, 79, 74]);
    await page.fill("#speed", "60");
    await play(page, [72]);
    await cursorAt(page, 4);
    await page.evaluate(() => window.stream.getTracks()[0].dispatchEvent(new Event("ended")));
    await page.waitForSelector(".notice >> text=The microphone went off");
    await page.click("#play");
    await listening(page);
    await play(page, [74, 76, 77]);
    await page.waitForSelector("#advice >> text=bar 1, pass 1: you blew hole 13; draw hole 10");
    assert.equal(await page.textContent("#score"), "85%");
    assert.equal(await page.locator(".verdict.wrong").count(), 1);

    await page.click("#take");
    await page.waitForSelector("#take[aria-pressed=true]");
    await page.click("#demonstration");
    await cursorAt(page, 2);
    assert.equal(await page.textContent("#score"), "85%");
    await showSongs(page);
    await page.waitForSelector("#own >> text=best 85%");
  }));

test("a loop moves as it is told, scores each round afresh, and fades its holes", () =>
  withPage({ before: fitReed }, async (page) => {
    for (const [list, bar] of [
      ["#from", "3"],
      ["#to", "4"],
      ["#from", "7"],
      ["#to", "8"],
    ])
      await page.selectOption(list, { label: bar });
    assert.deepEqual(await page.locator(".looping option:checked").allTextContents(), ["7", "8"]);
    await page.click("#options");
    await page.check("#fading");
    await closeDialog(page);
    await waitFor(page);
    for (const fade of [1, 2, 3]) {
      await play(page, [79, 79, 77, 77, 76, 76, 74], 0.25);
      await page.waitForSelector(`#scroller[data-fade="${fade}"]`);
      assert.equal(await page.textContent("#score"), "100%");
      assert.equal(await page.locator(".verdict:not(.earlier)").count(), 0);
      assert.equal(await page.locator(".verdict.earlier").count(), 7);
    }
    assert.equal(await page.textContent("#breath"), "5");
    await play(page, [72]);
    await page.waitForSelector("#breath >> text=Blow");
  }));

test("two holes at once get half a tick, and a song whose hard notes have no hole does not raise the grade", () =>
  withPage({ before: fitReed }, async (page) => {
    await typeSong(page, "title: Sharps\nfit: numbers\n1 #1 2 #2 3 4 #4 5 #5 6 #6 7 |", 12);
    await waitFor(page);
    await play(page, [[72, 76], 74, 76, 77, 79, 81, 83], 0.5);
    await page.waitForSelector("#score >> text=92%");
    assert.equal(await page.locator(".verdict.flawed").count(), 1);
    await showSongs(page);
    await page.waitForSelector("#own >> text=best 92%");
    await page.waitForSelector("[data-song=farewell] >> text=a stretch");
  }));

test("the count-in is shown, the arrow keys leave the mode alone, and a clean round in time raises the speed", () =>
  withPage({ before: fitReed }, async (page) => {
    await typeSong(page, "2/4 tempo=100\n1 3 |", 2);
    await page.click("#options");
    await page.check("#rising");
    await closeDialog(page);
    await page.fill("#speed", "50");
    await page.click("[value=timed]");
    await page.keyboard.press("ArrowLeft");
    assert.ok(await page.isChecked("[value=timed]"));
    await page.click("#play");
    for (const count of ["2", "1"]) await page.waitForSelector(`#count >> text=${count}`);
    await page.evaluate(async () => {
      while (document.getElementById("count").textContent) await new Promise(requestAnimationFrame);
      await window.reed([72, 76], 1.05);
    });
    await page.waitForSelector("#percent >> text=55%");
  }));
