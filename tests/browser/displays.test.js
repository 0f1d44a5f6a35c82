// The displays screen: solving, decoding, captures, photos and lcd.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { UPRIGHT, keptOffline, ownSongs, testBoth, withPage } from "./harness.js";
import { run, scratch } from "./hosts.js";

const at = "#/displays";
const shows = (page, text) => page.waitForSelector(`figcaption:text-is("${text}")`);
const observation = (page, number) => page.locator(".observation").nth(number - 1);
const APPLIANCE = readFileSync("docs/files/kettle.vcd");
const TIMER = "Time [s],a,b,c,d,e,f,g\n0,0,1,1,0,0,0,0\n1,1,1,0,1,1,0,1\n2,1,1,1,1,0,0,1\n2.5,1,1,1,1,0,0,1\n";

async function drop(page, name, content, type = "") {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes, type]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(bytes)], name, { type }));
      return data;
    },
    [name, [...Buffer.from(content)], type],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Clicks what `bytes` light under `wiring`. */
async function clickWhatIsSeen(row, wiring) {
  const bytes = await row.locator("[name=bytes]").inputValue();
  const text = String(run("seg", "decode", bytes, "--wiring", wiring)).replace(/\n$/, "");
  const cells = String(run("seg", "encode", "--", text))
    .trim()
    .split(" ");
  for (const [place, cell] of cells.entries()) {
    const lit = [..."abcdefgp"].filter((_, bit) => (parseInt(cell, 16) >> bit) & 1);
    for (const segment of lit)
      await row
        .locator(`[data-segment="${place + 1}${segment}"] path`)
        .last()
        .click();
  }
}

testBoth("a wiring is solved from clicked segments, and then decodes", { ...UPRIGHT, at }, async (page) => {
  const wiring = "cafbdgpe,digits=2-3-1,invert";
  await page.selectOption("#width", "3");
  await page.click("#suggest");
  await observation(page, 2).waitFor();
  await page.click("#solve");
  await page.waitForSelector("text=No observation is complete yet");
  for (const number of [2, 1]) await clickWhatIsSeen(observation(page, number), wiring);
  await page.click("#solve");
  assert.equal(await page.textContent("#wiring"), wiring);
  await page.click("#use-wiring");
  await page.fill("#bytes", "{0x4B, 0x2F, 0xA2}");
  await shows(page, "247");
  await page.fill("#bytes", "4B <b>");
  await page.waitForSelector("[role=alert] >> text=this is not a byte");

  await page.click("#solve-tab");
  await observation(page, 1).locator('[data-segment="1a"]').press("g");
  await page.waitForSelector("#wiring", { state: "detached" });
  await page.click("#solve");
  await page.waitForSelector("[role=alert] >> text=no wiring fits");
});

testBoth("a dropped capture is stepped through, and never becomes a song", { at }, async (page) => {
  await drop(page, "timer.csv", TIMER);
  await shows(page, "1");
  await page.click("#later");
  await shows(page, "2");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("End");
  await shows(page, "3");
  assert.equal(await page.textContent("#moment"), "3 of 3: from 2 s, for 500 ms");
  await drop(page, "notes.txt", "1 2 3 4 |");
  await page.waitForSelector(".outlet [role=alert]");
  assert.equal(await page.locator("figure").count(), 0);
  assert.deepEqual(await ownSongs(page), []);
});

test("an appliance's frames go from its capture to the solver, and its wiring goes back", () =>
  withPage({ at: "#/displays/capture" }, async (page) => {
    await page.setInputFiles("#capture-file", { name: "kettle.vcd", mimeType: "text/plain", buffer: APPLIANCE });
    await page.check("#raw");
    for (const [index, text] of ["23.5", "47.8", "69.0", "81.4"].entries()) {
      await page.click("#capture-tab");
      await page.waitForSelector("#shown code");
      await page.fill("[type=range]", String(index));
      await page.click("#shown button");
      await observation(page, index + 1)
        .locator("[name=shows]")
        .fill(text);
    }
    await observation(page, 1).locator("[name=shows]").fill("23.555");
    await page.waitForSelector('[data-segment="5a"]');
    await observation(page, 1).locator("[name=shows]").fill("23.5");
    await page.waitForSelector('[data-segment="5a"]', { state: "detached" });
    await page.selectOption("#width", "2");
    await page.waitForSelector("text=has more digits than that");
    await page.click("#solve");
    assert.equal(await page.textContent("#wiring"), "frame=AA-1dcbaLLLL-2dcba1pgfe-3dcba2pgfe-LLLL3pgfe-sum");
    await page.click("#use-wiring");
    await shows(page, "23.5");
    await page.fill("[type=range]", "4");
    await shows(page, "96.2");
  }));

testBoth("a photo is read, and its segments can be an observation", { ...UPRIGHT, at }, async (page) => {
  run("seg", "show", "20.57", "-o", join(scratch, "display.png"));
  await drop(page, "display.png", readFileSync(join(scratch, "display.png")), "image/png");
  await shows(page, "20.57");
  await page.waitForFunction(() => document.querySelector(".outlet img")?.naturalWidth > 0);
  await page.click("text=Add to the solver");
  await page.waitForSelector('[data-segment="2p"][aria-checked=true]');
  await page.click("#photo-tab");
  await page.setInputFiles("#photo-file", "docs/images/sheet.png");
  await page.waitForSelector("[role=alert] >> text=display");
});

testBoth("lcd input is drawn as the command draws it", { at: "#/displays/lcd", locale: "zh-CN" }, async (page) => {
  const input = join(scratch, "lcd.txt");
  writeFileSync(input, "2 110111111011");
  await page.fill("#lcd-input", "2 110111111011");
  assert.equal(await page.textContent("pre"), String(run("lcd", input)));
  await page.fill("#lcd-input", "9 1");
  await page.waitForSelector("[role=alert] >> text=放大倍数");
});

test("the site fetches the screen only when it is opened, and then has it offline", () =>
  withPage({ engine: "site" }, async (page, host) => {
    await keptOffline(page);
    assert.ok(!host.served.some(({ path }) => path.startsWith("displays/")));
    await page.click("#back");
    await page.click("#settings");
    await page.click("#displays");
    await page.click("#decode-tab");
    assert.ok(!host.served.some(({ path }) => path.startsWith("scanner/")));
    await host.stop();
    await page.reload();
    await page.fill("#bytes", "06 DB 4F");
    await shows(page, "12.3");
  }));
