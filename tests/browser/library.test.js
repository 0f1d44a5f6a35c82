// The library in a real browser's storage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  SONG,
  choose,
  chosen,
  downloaded,
  openFile,
  openSong,
  ownSongs,
  sheetHas,
  showSongs,
  testBoth,
  titled,
  typeSong,
  withPage,
} from "./harness.js";

const songsAre = (page, count) => page.waitForSelector(`#own h2 small:text-is("${count}")`);

async function secondTab(page, host) {
  const tab = await page.context().newPage();
  await tab.goto(host.address);
  await tab.waitForSelector("#sheet svg");
  return tab;
}

testBoth(
  "songs added in one tab outlast whatever is clicked in another, which follows an edit",
  {},
  async (page, host) => {
    const other = await secondTab(page, host);
    await typeSong(page, "title: First\n1 2", 2);
    await typeSong(page, "title: Second\n1 2 3", 3);
    await other.check("#metronome");
    await choose(other, { key: "G" });
    await other.reload();
    assert.deepEqual(await ownSongs(other), ["Second", "First"]);

    await openSong(other, "Second");
    await page.press("#text", "4");
    await sheetHas(other, 4);
    await showSongs(other);
    await other.click("[aria-label='More for Second']");
    await other.click("#delete");
    await page.click(".notice >> text=Put back");
    await songsAre(other, 2);
  },
);

testBoth("selecting all and pasting keeps both songs, and undo goes back", {}, async (page) => {
  await typeSong(page, `title: First\n${SONG}`, 8);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("title: Second\n1 2 3"));
  for (const [key, title] of [
    ["a", "First"],
    ["v", "Second"],
    ["z", "First"],
    ["Shift+z", "Second"],
  ]) {
    await page.press("#text", `Control+${key}`);
    await titled(page, title);
  }
  await page.waitForSelector("#saved[aria-busy=false]");
  await page.reload();
  assert.deepEqual(await ownSongs(page), ["Second", "First"]);
  await openSong(page, "First");
  assert.equal(await page.inputValue("#text"), `title: First\n${SONG}`);
});

