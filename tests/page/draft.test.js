import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../web/js/library/draft.js";
import { NEW_SETTINGS, newSong, toSong } from "../../web/js/library/song.js";
import { seeded, tab, textsIn } from "./fakes.js";

const KEY = { over: "little", isAtOnce: false };
const OVER_ALL = { over: "all", isAtOnce: true };
const UNDO = { over: "little", isAtOnce: true };

async function opened(text, { library } = tab()) {
  const song = newSong({ text });
  await library.add(song);
  const changes = [];
  return { library, song, changes, draft: new Draft(library, song, ({ kind }) => changes.push(kind)) };
}

test("typing changes the song in place", async () => {
  const { library, draft, song } = await opened("1 2 3 4");
  await Promise.all([draft.type("1 2 3 4 5", KEY), draft.type("1 2 3 4 5 6", KEY)]);
  assert.deepEqual([await textsIn(library), draft.song.id], [["1 2 3 4 5 6"], song.id]);
});

test("a song pasted over another is a new one, with none of its settings", async () => {
  const { library, draft, song } = await opened("1 2 3 5-");
  await draft.choose({ dash: "hold", tune: 2, speed: 60 });
  await draft.type("5 6 7 1-", OVER_ALL);
  assert.deepEqual(await textsIn(library), ["1 2 3 5-", "5 6 7 1-"]);
  assert.deepEqual(draft.song.settings, NEW_SETTINGS);
  assert.equal((await library.get(song.id)).settings.dash, "hold");
});

test("clearing the text keeps the song, and undoing or pasting it back returns to it", async () => {
  const { library, draft, song } = await opened("1 2 3 4\r\n");
  await draft.choose({ key: "G" });
  for (const back of [UNDO, OVER_ALL]) {
    await draft.type("", OVER_ALL);
    await draft.type("1 2 3 4\n", back);
    assert.deepEqual([draft.song.id, draft.song.settings.key], [song.id, "G"]);
  }
  assert.deepEqual(await textsIn(library), ["1 2 3 4\r\n"]);
});

test("undoing and redoing two pastes goes through the three songs, and changes none", async () => {
  const texts = ["1 1 1 1", "2 2 2 2", "3 3 3 3"];
  const { library, draft } = await opened(texts[0]);
  for (const index of [1, 2]) await draft.type(texts[index], OVER_ALL);
  for (const index of [1, 0, 1, 2, 1]) await draft.type(texts[index], UNDO);
  assert.deepEqual([await textsIn(library), (await library.all()).length], [texts, 3]);
});

test("a song that is deleted key by key, to nothing or nearly, is kept whole", async () => {
  const text = "title: A\n1 2 3 4 | 5 6 7 1'";
  for (const left of [0, 2]) {
    const { library, draft } = await opened(text);
    for (let length = text.length - 1; length >= left; length--) void draft.type(text.slice(0, length), KEY);
    await draft.type(`${text.slice(0, left)}5 5 5 5`, KEY);
    assert.deepEqual(await textsIn(library), [text, draft.song.text].sort());
  }
});

test("a slip that is deleted at once leaves nothing, and new notes under the old heading keep the settings", async () => {
  const { library } = tab();
  const draft = new Draft(library, newSong({}), () => {});
  for (const text of ["1", "12", "123", "1234", "12345", "1234", "123", "12", "1", "", "A\n1 2 3 4 5 6"]) {
    await draft.type(text, KEY);
  }
  await draft.choose({ harp: "diatonic" });
  await draft.type("A\n6 5 4 3 2 1", { over: "most", isAtOnce: true });
  assert.deepEqual(
    [await textsIn(library), draft.song.settings.harp],
    [["A\n1 2 3 4 5 6", "A\n6 5 4 3 2 1"], "diatonic"],
  );
});

test("a blank song and a false start leave nothing behind", async () => {
  const { library } = tab();
  const draft = new Draft(library, newSong({}), () => {});
  await draft.choose({ harp: "diatonic" });
  await draft.type("\n", KEY);
  assert.deepEqual(await library.all(), []);
  await draft.type("1", KEY);
  assert.equal((await library.all())[0].settings.harp, "diatonic");
  await draft.type("", KEY);
  assert.deepEqual(await library.all(), []);
});

test("a built-in song keeps its settings, and an edit of it is the user's own", async () => {
  const { library } = tab();
  const draft = new Draft(library, toSong({ id: "twinkle", isBuiltIn: true, text: "1 1 5 5" }), () => {});
  await draft.choose({ speed: 70 });
  await draft.type("1 1 5 5 6", KEY);
  const builtIn = await library.get("twinkle");
  assert.deepEqual([builtIn.text, builtIn.settings.speed, draft.song.settings.speed], ["", 70, 70]);
  assert.deepEqual(await textsIn(library), ["1 1 5 5 6"]);
  await draft.type("1 1 5 5", UNDO);
  assert.deepEqual([draft.song.id, await textsIn(library)], ["twinkle", []]);
});

test("two tabs that edit one song unaware of each other both keep their text", async () => {
  const first = tab();
  const { draft, song, library } = await opened("1 2 3 4", first);
  const changes = [];
  const other = new Draft(tab(first.database).library, song, ({ kind }) => changes.push(kind));
  await draft.type("1 2 3 4 5", KEY);
  await other.choose({ speed: 50 });
  assert.equal((await library.get(song.id)).text, "1 2 3 4 5");
  await Promise.all([other.type("1 2 3 4 6", KEY), other.type("1 2 3 4 6 6", KEY)]);
  assert.deepEqual(await textsIn(library), ["1 2 3 4 5", "1 2 3 4 6 6"]);
  assert.equal(changes.at(-1), "clashed");
});

test("a song that another tab has erased comes back when it is edited", async () => {
  const { library, draft, song } = await opened("1 2 3 4");
  await library.erase(song.id);
  await draft.type("1 2 3 4 5", KEY);
  assert.deepEqual(await textsIn(library), ["1 2 3 4 5"]);
  await library.erase(song.id);
  await draft.putBack();
  assert.deepEqual(await textsIn(library), ["1 2 3 4 5"]);
});

test("another part of a file replaces its text, unless that was edited", async () => {
  const { library, draft } = await opened("1 1 1 1");
  const reading = { source: { name: "duet.mid", encoding: "", part: 2 }, file: new ArrayBuffer(3) };
  await draft.reread({ ...reading, text: "2 2 2 2", isEdited: false });
  assert.deepEqual(await textsIn(library), ["2 2 2 2"]);
  await draft.reread({ ...reading, text: "3 3 3 3", isEdited: true });
  assert.deepEqual(await textsIn(library), ["2 2 2 2", "3 3 3 3"]);
  assert.equal((await library.file(draft.song.id)).byteLength, 3);
});

test("however two tabs take turns, the last text that each typed is in the library", async () => {
  const below = seeded(7);
  const first = tab();
  const { draft, song, library } = await opened("1 2 3 4", first);
  const drafts = [draft, new Draft(tab(first.database).library, song, () => {})];
  for (let turn = 0; turn < 300; turn++) {
    const [mine, theirs] = below(2) ? drafts : [...drafts].reverse();
    if (below(3) === 0) await mine.refresh();
    const hasSeenTheirs = mine.song.text === theirs.song.text;
    const wasKept = (await textsIn(library)).includes(theirs.song.text);
    await mine.type(`${turn} 5 5 5 5`, below(5) ? KEY : OVER_ALL);
    const texts = await textsIn(library);
    assert.ok(texts.includes(mine.song.text));
    assert.ok(hasSeenTheirs || !wasKept || texts.includes(theirs.song.text));
  }
});
