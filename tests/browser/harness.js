// A headless Chromium on the page, for the browser tests and the page's benchmark.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { exported, startProgram, startSite } from "./hosts.js";

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export const SONG = "1 1 2 3 | 4 3 2 1 |";
export const UPRIGHT = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
export const SIDEWAYS = { viewport: { width: 844, height: 390 }, isMobile: true, hasTouch: true };

/** What the microphone is to hear, between two bars of silence. */
export const recording = (notes) => exported(`tempo=100\n0 0 0 0 | ${notes} 0 0 0 0 |`, "take.wav");

/**
 * Runs `use` on a freshly opened page, with a new profile. With `take`, that recording is the microphone. `before` is
 * run in the page before its own scripts. The page starts on a built-in song, or with `at` on that address.
 */
export async function withPage({ engine = "server", host, args, take, before, at, flags = [], ...options }, use) {
  host ??= engine === "site" ? await startSite() : await startProgram(args);
  const microphone = [
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    `--use-file-for-fake-audio-capture=${take}%noloop`,
  ];
  let browser;
  try {
    browser = await chromium.launch({ executablePath, args: [...flags, ...(take ? microphone : [])] });
    const context = await browser.newContext({ locale: "en-GB", ...options });
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    const page = await context.newPage();
    if (before) await page.addInitScript(before.script ?? before, before.argument);
    const firstSong = options.locale?.startsWith("zh") ? "#/song/two-tigers" : "#/song/twinkle";
    await page.goto(host.address + (at ?? firstSong));
    await page.waitForSelector(at === undefined ? "#sheet svg" : ".screen");
    await use(page, host).catch((error) =>
      Promise.reject(faults.length > 0 ? new Error(faults.join("\n"), { cause: error }) : error),
    );
    if (faults.length > 0) throw new Error(faults.join("\n"));
  } finally {
    await browser?.close();
    await host.stop();
  }
}

/** One test for each side of the engine. `options` may be a function, so that a recording is made only when needed. */
export function testBoth(name, options, use) {
  for (const engine of ["server", "site"]) {
    test(`${name} (${engine})`, () => withPage({ engine, ...(options.call?.() ?? options) }, use));
  }
}

export const sheetHas = (page, notes) => page.waitForSelector(`#sheet[data-notes="${notes}"]`);
// These look at every frame, since what they wait for passes quickly.
export const cursorAt = (page, note) =>
  page.waitForFunction((at) => document.getElementById("sheet")?.dataset.cursor === at, String(note));
export const heardIs = (page, hole) =>
  page.waitForFunction((hole) => document.getElementById("heard").textContent === hole, hole);
export const titled = (page, title) => page.waitForFunction((start) => document.title.startsWith(start), title);

/** Types over the text, and waits until it is saved. */
export async function type(page, song) {
  if (await page.locator("#editor").isHidden()) await page.click("#edit");
  await page.fill("#text", song);
  await page.waitForSelector("#saved[aria-busy=false]", { state: "attached" });
}

/** Types a song, and waits until the sheet has that many notes. */
export async function typeSong(page, song, notes) {
  await type(page, song);
  await sheetHas(page, notes);
}

export async function showSongs(page) {
  if (await page.locator("#own").isHidden()) await page.click("#back");
  await page.waitForSelector("#own");
}

/** The names in the list of the user's own songs, which is left open. */
export async function ownSongs(page) {
  await showSongs(page);
  return page.locator("#own a strong").allTextContents();
}

export async function openSong(page, name) {
  await showSongs(page);
  await page.click(`a[data-song]:has(strong:text-is("${name}"))`);
  await page.waitForSelector("#stage", { state: "attached" });
}

export async function openFile(page, name, content) {
  await showSongs(page);
  await page.setInputFiles("#file", { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

export async function closeDialog(page) {
  await page.keyboard.press("Escape");
  await page.waitForSelector("dialog", { state: "detached" });
}

/** Chooses from the lists in a song's options. */
export async function choose(page, settings) {
  await page.click("#options");
  for (const [name, value] of Object.entries(settings)) await page.selectOption(`#${name}`, value);
  await closeDialog(page);
}

/** What the lists in a song's options show. */
export async function chosen(page, ...names) {
  await page.click("#options");
  const values = await Promise.all(names.map((name) => page.inputValue(`#${name}`)));
  await closeDialog(page);
  return values;
}

export async function downloaded(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return {
    name: download.suggestedFilename(),
    path: await download.path(),
    bytes: readFileSync(await download.path()),
  };
}

/** Whether all of an element is on the screen, with nothing over it. */
export function isInView(page, selector) {
  return page.$eval(selector, (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const INSET = 3;
    const ends = [top + INSET, bottom - INSET].map((y) => document.elementFromPoint((left + right) / 2, y));
    return right > left && ends.every((found) => element.contains(found));
  });
}

export const keptOffline = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
