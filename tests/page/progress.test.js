import assert from "node:assert/strict";
import { test } from "node:test";
import { restoreBackup, writeBackup } from "../../web/js/library/backup.js";
import { newSong } from "../../web/js/library/song.js";
import { tab } from "./fakes.js";

const run = (score, speed, notes = 20) => ({ score, speed, notes, grade: 2 });

test("two tabs add to each other's progress, and a tick does not replace a pass", async () => {
  const one = tab();
  const other = tab(one.database);
  await one.progress.setLesson("a", { isHeard: true, grade: 2 });
  await other.progress.setLesson("b", { isHeard: false, grade: 1 });
  await other.progress.setLesson("a", { isHeard: false, grade: 2 });
  await one.progress.load();
  assert.deepEqual(one.progress.values.lessons, { a: { isHeard: true, grade: 2 }, b: { isHeard: false, grade: 1 } });
});

test("the best run in time is the fastest that was learnt, and a song that has changed starts afresh", async () => {
  const { progress } = tab();
  const best = () => ["waited", "timed", "speed"].map((name) => progress.values.songs.a[name]);
  assert.equal(progress.grade, 1);
  for (const each of [run(95, null), run(80, null), run(60, 100)]) await progress.noteRun("a", each);
  assert.deepEqual([best(), progress.grade], [[95, 60, 100], 2]);
  for (const each of [run(100, 50), run(92, 80), run(89, 100)]) await progress.noteRun("a", each);
  assert.deepEqual([best(), progress.grade], [[95, 92, 80], 3]);
  await progress.noteRun("a", run(40, null, 21));
  assert.deepEqual(best(), [40, 0, 0]);
});

test("a step is counted once though its run was stopped, and is forgotten once it goes well", async () => {
  const { progress } = tab();
  await progress.notePractice("t", { "1>2": [2, 2] });
  await progress.notePractice("t", { "1>2": [2, 3] }, { "1>2": [2, 2] });
  assert.deepEqual([progress.values.steps.t["1>2"], progress.values.days.length], [[2, 3], 1]);
  for (let count = 0; count < 9; count++) await progress.notePractice("t", { "1>2": [0, 4] });
  assert.ok(progress.values.steps.t["1>2"][0] < 0.3);
});

test("a backup carries progress, to a song's new id too, and restoring twice or an older one loses none", async () => {
  const old = tab();
  const here = tab();
  const song = newSong({ text: "1 2 3" });
  await old.library.add(song);
  await old.progress.noteRun(song.id, run(90, null));
  await old.progress.setLesson("a", { isHeard: true, grade: 1 });
  await here.library.add({ ...song, text: "5 6 7" });
  await here.progress.setLesson("b", { isHeard: true, grade: 1 });
  const backup = await writeBackup(old);
  const start = '{"format":"reedout-backup","version":1,"songs":[]';
  const untidy = `${start},"progress":{"days":7,"lessons":null,"songs":"","steps":{"t":{"1>2":"x"}}}}`;
  for (const file of [backup, backup, new Blob([`${start}}`]), new Blob([untidy])]) await restoreBackup(file, here);
  const restored = (await here.library.all()).find(({ text }) => text === "1 2 3");
  assert.deepEqual(Object.keys(here.progress.values.lessons).sort(), ["a", "b"]);
  assert.deepEqual(Object.keys(here.progress.values.songs), [restored.id]);
});
