// Typing, opening and reading one song.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  SONG,
  UPRIGHT,
  choose,
  chosen,
  downloaded,
  isInView,
  openFile,
  openSong,
  ownSongs,
  sheetHas,
  showSongs,
  testBoth,
  titled,
  type,
  typeSong,
} from "./harness.js";
import { exported } from "./hosts.js";

const textIs = (page, pattern) =>
  page.waitForFunction(
    (source) => new RegExp(source, "m").test(document.getElementById("text")?.value),
    pattern.source,
  );
const note = (step, beats) =>
  `<note><pitch><step>${step}</step><octave>5</octave></pitch><duration>${beats}</duration></note>`;
const duet = (first, second) =>
  `<score-partwise><part id="P1"><measure>${first}</measure></part><part id="P2"><measure>${second}</measure></part></score-partwise>`;

testBoth("a song is opened, edited, kept over a reload and downloaded", {}, async (page) => {
  await openFile(page, "song.mid", readFileSync(exported("title: From MIDI\n1=G\n5, 1 2 3 |", "song.mid")));
  await titled(page, "From MIDI");
  assert.match(await page.inputValue("#text"), /5, 1 2 3/);

  const title = "<img src=x onerror=alert(1)> & co";
  await typeSong(page, `title: ${title}\n${SONG}\nL: <b>la</b>`, 8);
  await choose(page, { harp: "diatonic" });
  await page.waitForFunction(() => document.querySelectorAll("#harmonica > div").length === 10);
  await page.reload();
  await page.waitForSelector("#harmonica > div:nth-child(4).blow");
  assert.equal(await page.title(), `${title} · reedout`);
  assert.equal(await page.locator("img, #music b").count(), 0);

  await page.click("#options");
  for (const [kind, start] of Object.entries({ pdf: "%PDF", mid: "MThd", wav: "RIFF", txt: "titl" })) {
    assert.equal((await downloaded(page, `[data-download=${kind}]`)).bytes.subarray(0, 4).toString(), start);
  }
  await page.keyboard.press("Escape");
  assert.deepEqual(await ownSongs(page), [title, "From MIDI"]);
});

testBoth("a message brings its place in the text into view, beside the line's number", UPRIGHT, async (page) => {
  await type(page, "1 2 3 4 |\n".repeat(80) + "1 2 3 4 | ".repeat(12) + "5 6 9 7 1 |\n" + "1 2 3 4 |\n".repeat(80));
  await page.$eval("#text", (text) => text.scrollTo(0, 0));
  await page.click("#messages .place");
  assert.equal(await page.$eval("#text", (text) => text.value.slice(text.selectionStart, text.selectionEnd)), "9");
  assert.equal(await page.textContent("#gutter .faulty"), "81");
  assert.ok(await isInView(page, "#gutter .faulty"));
  assert.ok(await page.$eval("#text", (text) => text.scrollLeft + text.clientWidth > 0.95 * text.scrollWidth));
});

testBoth(
  "with a typo the harmonica can be changed, a download's error clears, and a reload keeps the stage",
  {},
  async (page) => {
    await typeSong(page, SONG, 8);
    await page.press("#text", "9");
    await page.waitForSelector("#messages .error");
    await choose(page, { harp: "diatonic" });
    await page.waitForSelector("#harmonica > div:nth-child(4).blow");
    assert.deepEqual(await chosen(page, "harp"), ["diatonic"]);
    await page.reload();
    await page.waitForSelector("#sheet.stale svg");
    assert.equal(await page.textContent("#readout title"), " 4");
    await page.waitForSelector("#play:disabled");

    await page.click("#options");
    await page.click("[data-download=pdf]");
    await page.waitForSelector("#outcome.trouble");
    await page.keyboard.press("Escape");
    await page.press("#text", "Control+End");
    await page.press("#text", "Backspace");
    await sheetHas(page, 8);
    await page.click("#options");
    assert.equal(await page.textContent("#outcome"), "");
  },
);

testBoth("a long song is drawn as it is scrolled to, and its far notes follow an edit above them", {}, async (page) => {
  await typeSong(page, "1 2 3 4 |\n".repeat(199) + "5 5 5 6 |", 800);
  assert.equal(await page.locator('[data-note="799"]').count(), 0);
  // The sheet goes to what was typed in the next frame.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.$eval("#scroller", (sheet) => (sheet.scrollTop = sheet.scrollHeight));
  await page.click('[data-note="799"]');
  assert.equal(await page.textContent("#readout title"), "14");

  await page.press("#text", "Control+Home");
  await page.press("#text", "Delete");
  await page.keyboard.insertText("1_ 1_");
  await sheetHas(page, 801);
  await page.waitForFunction(() => document.getElementById("scroller").scrollTop < 1000);
  await page.$eval("#scroller", (sheet) => (sheet.scrollTop = sheet.scrollHeight));
  await page.click('[data-note="799"]');
  assert.equal(await page.textContent("#readout title"), "13");
});

