// What only the page of `reedout practice` has: a command line, a port, and a program that may stop.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  choose,
  chosen,
  cursorAt,
  downloaded,
  openSong,
  ownSongs,
  sheetHas,
  titled,
  type,
  withPage,
} from "./harness.js";
import { startProgram } from "./hosts.js";

const portOf = (host) => ["--port", new URL(host.address).port];

test("the command line's song and options are applied once for each run, and the song is kept once", () =>
  withPage({ args: ["songs/jasmine.txt", "--key", "G"] }, async (page, host) => {
    await titled(page, "茉莉花");
    assert.deepEqual(await chosen(page, "key"), ["G"]);
    await choose(page, { key: "A" });
    await page.reload();
    assert.deepEqual(await chosen(page, "key"), ["A"]);
    await page.click("#options");
    assert.equal((await downloaded(page, "#source")).name, "jasmine.txt");

    await host.stop();
    for (const [args, key] of [
      [["--key", "D"], "D"],
      [["songs/jasmine.txt", "--key", "F"], "F"],
    ]) {
      const again = await startProgram(args, portOf(host));
      try {
        await page.goto(host.address);
        assert.deepEqual(await chosen(page, "key"), [key]);
        assert.deepEqual(await ownSongs(page), ["茉莉花"]);
      } finally {
        await again.stop();
      }
    }
  }));

test("while the program is stopped the text is kept, and a song picked then is shown before it can play", () =>
  withPage({}, async (page, host) => {
    await host.stop();
    await type(page, "1 2 3 4");
    await page.waitForSelector(".notice >> text=has stopped");
    await openSong(page, "Farewell");
    assert.deepEqual([await page.isDisabled("#play"), await page.locator("#sheet svg").count()], [true, 0]);

    const again = await startProgram([], portOf(host));
    try {
      await page.waitForSelector("#sheet svg");
      assert.equal(await page.locator(".notice").count(), 0);
      await page.uncheck("#countIn");
      await page.click("#play");
      await cursorAt(page, 1);
      await openSong(page, "1 2 3 4");
      await sheetHas(page, 4);
    } finally {
      await again.stop();
    }
  }));

test("on another port than the usual one, the page says where the songs are", async () => {
  const first = await startProgram([], []);
  try {
    await withPage({ host: await startProgram([], []) }, async (page) => {
      assert.deepEqual(await ownSongs(page), []);
      assert.match(await page.textContent(".notice"), /earlier songs .* http:\/\/127\.0\.0\.1:7424\//);
    });
  } finally {
    await first.stop();
  }
});
