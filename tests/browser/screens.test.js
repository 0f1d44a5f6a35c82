// Every screen, in both languages and themes and at three sizes. With SHOTS=FOLDER, a picture of each is saved there.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { SIDEWAYS, UPRIGHT, closeDialog, openFile, showSongs, type, withPage } from "./harness.js";
import { exported } from "./hosts.js";

const SIZES = { upright: UPRIGHT, sideways: SIDEWAYS, desktop: { viewport: { width: 1240, height: 780 } } };
const BOOK = "title: 小练习\n1=C 4/4\n1 2 3 4 | 5 6 7 | 1' - - - |\ntitle: Study\n1 2\n";
/** Pixels. */
const THUMB = 44;
const axe = readFileSync("node_modules/axe-core/axe.min.js", "utf8");

/** In the page: the controls that are too small for a thumb. A box counts with its label. */
function smallTargets(least) {
  const controls = [...document.querySelectorAll("a, button, select, summary, input")];
  const sizeOf = (control) =>
    (control.matches("[type=checkbox]") ? control.closest("label") : control).getBoundingClientRect();
  const isSmall = ({ width, height }) => width > 0 && Math.min(width, height) < least - 1;
  return controls.filter((control) => isSmall(sizeOf(control))).map((control) => control.outerHTML);
}

async function tourOfLearning(page, host, look) {
  const visit = async (address, part) => {
    await page.goto(`${host.address}#/${address}`);
    await page.waitForSelector(part);
  };
  await visit("welcome", "#diatonic");
  await look("welcome");
  await visit("identify", "#switch");
  await look("identify");
  await visit("microphone/first", "#measure");
  await look("sound-check");
  await visit("lesson/tremolo-one-to-five", "#reading");
  await look("lesson");
  await page.click("#play");
  await page.waitForSelector(".guiding");
  await look("exercise");
  await page.click("#play");
  await page.waitForSelector("#score");
  await look("not-yet");
  for (const [address, part] of Object.entries({
    learn: "#lessons",
    quiz: "#quiz",
    "drill/echo": "#task",
    tuner: "#reeds",
  })) {
    await visit(address, part);
    await look(address.replace("/", "-"));
  }
  await visit("welcome", "#diatonic");
  await page.click("#diatonic");
  await page.waitForSelector("#measure");
  await visit("bends", "#graph");
  await look("bends");
}

async function tour(page, host, look) {
  await look("song");
  if (await page.isVisible("#tools")) await page.click("#tools");
  await page.check("#loop");
  await page.selectOption("#to", "1");
  await look("loop");
  await page.click("#options");
  await look("options");
  await page.click("#share");
  await page.waitForSelector("#link");
  await look("share");
  await closeDialog(page);

  await openFile(page, "练习曲.txt", BOOK);
  await page.waitForSelector("#tune");
  await look("book");
  await page.check("[value=wait]");
  await page.click("#play");
  await page.waitForSelector(".verdict.wrong");
  await look("waiting");
  await page.click("#play");
  await page.waitForSelector(".spot");
  await look("result");
  await type(page, "title: 草稿\n1 2 3 4 |\n5 9 7 |");
  await page.waitForSelector("#messages .error");
  await look("typo");

  await openFile(page, "照片.png", readFileSync(exported("4/4\n1 2 3 4 | 5 5 5 5 5 | 1 - - - |", "page.png")));
  await page.waitForSelector("#sheet image");
  await look("picture");
  await page.click("#check");
  await look("mend");
  await closeDialog(page);

  await showSongs(page);
  await page.click("#own .bare");
  await look("menu");
  await page.click("#delete");
  await page.waitForSelector("#bin");
  await look("songs");
  await page.click("#new");
  await page.waitForSelector("#harmonica div", { state: "attached" });
  await look("new");
  await page.goto(`${host.address}#/settings`);
  await page.waitForSelector("#backup");
  await look("settings");
  await page.goto(`${host.address}#/shared/cut`);
  await page.waitForSelector("p.card");
  await look("bad-link");
  await tourOfLearning(page, host, look);
}

for (const [size, device] of Object.entries(SIZES)) {
  for (const locale of ["zh-CN", "en-GB"]) {
    test(`every screen is accessible, fits and suits a thumb (${size}, ${locale})`, () => {
      const take = exported("tempo=100\n0 0 1 2 | 5 - 0 0 |", "wrong.wav");
      return withPage({ engine: "site", ...device, locale, take }, async (page, host) => {
        const faults = [];
        await page.evaluate(axe);
        await tour(page, host, async (screen) => {
          for (const colorScheme of ["dark", "light"]) {
            await page.emulateMedia({ colorScheme });
            await page.evaluate(() => document.fonts.ready);
            if (process.env.SHOTS)
              await page.screenshot({ path: `${process.env.SHOTS}/${size}-${locale}-${colorScheme}-${screen}.png` });
            const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
            faults.push(...violations.map(({ id, nodes }) => `${screen}, ${colorScheme}: ${id} at ${nodes[0].html}`));
          }
          faults.push(...(await page.evaluate(smallTargets, THUMB)).map((control) => `${screen}: small ${control}`));
          const overflows = await page.$eval(
            ".screen",
            (all) => all.scrollWidth > all.clientWidth || all.scrollHeight > all.clientHeight,
          );
          if (overflows) faults.push(`${screen} overflows`);
        });
        assert.deepEqual(faults, []);
      });
    });
  }
}