testBoth("a part is chosen, of a text or of a file, and stays chosen", { locale: "zh-CN" }, async (page) => {
  await typeSong(page, "X:1\nT:Voices\nK:C\nV:High\ncde|\nV:Low\nCDEFG|", 3);
  await page.selectOption("#part", "2");
  await sheetHas(page, 5);

  const file = duet(note("C", 4), note("G", 4));
  await openFile(page, "二重奏.musicxml", file);
  await textIs(page, /^1 - - -/);
  await page.selectOption("#part", "2");
  await textIs(page, /^5 - - -/);
  await openSong(page, "Voices");
  await sheetHas(page, 5);
  await openSong(page, "二重奏");
  await page.reload();
  await page.waitForSelector("#part");
  assert.equal(await page.inputValue("#part"), "2");
  assert.doesNotMatch(await page.textContent("#part"), /[a-z]{3}/);
  await page.selectOption("#part", "1");
  await textIs(page, /^1 - - -/);
  await page.click("#options");
  assert.equal((await downloaded(page, "#source")).bytes.toString(), file);
  assert.deepEqual(await ownSongs(page), ["二重奏", "Voices"]);
});

testBoth("a book's tunes are picked by title, though the first has an error", {}, async (page) => {
  await openFile(page, "book.txt", "title: One\n1 9\ntitle: Two\n1 2\ntitle: Three\n1 2 3\n");
  await page.waitForSelector("#messages .error");
  await page.selectOption("#tune", { label: "3. Three" });
  await sheetHas(page, 3);
  assert.deepEqual(await page.locator("#tune option").allTextContents(), ["1. (has an error)", "2. Two", "3. Three"]);
  await openSong(page, "Farewell");
  await openSong(page, "book");
  await sheetHas(page, 3);
  await page.press("#tune", "ArrowUp");
  await sheetHas(page, 2);
});

testBoth("what is too long gets one message, with the limit, and the page goes on", {}, async (page) => {
  const bar = `${note("C", 1).repeat(250)}<barline><repeat direction="backward" times="99"/></barline>`;
  await openFile(page, "duet.musicxml", duet(bar, bar));
  await page.waitForSelector("#messages .error >> text=up to 20,000 notes");
  assert.equal(await page.locator("#messages li").count(), 1);

  await type(page, `X:1\nL:1/4\nK:C\nC ${"z1024 ".repeat(200)}`);
  await page.waitForSelector("#messages .error >> text=up to 100,000 symbols");
  await page.waitForSelector("#play:disabled");
  await typeSong(page, "1 2", 2);
  assert.equal(await page.locator("#messages li").count(), 0);

  await openFile(page, "huge.txt", "1 2 3 4 |\n".repeat(450_000));
  await page.waitForSelector(".notice >> text=huge.txt: the page takes texts of up to 4 MiB");
});

testBoth("the remedy of a message is a button, and what it chooses stays with that song alone", {}, async (page) => {
  await typeSong(page, "title: Sharps\n1 #1 2 #2 | 3 4 #4 5 |", 8);
  assert.deepEqual(await chosen(page, "fit"), ["easy"]);
  await choose(page, { fit: "" });
  await page.click("#messages .offer >> text=/pair|two/i");
  await page.waitForSelector("#remarks", { state: "hidden" });
  assert.deepEqual(await chosen(page, "harp"), ["tremolo-24-pair"]);

  await typeSong(page, "title: Low\n(5 6) 1 2 | 3 2 1 1 2 |", 9);
  await page.click("#messages .offer >> text=(5) is a low note");
  await page.waitForSelector("#harmonica > div:nth-child(7).blow");
  await typeSong(page, "order: A\nsection: A\n1 2\nsection: B\n3 4 5", 2);
  assert.deepEqual(await chosen(page, "harp", "notation"), ["tremolo-24", ""]);
  await page.click("#messages .offer");
  await sheetHas(page, 5);
  await openSong(page, "Low");
  await page.waitForSelector("#harmonica > div:nth-child(7).blow");
  assert.deepEqual(await chosen(page, "notation", "repeats"), ["je", ""]);
});

testBoth("a note with no hole offers the easy fit, and the page says how it read a text", {}, async (page) => {
  await typeSong(page, "1=C\n1 2 3 4 5 #4 5 6 7 1' b7 6 b6 5", 14);
  await choose(page, { fit: "" });
  await page.click("#messages .offer >> text=Arrange it");
  await page.waitForFunction(() => !document.getElementById("messages").textContent.includes("no hole"));
  assert.deepEqual(await chosen(page, "fit"), ["easy"]);
  await typeSong(page, "4 5 6 5 4 5", 6);
  await page.click("#messages .offer >> text=/^(Hole tab|Jianpu)/");
  assert.notDeepEqual(await chosen(page, "notation"), [""]);
  await typeSong(page, "(5)(6)12 3[1][2]", 7);
  await page.waitForSelector("#messages >> text=read as JE");
});

