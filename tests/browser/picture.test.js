// A picture of a score: reading it, mending it, and practising on it.

import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { writeVersion } from "../../site/build/version.js";
import {
  SONG,
  UPRIGHT,
  choose,
  closeDialog,
  cursorAt,
  downloaded,
  isInView,
  keptOffline,
  openFile,
  openSong,
  ownSongs,
  recording,
  sheetHas,
  showSongs,
  testBoth,
  type,
  withPage,
} from "./harness.js";
import { exported, scratch } from "./hosts.js";

const picture = (music, name = "page.png") => readFileSync(exported(`1=C 4/4\n${music}`, name));
/** Its second and fourth bars have a beat too many, so a note of each is doubtful. */
const UNEVEN = "1 2 3 4 | 5 5 5 5 5 | 1 2 3 4 | 6 6 6 6 6 | 1 - - - |";
/** Milliseconds. */
const PAST_A_DOUBLE_TAP = 600;
const music = async (page) => (await page.inputValue("#text")).split("plain\n")[1].trim().replace(/\s+/g, " ");
const showsOwnPage = (page) => page.waitForSelector("#sheet.own image");
const mending = (page, index) => page.waitForSelector(`#mender[data-index="${index}"]`);

testBoth(
  "a photo becomes a song that is practised on its own page, and is kept",
  () => ({ ...UPRIGHT, take: recording("1 - 1 2 | 3 4 3 2 | 1 - - - |") }),
  async (page) => {
    await showSongs(page);
    await page.setInputFiles("#camera", { name: "IMG_7.png", mimeType: "image/png", buffer: picture(SONG) });
    await sheetHas(page, 8);
    await page.reload();
    await showsOwnPage(page);
    const decodes = (image) => Object.assign(new Image(), { src: image.getAttribute("href") }).decode();
    await page.$eval("#sheet image", decodes);
    await page.check("[value=wait]");
    await page.click("#play");
    await cursorAt(page, 5);
    await page.waitForSelector("#sheet.own .now");
    await page.waitForSelector("#score >> text=100%");
    assert.deepEqual(await ownSongs(page), ["IMG_7"]);
  },
);

