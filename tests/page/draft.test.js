import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../web/js/library/draft.js";
import { NEW_SETTINGS, newSong, toSong } from "../../web/js/library/song.js";
import { seeded, tab, textsIn } from "./fakes.js";

const KEY = { isOverAll: false, isUndo: false };
const OVER_ALL = { isOverAll: true, isUndo: false };
const UNDO = { isOverAll: false, isUndo: true };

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

test("clearing the text keeps the song, and undoing goes back to it", async () => {
  const { library, draft, song } = await opened("1 2 3 4\r\n");
  await draft.type("", OVER_ALL);
  await draft.type("5 5 5 5", KEY);
  await draft.type("", UNDO);
  await draft.type("1 2 3 4\n", UNDO);
  assert.equal(draft.song.id, song.id);
  assert.deepEqual(await textsIn(library), ["1 2 3 4\r\n"]);
});

test("undoing a paste puts what was pasted in the bin", async () => {
  const { library, draft } = await opened("1 2 3 4");
  await draft.type("5 5 5 5", OVER_ALL);
  await draft.type("1 2 3 4", UNDO);
  assert.deepEqual([await textsIn(library), (await library.all()).length], [["1 2 3 4"], 2]);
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