testBoth(
  "a file in the wrong encoding is opened again from a list, and no song is lost or doubled",
  {},
  async (page) => {
    await typeSong(page, "title: Mine\n1 2", 2);
    await openFile(page, "sakura.txt", Buffer.concat([Buffer.from("82b382ad82e7", "hex"), Buffer.from("\n6 6 7")]));
    await page.waitForSelector("#messages >> text=it was read as");
    assert.doesNotMatch(await page.textContent("#messages"), /--/);
    await page.selectOption("#messages select", "windows-1252");
    await page.waitForSelector("#messages >> text=the file was read as Western");
    await page.selectOption("#messages select", "utf-16be");
    await page.waitForSelector("#messages .error");
    await page.selectOption("#messages select", "shift_jis");
    await titled(page, "さくら");

    await openFile(page, "wide.txt", Buffer.from("Wide\n1 2 3 4", "utf16le"));
    await page.selectOption(".notice select", "utf-16le");
    await titled(page, "Wide");
    assert.deepEqual(await ownSongs(page), ["Wide", "さくら", "Mine"]);
  },
);

testBoth("another encoding keeps the chosen tune", {}, async (page) => {
  await openFile(page, "book.txt", Buffer.from("title: One\n1 2\ntitle: Fr\xe8re\n1 2 3", "latin1"));
  await page.selectOption("#tune", "2");
  await sheetHas(page, 3);
  await page.selectOption("#messages select", "gbk");
  await page.selectOption("#messages select", "windows-1252");
  await page.waitForFunction(() => document.getElementById("tune").selectedOptions[0]?.text === "2. Frère");
});

testBoth("songs are pasted and dropped anywhere, and a new song starts empty", {}, async (page) => {
  const transfer = (kind, text, name) =>
    page.evaluate(
      ([kind, text, name]) => {
        const data = new DataTransfer();
        if (name) data.items.add(new File([text], name));
        else data.setData("text/plain", text);
        const how = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
        document.body.dispatchEvent(kind === "drop" ? new DragEvent(kind, how) : new ClipboardEvent(kind, how));
      },
      [kind, text, name],
    );
  await transfer("paste", "1 2 3");
  await sheetHas(page, 3);
  await transfer("drop", "5 4 3 2 1", "down.txt");
  await sheetHas(page, 5);
  await showSongs(page);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("6 6"));
  await page.click("#paste");
  await sheetHas(page, 2);
  await showSongs(page);
  await page.click("#new");
  await page.waitForSelector("#text:focus");
  await page.keyboard.insertText("7");
  await sheetHas(page, 1);
  assert.deepEqual(await ownSongs(page), ["7", "6 6", "down", "1 2 3"]);
});

testBoth(
  "with a phone's keyboard up, an input method makes one song, and the sheet shows what is typed",
  UPRIGHT,
  async (page) => {
    await showSongs(page);
    await page.click("#new");
    await page.waitForSelector("#text:focus");
    await page.setViewportSize({ width: 360, height: 340 });
    const devtools = await page.context().newCDPSession(page);
    for (let length = 1; length <= 12; length++) {
      const text = "liang'zhi'lao".slice(0, length);
      await devtools.send("Input.imeSetComposition", { text, selectionStart: length, selectionEnd: length });
    }
    await page.keyboard.insertText("两只老虎");
    await page.keyboard.type("\n1=C 4/4\n1 2 3 1 | 1 2 3 1 |\n3 4 5 - | 3 4 ");
    await sheetHas(page, 13);
    await page.keyboard.type("5");
    await sheetHas(page, 14);
    await page.waitForFunction(() => {
      const note = document.querySelector('[data-note="12"]')?.getBoundingClientRect();
      const frame = document.getElementById("scroller").getBoundingClientRect();
      return note?.top >= frame.top && note.bottom <= frame.bottom;
    });
    assert.deepEqual(await ownSongs(page), ["两只老虎"]);
  },
);

testBoth("the Chinese page has no English in its titles or its errors", { locale: "zh-CN" }, async (page) => {
  await openFile(page, "坏.musicxml", "<score-partwise><part></score-partwise>");
  assert.doesNotMatch(
    (await page.textContent(".notice.trouble")).replace(/musicxml|xml|score-partwise|part|MuseScore/gi, ""),
    /[a-z]{3}/,
  );
  assert.doesNotMatch(await page.textContent("main"), /[a-z]/);
  await page.click("#lang");
  await page.waitForSelector("text=Jasmine Flower");
});
