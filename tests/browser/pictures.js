// Remakes the manual's pictures of the page: a phone held both ways, in the middle of a song, some screens of the course,
// and a page before and after it is scanned.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SIDEWAYS, UPRIGHT, cursorAt, openSong, withPage } from "./harness.js";
import { exported, run, scratch } from "./hosts.js";

/** Saves screenshots side by side, each in a phone's frame. */
async function save(page, shots, { path, width }) {
  const frame = await page
    .context()
    .browser()
    .newPage({ viewport: { width, height: 680 } });
  const phones = shots.map(
    (shot) =>
      `<img style="border:8px solid #555;border-radius:20px" src="data:image/png;base64,${shot.toString("base64")}">`,
  );
  await frame.setContent(
    `<body style="display:flex;gap:24px;align-items:center;justify-content:center">${phones.join("")}`,
  );
  await frame.screenshot({ path, omitBackground: true });
}

const PICTURES = [
  { path: "docs/images/phone.png", locale: "en-GB", song: "Amazing Grace", played: "5, 1 3 1 3", notes: 5 },
  { path: "docs/images/phone-zh.png", locale: "zh-CN", song: "送别", played: "5 3 5 1' 6", notes: 5 },
];

for (const { path, locale, song, played, notes } of PICTURES) {
  const take = exported(`tempo=100\n0 0 ${played} 0 0`, "picture.wav");
  const shots = [];
  for (const look of [UPRIGHT, { ...SIDEWAYS, colorScheme: "dark" }]) {
    await withPage({ engine: "site", locale, take, ...look }, async (page) => {
      await openSong(page, song);
      await page.check("[value=wait]");
      await page.click("#play");
      await cursorAt(page, notes);
      await page.waitForTimeout(1000);
      shots.push(await page.screenshot());
      if (shots.length === 2) await save(page, shots, { path, width: 1280 });
    });
  }
}

for (const [locale, path] of Object.entries({
  "en-GB": "docs/images/lesson.png",
  "zh-CN": "docs/images/lesson-zh.png",
})) {
  const take = exported("tempo=100\n0 0 1 2 5 0 0", "picture.wav");
  await withPage({ engine: "site", locale, take, at: "#/lesson/tremolo-one-to-five", ...UPRIGHT }, async (page) => {
    const shots = [];
    const shoot = () => page.waitForTimeout(1000).then(async () => shots.push(await page.screenshot()));
    await shoot();
    await page.click("#play");
    await page.waitForSelector(".guiding");
    await shoot();
    await page.click("#back");
    await shoot();
    await save(page, shots, { path, width: 1200 });
  });
}

await withPage({ viewport: { width: 1240, height: 1240 } }, async (page) => {
  const address = (path) => `data:image/png;base64,${readFileSync(path, "base64")}`;
  const table = await page.context().newPage();
  const printed = join(scratch, "printed.png");
  run("export", "songs/farewell.txt", "--no-holes", "--lang", "zh", "--fit", "numbers", "-o", printed);
  await table.setContent(`<body style="margin:0;overflow:hidden;background:#6b4c33;perspective:2200px">
    <img src="${address(printed)}" style="margin:50px 60px;width:1120px;transform:rotateX(9deg) rotateY(-8deg) rotate(-3deg);
      filter:sepia(.35) blur(.5px)">
    <div style="position:fixed;inset:0;background:linear-gradient(115deg,#0000 40%,#0006)">`);
  const photo = join(scratch, "photo.png");
  const holes = join(scratch, "holes.png");
  await table.screenshot({ path: photo });
  run("scan", photo, "--lang", "zh", "-o", holes);
  await table.setViewportSize({ width: 1280, height: 630 });
  await table.setContent(`<body style="margin:0;display:flex;gap:16px;overflow:hidden;background:white">
    ${[photo, holes].map((path) => `<img src="${address(path)}" style="width:632px;align-self:start">`).join("")}`);
  await table.screenshot({ path: "docs/images/scan.jpg", quality: 88 });
});
