// Remakes the manual's pictures of the page: a phone held both ways, in the middle of a song, and some screens of the course.

import { SIDEWAYS, UPRIGHT, cursorAt, openSong, withPage } from "./harness.js";
import { exported } from "./hosts.js";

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
