// The program and a headless Chromium, for the browser tests and the page's benchmark.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chromium } from "playwright-core";

const program = resolve(process.env.REEDOUT ?? "target/debug/reedout");
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const folder = mkdtempSync(join(tmpdir(), "reedout-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Exports a song to a scratch file, and returns its path. */
export function exported(song, name) {
  execFileSync(program, ["export", "-o", join(folder, name)], { input: song });
  return join(folder, name);
}

/** Runs `use` on a freshly opened page. With `take`, that recording is the microphone. */
export async function withPage({ args = [], take, ...context }, use) {
  const server = spawn(program, ["practice", "--no-open", "--port", "0", ...args], { stdio: ["ignore", "pipe", "ignore"] });
  const microphone = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", `--use-file-for-fake-audio-capture=${take}%noloop`];
  let browser;
  try {
    const [address] = await once(server.stdout, "data");
    browser = await chromium.launch({ executablePath, args: take ? microphone : [] });
    const page = await browser.newPage({ locale: "en-GB", ...context });
    page.setDefaultTimeout(20_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    await page.goto(String(address).trim());
    await page.waitForSelector("#sheet svg");
    await use(page, server);
    if (faults.length > 0) throw new Error(faults.join("\n"));
  } finally {
    await browser?.close();
    server.kill();
  }
}

/** Types a song into the editor, and waits until the sheet has that many notes. */
export async function typeSong(page, song, notes) {
  if (await page.locator("#editor").isHidden()) await page.click("#edit");
  await page.fill("#text", song);
  await page.waitForFunction((count) => document.getElementById("sheet").dataset.notes === String(count), notes);
}