testBoth("doubtful notes are checked one after another, with no notation typed", UPRIGHT, async (page) => {
  await openFile(page, "uneven", picture(UNEVEN));
  await page.waitForSelector("#check >> text=2");
  await page.click("#sheet .doubt");
  await page.click("[data-digit='3']");
  await page.selectOption("#mend-octave", "1");
  await page.click("#confirm");
  await page.waitForSelector("#check >> text=1");
  await page.waitForSelector("[data-digit='6'][aria-pressed=true]");
  assert.ok(await isInView(page, "#confirm"));
  await page.waitForTimeout(PAST_A_DOUBLE_TAP);
  await page.click("#remove-note");
  await sheetHas(page, 18);
  await page.waitForSelector("dialog", { state: "detached" });
  await page.reload();
  await showsOwnPage(page);
  assert.ok(await page.isHidden("#check"));
  assert.match(await music(page), /^1 2 3 4 \| (5 )*3'( 5)* \| 1 2 3 4 \| 6 6 6 6 \| 1 - - - \|/);

  await page.click("#sheet [data-note='1']");
  await page.click("#mend");
  await mending(page, 1);
  await page.selectOption("#mend-underlines", "1");
  await page.click("#add-note");
  await mending(page, 2);
  await page.click("[data-digit='0']");
  await page.click("#note-after");
  await mending(page, 3);
  await page.waitForTimeout(PAST_A_DOUBLE_TAP);
  await page.click("#confirm");
  await page.waitForSelector("dialog", { state: "detached" });
  assert.match(await music(page), /^1 2_ 0_ 3 4 \|/);
});

test("a double tap confirms one note, and each change can be undone", () =>
  withPage({}, async (page) => {
    await openFile(page, "uneven.png", picture(UNEVEN));
    await page.click("#check");
    await page.dblclick("#confirm", { delay: 100 });
    await page.waitForTimeout(PAST_A_DOUBLE_TAP);
    assert.match(await page.textContent("#check"), /1/);
    await page.click("#remove-note");
    await sheetHas(page, 18);
    await page.setInputFiles("#next-page", { name: "next.png", mimeType: "", buffer: picture(SONG) });
    await sheetHas(page, 26);
    await page.waitForSelector("#messages >> text=page 2 starts with a key of its own");
    for (const notes of [18, 19]) {
      await page.click("#undo-mend");
      await sheetHas(page, notes);
    }
    await page.click("#undo-mend");
    await page.waitForSelector("#check >> text=2");
    assert.ok(await page.isHidden("#undo-mend"));
  }));

test("a note stays the one that is being fixed while another tab removes one before it", () =>
  withPage({}, async (page) => {
    await openFile(page, "page.png", picture("5 5 5 5 | 5 5 5 5 |"));
    await page.click("#sheet [data-note='5']");
    await page.click("#mend");
    await page.click("[data-digit='2']");
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.click("#mend");
    await other.click("#remove-note");
    await sheetHas(page, 7);
    await page.click("#confirm");
    await page.waitForSelector("dialog", { state: "detached" });
    assert.match(await music(page), /^5 5 5 \| 5 2 5 5 \|/);
  }));

test("another tab follows a mend, and a backup brings the picture along", () =>
  withPage({}, async (page, host) => {
    await openFile(page, "uneven.png", picture(UNEVEN));
    await page.waitForSelector("#check >> text=2");
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.click("#check");
    await other.click("#confirm");
    await page.waitForSelector("#check >> text=1");
    await page.goto(`${host.address}#/settings`);
    const { bytes } = await downloaded(page, "#backup");
    await withPage({}, async (fresh) => {
      await openFile(fresh, "backup.json", bytes);
      await openSong(fresh, "uneven");
      await showsOwnPage(fresh);
      await fresh.waitForSelector("#check >> text=1");
    });
  }));

test("pictures that are opened together or added later are the pages of one song", () =>
  withPage({}, async (page) => {
    const file = (name, digit) => ({ name, mimeType: "", buffer: picture(`${digit} 2 3 4 | 5 4 3 2 |`) });
    await showSongs(page);
    await page.setInputFiles("#file", [file("p10.png", 6), file("p9.png", 5)]);
    await sheetHas(page, 16);
    await page.setInputFiles("#next-page", file("last.png", 7));
    await sheetHas(page, 24);
    await page.reload();
    await showsOwnPage(page);
    assert.deepEqual((await music(page)).match(/\d(?= 2 3 4)/g), ["5", "6", "7"]);
    const pages = () => new Set([...document.querySelectorAll("image")].map((each) => each.href.baseVal)).size === 3;
    await page.waitForFunction(pages);
  }));

test("the printed sheet stands in when it is chosen, or when the text no longer goes with the picture", () =>
  withPage({}, async (page) => {
    await openFile(page, "page.png", picture(SONG));
    await showsOwnPage(page);
    await choose(page, { shown: "sheet" });
    await page.waitForSelector("#sheet:not(.own) svg");
    await choose(page, { shown: "picture" });
    await showsOwnPage(page);
    if (await page.isHidden("#editor")) await page.click("#edit");
    await page.focus("#text");
    await page.keyboard.press("Control+End");
    await page.keyboard.type("5");
    await page.waitForSelector("#messages >> text=no longer goes with its picture");
    await page.keyboard.press("Backspace");
    await showsOwnPage(page);
    await type(page, "5 5 5 5 |");
    await page.waitForSelector("#sheet:not(.own)[data-notes='4']");
  }));

testBoth("a pasted screenshot is read, and a picture with no notes is refused and not kept", {}, async (page) => {
  await page.evaluate(
    (bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
      dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    },
    [...picture(SONG)],
  );
  await showsOwnPage(page);
  await openFile(page, "icon.png", await page.locator("#title").screenshot());
  await page.waitForSelector(".notice >> text=no jianpu was found");
  assert.deepEqual(await ownSongs(page), ["image"]);
});

test("the command line can start the page on a picture", () =>
  withPage({ args: [exported(SONG, "start.png"), "--harp", "diatonic"], at: "" }, async (page) => {
    await sheetHas(page, 8);
    await showsOwnPage(page);
    await page.waitForSelector("#sheet >> text=diatonic");
  }));

test("the site fetches the scanner only when it is needed, and then has it offline, in the next version too", () =>
  withPage({ engine: "site" }, async (page, host) => {
    await keptOffline(page);
    assert.ok(!host.served.some(({ path }) => path.startsWith("scanner/")));
    host.edit = (path, bytes) => !path.startsWith("scanner/") && bytes;
    await openFile(page, "first.png", picture(SONG));
    await page.waitForSelector(".notice >> text=has to be downloaded once");
    host.edit = (path, bytes) => bytes;
    await openFile(page, "first.png", picture(SONG));
    await showsOwnPage(page);
    assert.ok(!host.served.some(({ path }) => path.startsWith("displays/")));

    const next = join(scratch, "next");
    cpSync(host.folder, next, { recursive: true });
    const html = readFileSync(join(next, "index.html"), "utf8").replace(/<meta name="version".*?>/, "");
    for (const file of ["index.html", "service-worker.js"]) rmSync(join(next, file));
    writeFileSync(join(next, "new.txt"), "");
    writeVersion(next, { html, fonts: [] });
    host.folder = next;
    await page.reload();
    await Promise.all([page.waitForEvent("load"), page.click("[data-topic=update] button >> nth=0")]);
    await host.stop();
    await page.reload();
    await openFile(page, "second.png", picture("5 4 3 2 | 1 - - - |"));
    await sheetHas(page, 5);
  }));

test("a reading that is given up leaves no song and no complaint", () =>
  withPage({}, async (page) => {
    await page.route("**/api/scan/**", () => {});
    await openFile(page, "page.png", picture(SONG));
    await page.waitForSelector("#progress");
    await closeDialog(page);
    await openFile(page, "page.png", picture(SONG));
    await page.waitForSelector("#progress");
    await page.goBack();
    await page.waitForSelector("dialog", { state: "detached" });
    await page.waitForSelector("#sheet svg");
    await page.waitForSelector(".notice", { state: "detached" });
    assert.deepEqual(await ownSongs(page), []);
  }));
