// What only the static site has. It is always served from a sub-path here.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { writeVersion } from "../../site/build/version.js";
import {
  SONG,
  UPRIGHT,
  downloaded,
  keptOffline,
  openSong,
  ownSongs,
  recording,
  sheetHas,
  showSongs,
  titled,
  typeSong,
  withPage,
} from "./harness.js";
import { scratch } from "./hosts.js";

const site = { engine: "site" };
const fontsOf = (host) => new Set(host.served.map(({ path }) => path).filter((path) => path.endsWith(".woff2")));
/** Characters that neither the page nor a built-in song has. */
const RARE = "title: 饕餮\n1 2 3";

test("with the server gone the site opens, and a song is played through the microphone", () =>
  withPage(
    { ...site, ...UPRIGHT, locale: "zh-CN", take: recording("1 - 1 2 | 3 4 3 2 | 1 - - - |") },
    async (page, host) => {
      const requests = [];
      page.context().on("request", (request) => requests.push(request));
      await keptOffline(page);
      await host.stop();
      await page.context().setOffline(true);
      await page.goto(`${host.address}?from=chat`);
      await openSong(page, "茉莉花");
      await page.waitForSelector("#sheet svg");
      assert.ok(await page.isHidden("#remarks"));
      await typeSong(page, SONG, 8);
      await page.reload();
      await page.check("[value=wait]");
      await page.click("#play");
      await page.waitForSelector("#score >> text=100%");
      assert.ok(requests.every((request) => request.method() === "GET" && request.url().startsWith(host.address)));
    },
  ));

test("only the glyphs that a song needs are fetched, and they print and stay for use offline", () =>
  withPage(site, async (page, host) => {
    await keptOffline(page);
    const before = fontsOf(host).size;
    await typeSong(page, RARE, 3);
    assert.ok([1, 2].includes(fontsOf(host).size - before));
    await host.stop();
    await page.reload();
    await sheetHas(page, 3);
    assert.ok(await page.isHidden("#remarks"));
    await page.click("#options");
    assert.match(
      (await downloaded(page, "[data-download=pdf]")).bytes.toString("latin1"),
      /FontName ?\/\w+\+NotoSansSC/,
    );
  }));

test("glyphs that could not be fetched are said to be missing, and come when the network does", () =>
  withPage(site, async (page, host) => {
    await keptOffline(page);
    host.edit = () => null;
    await typeSong(page, RARE, 3);
    await page.waitForSelector("#messages >> text=when there is a network");
    host.edit = (path, bytes) => bytes;
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await page.waitForSelector("#remarks", { state: "hidden" });
  }));

/** A copy of the site in which Play has another name. */
function nextVersion() {
  const folder = join(scratch, "next");
  cpSync("target/site", folder, { recursive: true, filter: (path) => !/index\.html|service-worker/.test(path) });
  const words = join(folder, "js/words/song.js");
  writeFileSync(words, readFileSync(words, "utf8").replace('en: "Play"', 'en: "Go"'));
  const html = readFileSync("target/site/index.html", "utf8").replace(/<meta name="version".*/, "");
  writeVersion(folder, { html, fonts: [] });
  return folder;
}

const lookForUpdate = (page) =>
  page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
    while (installing?.state === "installing") await new Promise((resolve) => (installing.onstatechange = resolve));
  });

test("an update comes whole or not at all, waits to be asked for, and keeps the songs", () =>
  withPage(site, async (page, host) => {
    await keptOffline(page);
    await typeSong(page, RARE, 3);
    const other = await page.context().newPage();
    await other.goto(host.address);
    await sheetHas(other, 3);

    host.folder = nextVersion();
    host.edit = (path, bytes) => (path === "js/words/song.js" ? readFileSync(join("target/site", path)) : bytes);
    await lookForUpdate(page);
    assert.equal(await page.locator(".notice").count(), 0);

    host.edit = (path, bytes) => bytes;
    await lookForUpdate(page);
    await page.waitForSelector(".notice >> text=A new version");
    await host.stop();
    assert.equal(await page.textContent("#play"), "Play");
    await page.click(".notice button >> text=Update");
    await page.waitForSelector("#play >> text=Go");
    await sheetHas(page, 3);
    assert.ok(await page.isHidden("#remarks"));

    assert.equal(await other.textContent("#play"), "Play");
    await other.click(".notice button >> text=Update");
    await other.waitForSelector("#play >> text=Go");
    assert.deepEqual(await ownSongs(other), ["饕餮"]);
    assert.equal((await page.evaluate(() => caches.keys())).length, 2);
  }));

test("the browser finds nothing wrong with the manifest and its icons", () =>
  withPage(site, async (page) => {
    await keptOffline(page);
    const devtools = await page.context().newCDPSession(page);
    const { errors, data } = await devtools.send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    for (const { src, sizes } of JSON.parse(data).icons) {
      const size = await page.evaluate(
        async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width,
        src,
      );
      assert.equal(`${size}x${size}`, sizes);
    }
    await showSongs(page);
    await page.click("#settings");
    await page.waitForSelector("#offline >> text=opens with no network");
  }));

test("if the engine cannot be fetched the page says so, and starts when asked again", () =>
  withPage({ ...site, serviceWorkers: "block" }, async (page, host) => {
    host.edit = (path, bytes) => (path.endsWith(".wasm") ? null : bytes);
    await page.reload();
    await page.waitForSelector("text=could not start");
    host.edit = (path, bytes) => bytes;
    await page.click("text=Try again");
    await titled(page, "Twinkle");
  }));