testBoth(
  "many songs and a large book are all kept, searched, and stepped through with the arrow keys",
  {},
  async (page) => {
    const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    const files = Array.from({ length: 120 }, (_, at) => file(`song ${at}.txt`, `1 2\nL: word${at}x la`));
    await showSongs(page);
    await page.setInputFiles("#file", [...files, file("book.txt", `title: T\n${SONG.repeat(50)}\n`.repeat(1200))]);
    await songsAre(page, 121);
    await page.reload();
    await page.click("#more");
    assert.equal(new Set(await ownSongs(page)).size, 121);

    await page.fill("#search", "word7");
    await songsAre(page, 11);
    await page.fill("#search", "word7x");
    assert.deepEqual(await ownSongs(page), ["song 7"]);
    await page.fill("#search", "");
    const lastButOne = await page.locator("#built-in a strong").nth(-2).textContent();
    for (const key of ["ArrowDown", "End", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    await titled(page, lastButOne);
  },
);

testBoth("a song is renamed, deleted, brought back, and erased from the bin", {}, async (page) => {
  await typeSong(page, SONG, 8);
  await page.click("#options");
  await page.click("#rename");
  await page.fill("#name", "<b>For Mum</b>");
  await page.press("#name", "Enter");
  await titled(page, "<b>For Mum</b>");
  await page.click("#options");
  await page.click("#delete");
  await songsAre(page, 0);
  await page.click(".notice >> text=Undo");
  await songsAre(page, 1);
  assert.deepEqual(await ownSongs(page), ["<b>For Mum</b>"]);

  await page.click("#own .bare");
  await page.click("#delete");
  await songsAre(page, 0);
  await page.reload();
  await page.click("#bin summary");
  await page.click("#bin >> text=Empty the bin");
  await page.click("text=Erase for good");
  await page.waitForSelector("#bin", { state: "hidden" });
});

testBoth("a backup and a link take songs to a browser on the other engine", {}, async (page, host) => {
  await openFile(page, "low.txt", "(5 6) 1 2 | 3 2 1 1 2 |");
  await choose(page, { notation: "je" });
  await page.click("#options");
  await page.click("#share");
  const link = await page.inputValue("#link");
  assert.ok(link.startsWith(`${host.address}#/shared/`));
  await page.goto(`${host.address}#/settings`);
  const backup = await downloaded(page, "#backup");

  await withPage({ engine: host.served ? "server" : "site" }, async (other, otherHost) => {
    for (let time = 0; time < 2; time++) {
      await other.goto(link.replace(host.address, otherHost.address));
      await other.waitForSelector("#harmonica > div:nth-child(7).blow");
      assert.deepEqual(await ownSongs(other), ["low"]);
    }
    await other.goto(link.replace(host.address, otherHost.address).slice(0, -9));
    await other.waitForSelector("text=This link is damaged");
    await other.goto(`${otherHost.address}#/settings`);
    await other.setInputFiles("#backup-file", backup.path);
    await other.waitForSelector(".notice >> text=Songs restored: 1");
    await other.click("#own a >> text=low.txt");
    assert.deepEqual(await chosen(other, "notation"), ["je"]);
  });
});

testBoth("my harmonica is used for every song that has none of its own", {}, async (page, host) => {
  await choose(page, { key: "A" });
  await page.goto(`${host.address}#/settings`);
  await page.selectOption("#harp", "diatonic");
  await page.selectOption("#key", "G");
  await openSong(page, "Farewell");
  assert.deepEqual(await chosen(page, "harp", "key"), ["diatonic", "G"]);
  await page.goto(`${host.address}#/song/twinkle`);
  await titled(page, "Twinkle");
  assert.deepEqual(await chosen(page, "harp", "key"), ["diatonic", "A"]);
});

testBoth("a full store is said at once, and the song is still there to back up", {}, async (page) => {
  // This is how a browser fails a write that there is no room for.
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.isFull = true;
    IDBObjectStore.prototype.put = function (...values) {
      if (!window.isFull) return put.apply(this, values);
      Object.defineProperty(this.transaction, "error", { value: new DOMException("", "QuotaExceededError") });
      this.transaction.abort();
    };
  });
  await typeSong(page, "title: Precious\n1 2", 2);
  await page.waitForSelector(".notice >> text=storage is full");
  assert.equal(await page.textContent("#saved"), "Not saved");
  assert.match((await downloaded(page, ".notice >> text=Back up my songs")).bytes.toString(), /Precious/);

  await page.evaluate(() => (window.isFull = false));
  await page.press("#text", "3");
  await page.waitForSelector("[data-topic=storage]", { state: "detached" });
  await page.reload();
  await sheetHas(page, 3);
});

function refuseStorage() {
  const get = () => {
    throw new DOMException("", "SecurityError");
  };
  for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
}

testBoth(
  "with storage switched off the page says so, and works until it is closed",
  { before: refuseStorage },
  async (page) => {
    await page.waitForSelector(".notice >> text=does not let this page keep anything");
    await typeSong(page, "title: Passing\n1 2", 2);
    assert.deepEqual(await ownSongs(page), ["Passing"]);
  },
);

const released = JSON.parse(readFileSync("tests/released/page-storage.json", "utf8")).reedout;
const withOldStorage = (json) => ({
  at: "",
  before: { script: (json) => localStorage.setItem("reedout", json), argument: json },
});

testBoth("the storage that the release wrote is moved over whole", withOldStorage(released), async (page) => {
  const old = JSON.parse(released);
  for (let visit = 0; visit < 2; visit++) {
    await titled(page, "练习");
    assert.deepEqual([await page.inputValue("#text"), await page.inputValue("#speed")], [old.text, "60"]);
    assert.deepEqual(await chosen(page, "harp", "key", "allow", "dash", "fit"), ["diatonic", "G", "bends", "hold", ""]);
    const checked = await Promise.all(["[value=wait]", "#countIn", "#metronome"].map((box) => page.isChecked(box)));
    assert.deepEqual(
      [...checked, await page.isVisible("#text"), await page.textContent("#play")],
      [true, false, true, true, "开始"],
    );
    await page.reload();
  }
  assert.deepEqual(await ownSongs(page), ["练习", "甲", "(5 6) 1 2 [1]"]);
  await openSong(page, "甲");
  assert.equal(await page.inputValue("#text"), old.shelf[0].text);
  assert.equal(await page.evaluate(() => localStorage.reedout), released);
});

testBoth("old storage that is damaged can be downloaded", withOldStorage(released.slice(0, 80)), async (page) => {
  assert.equal((await downloaded(page, ".notice >> text=Download >> nth=-1")).bytes.toString(), released.slice(0, 80));
});
