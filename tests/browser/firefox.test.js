// The main path through the static site, in Firefox.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { SONG, recording } from "./harness.js";
import { exported, scratch, startSite } from "./hosts.js";

const executablePath = process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();

/** Firefox runs no audio without a speaker, so it gets one that plays to nowhere. */
async function startSpeaker() {
  const socket = join(scratch, "speaker");
  const modules = ["module-null-sink", `module-native-protocol-unix auth-anonymous=1 socket=${socket}`];
  const options = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", ...modules.map((module) => `--load=${module}`)];
  const server = spawn("pulseaudio", options, {
    env: { ...process.env, HOME: scratch, XDG_RUNTIME_DIR: scratch },
    stdio: "ignore",
  });
  while (!existsSync(socket) && server.exitCode === null) await setTimeout(50);
  return { address: `unix:${socket}`, stop: () => server.kill() };
}

/** In the page. Firefox's own fake microphone only hums, so this one plays a recording. */
function useAsMicrophone(bytes) {
  navigator.mediaDevices.getUserMedia = async () => {
    const context = new AudioContext();
    const source = new AudioBufferSourceNode(context, {
      buffer: await context.decodeAudioData(new Uint8Array(bytes).buffer),
    });
    const microphone = context.createMediaStreamDestination();
    source.connect(microphone);
    source.start();
    return microphone.stream;
  };
}

test("in Firefox a song is opened, typed, kept offline, heard and played", async () => {
  const host = await startSite();
  const speaker = await startSpeaker();
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    env: { ...process.env, PULSE_SERVER: speaker.address },
  });
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    const click = (selector) => page.locator(selector).click();
    await page.setViewport({ width: 1240, height: 780 });
    await page.goto(`${host.address}#/song/twinkle`);
    await page.waitForSelector("#sheet svg");
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

    await click("#back");
    await (await page.waitForSelector("#file")).uploadFile(exported("title: 饕餮\n1 2 3", "song.mid"));
    await page.waitForSelector('#sheet[data-notes="3"]');
    await click("#edit");
    await page.$eval("#text", (text) => text.select());
    await page.type("#text", SONG);
    await page.waitForSelector('#sheet[data-notes="8"]');
    await page.waitForSelector("#saved[aria-busy=false]");

    await host.stop();
    await page.reload();
    await page.waitForSelector('#sheet[data-notes="8"]');
    await click("#play");
    await page.waitForSelector('#sheet[data-cursor="2"]');
    await click("#play");
    await click('[data-note="0"]');

    await page.evaluate(useAsMicrophone, [...readFileSync(recording("1 - 1 2 | 3 4 3 2 | 1 - - - |"))]);
    await click("[value=wait]");
    await click("#play");
    await page.waitForSelector("#score");
    assert.equal(await page.$eval("#score", (score) => score.textContent), "100%");

    await click("#back");
    await page.waitForSelector("#own a");
    assert.deepEqual(await page.$$eval("#own strong", (names) => names.map((name) => name.textContent)), [
      SONG,
      "饕餮",
    ]);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
    speaker.stop();
    await host.stop();
  }
});
