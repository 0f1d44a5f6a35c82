// Remakes the manual's pictures of the page: a phone held both ways, in the middle of a song.

import { SIDEWAYS, UPRIGHT, cursorAt, openSong, withPage } from "./harness.js";
import { exported } from "./hosts.js";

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
      shots.push((await page.screenshot()).toString("base64"));
      if (shots.length < 2) return;
      const frame = await page
        .context()
        .browser()
        .newPage({ viewport: { width: 1280, height: 680 } });
      const phones = shots.map(
        (shot) => `<img style="border:8px solid #555;border-radius:20px" src="data:image/png;base64,${shot}">`,
      );
      await frame.setContent(
        `<body style="display:flex;gap:24px;align-items:center;justify-content:center">${phones.join("")}`,
      );
      await frame.screenshot({ path, omitBackground: true });
    });
  }
}
