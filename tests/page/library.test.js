import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { restoreBackup, writeBackup } from "../../web/js/library/backup.js";
import { pack, packedIn, unpack } from "../../web/js/library/link.js";
import { migrate } from "../../web/js/library/migrate.js";
import { NEW_SETTINGS, nameOf, newSong, search, toSong } from "../../web/js/library/song.js";
import { tab, textsIn } from "./fakes.js";

const source = { name: "duet.mid", encoding: "", part: 2 };
const tunes = [{ id: "twinkle", text: "1 1 5 5" }];

test("what a full store will not take is still there, is in a backup, and is written once there is room", async () => {
  const full = tab();
  full.database.failure = "QuotaExceededError";
  assert.equal(await full.library.add(newSong({ text: "1 2", source }), new ArrayBuffer(5)), false);
  assert.deepEqual([full.troubles.at(-1), full.store.isAtRisk, await textsIn(full.library)], ["full", true, ["1 2"]]);
  assert.match(await (await writeBackup(full)).text(), /"text":"1 2".*"file":"AAAAAAA="/);

  full.database.failure = "";
  await full.preferences.set({ lang: "zh" });
  assert.deepEqual([full.troubles.at(-1), full.store.isAtRisk], ["", false]);
  assert.deepEqual([await textsIn(tab(full.database).library), full.database.tables.files.size], [["1 2"], 1]);
});

test("a tab writes only the preferences that it changes", async () => {
  const first = tab();
  const second = tab(first.database);
  await first.preferences.set({ harp: "diatonic" });
  await second.preferences.set({ mode: "wait" });
  await first.preferences.load();
  assert.deepEqual([first.preferences.values.harp, first.preferences.values.mode], ["diatonic", "wait"]);
});

test("fields of a later version are kept, and those of a wrong type are mended", () => {
  const song = toSong({ id: "a", text: 5, later: [1], settings: { tune: -3, speed: 1e9, harp: null, later: 2 } });
  assert.deepEqual([song.text, song.later, song.settings], ["", [1], { ...NEW_SETTINGS, speed: 120, later: 2 }]);
});

test("a song is called by its name, its title, its file or its first notes", () => {
  const names = [
    { name: "A", title: "B" },
    { title: "B", source },
    { source },
    { text: "\n 1 2  3\n4 " },
    { text: "𠀀".repeat(30) },
  ];
  assert.deepEqual(
    names.map((song) => nameOf(toSong(song))),
    ["A", "B", "duet", "1 2 3 4", `${"𠀀".repeat(24)}…`],
  );
});

test("a search finds names first, then lyrics, whatever the case, width and spacing", () => {
  const songs = [{ title: "送别", text: "L: 长 亭 外 ABC" }, { title: "长亭" }, { title: "Ode to Joy" }].map(toSong);
  const found = (query) => search(songs, query).map(nameOf);
  assert.deepEqual(
    [found("长亭"), found("ＪＯＹ ode"), found("送别 abc"), found("(")],
    [["长亭", "送别"], ["Ode to Joy"], ["送别"], []],
  );
});

test("a backup comes back whole, and restoring it again adds nothing", async () => {
  const old = tab();
  const song = newSong({ name: "<名>", text: "1 2\r\n", source, settings: { dash: "hold" } });
  const bytes = Uint8Array.from({ length: 100_000 }, (_, at) => at);
  await old.library.add(song, bytes.buffer);
  await old.library.add(toSong({ id: "twinkle", isBuiltIn: true, settings: { speed: 50 } }));
  await old.preferences.set({ harp: "diatonic", key: "G" });
  const backup = await writeBackup(old);

  const fresh = tab();
  await fresh.preferences.set({ key: "A" });
  assert.deepEqual(await restoreBackup(backup, fresh), { added: 1, present: 0 });
  assert.deepEqual(await restoreBackup(backup, fresh), { added: 0, present: 1 });
  assert.deepEqual(await fresh.library.all(), await old.library.all());
  assert.deepEqual(new Uint8Array(await fresh.library.file(song.id)), bytes);
  assert.deepEqual([fresh.preferences.values.harp, fresh.preferences.values.key], ["diatonic", "A"]);
});

test("restoring keeps a song that was edited since, and takes one out of the bin", async () => {
  const here = tab();
  const [edited, binned] = [newSong({ text: "1" }), newSong({ text: "2" })];
  await Promise.all([here.library.add(edited), here.library.add(binned)]);
  const backup = await writeBackup(here);
  await here.library.set(edited.id, { text: "1 1" });
  await here.library.set(binned.id, { deleted: 1 });
  assert.deepEqual(await restoreBackup(backup, here), { added: 2, present: 0 });
  assert.deepEqual(await restoreBackup(backup, here), { added: 0, present: 2 });
  assert.deepEqual(await textsIn(here.library), ["1", "1 1", "2"]);
});

test("a file that is no backup, is cut short or is from a later version restores nothing and says which", async () => {
  const here = tab();
  const start = '{"format":"reedout-backup","version":';
  await assert.rejects(restoreBackup(new Blob(["1 2 3"]), here), /not a backup/);
  await assert.rejects(restoreBackup(new Blob([`${start}1,"songs":[{"text":"1"},{"te`]), here), /damaged/);
  await assert.rejects(restoreBackup(new Blob([`${start}1,"songs":[{"text":"1"},null]}`]), here), /damaged/);
  await assert.rejects(restoreBackup(new Blob([`${start}2,"songs":[{"text":"1"}]}`]), here), /newer version/);
  assert.deepEqual(await here.library.all(), []);
});

test("a link carries a song with its settings, and is found in a message", async () => {
  const song = newSong({ name: "给妈妈", text: "茉莉花\n3 3_ 5_ 6-", settings: { dash: "hold", usualFit: "" } });
  const shared = await unpack(packedIn(`看看这个 https://example.org/x/#/shared/${await pack(song)}。`));
  assert.deepEqual([shared.name, shared.text, shared.settings], [song.name, song.text, song.settings]);
});

test("a song is added once, unless it comes with other settings", async () => {
  const { library } = tab();
  const add = (settings) => library.addOnce(newSong({ text: "1 2", settings }));
  assert.equal(new Set(await Promise.all([add({}), add({}), add({ tune: 2 }), add({ tune: 2 })])).size, 2);
});

test("a link that is cut short, or that would swell past the limit, is refused", async () => {
  const packed = await pack(newSong({ text: "1 2 3 4 5 6 7" }));
  const swollen = deflateSync(JSON.stringify({ version: 1, text: "1".repeat(5 << 20) })).toString("base64url");
  for (const bad of [packed.slice(0, -8), "", "a", swollen]) await assert.rejects(unpack(bad), /damaged/);
  const text = Array.from({ length: 20_000 }, (_, at) => (at * 7919) % 100_003).join();
  await assert.rejects(pack(newSong({ text })), /too long for a link/);
});

test("the release's storage is moved over once, though two tabs do it at the same time", async () => {
  const json = JSON.parse(readFileSync("tests/released/page-storage.json", "utf8")).reedout;
  const old = JSON.parse(json);
  const first = tab();
  await Promise.all([first, tab(first.database)].map((into) => migrate(json, { ...into, tunes })));
  const songs = await first.library.all();
  assert.deepEqual(
    songs.map(({ title, text }) => ({ title, text })),
    [{ title: old.ownTitle, text: old.own }, ...old.shelf],
  );
  assert.deepEqual(
    songs.map(({ settings }) => [settings.dash, settings.speed, settings.usualFit]),
    [
      ["hold", 60, ""],
      ["", 60, ""],
      ["", 60, ""],
    ],
  );
  for (const name of ["lang", "harp", "key", "allow", "mode", "countIn", "metronome", "editing"]) {
    assert.equal(first.preferences.values[name], old[name], name);
  }
  await first.library.erase(songs[1].id);
  await migrate(json, { ...first, tunes });
  assert.equal((await first.library.all()).length, 2);
});

test("a built-in song that was open stays built in, and a move that could not be saved is made again", async () => {
  const json = JSON.stringify({
    text: "1 1 5 5",
    own: "3 3",
    fit: "numbers",
    shelf: [null, { text: 7 }, { text: "4" }],
  });
  const full = tab();
  full.database.failure = "QuotaExceededError";
  await migrate(json, { ...full, tunes });
  full.database.failure = "";
  const later = tab(full.database);
  await later.preferences.load();
  await migrate(json, { ...later, tunes });
  assert.deepEqual([await textsIn(later.library), later.preferences.values.song], [["3 3", "4"], "twinkle"]);
  assert.equal((await later.library.get("twinkle")).settings.fit, "numbers");
});
