// The two sides of the engine give the same answers.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { withPage } from "./harness.js";

const folders = ["songs", "tests/released"];
const paths = folders.flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`));
const files = paths
  .filter((path) => /\.(txt|mid|musicxml|flac)$/.test(path))
  .map((path) => [path, [...readFileSync(path)]]);

/** In the page: everything that the engine says about each file. */
async function askAll([side, files]) {
  const { Engine } = await import("./js/engine/engine.js");
  const [Side] = Object.values(await import(`./js/engine/${side}-side.js`));
  const engine = new Engine(new Side());
  const answers = { start: { ...(await engine.start()), run: "" } };
  const song = { text: "1 2 3", harp: "diatonic", lang: "zh" };
  answers.course = { course: await engine.course(song), grade: await engine.grade(song) };
  answers.drill = { text: await engine.drill({ song, kind: "breath", seed: 7, grade: 3, steps: {} }) };
  const orRefusal = (asking) => asking.catch((error) => ({ refusal: error.report }));

  async function heardIn(song) {
    const rate = 44_100;
    const sound = await engine.play(song, rate);
    const news = [];
    const { promise: done, resolve } = Promise.withResolvers();
    const ear = await engine.listen((item) => news.push(item) && item.type === "done" && resolve(), resolve);
    for (const order of [
      { type: "rate", rate },
      { type: "song", song },
      { type: "wait", song },
    ])
      ear.order(order);
    const samples = [];
    for (let block = await sound.nextBlock(); block.length > 0; block = await sound.nextBlock()) {
      samples.push(block[1000] ?? 0);
      ear.hear(block);
    }
    ear.order({ type: "stop" });
    await done;
    sound.close();
    ear.close();
    return { timing: sound.timing, news: news.slice(0, news.findIndex(({ type }) => type === "done") + 1), samples };
  }

  for (const [index, [path, bytes]] of files.entries()) {
    const lang = index % 2 ? "zh" : "en";
    const opened = await orRefusal(
      engine.open(new Blob([new Uint8Array(bytes)]), { lang, part: 0, encoding: "", locale: "zh-CN" }),
    );
    answers[path] = { opened };
    if (opened.refusal) continue;
    const song = { text: opened.text, lang, width: 400, usualFit: "easy", harp: index % 3 ? "" : "diatonic" };
    const view = await orRefusal(engine.view(song));
    // Chinese glyphs come from whichever font a side has.
    const isLatin = lang === "en" && !/\p{Script=Han}/u.test(song.text);
    if (!isLatin && !view.refusal) {
      view.sheet = null;
      view.messages = view.messages.filter(({ code }) => code !== "missing-glyphs");
    }
    Object.assign(answers[path], { view, contents: await orRefusal(engine.contents(song)) });
    if (view.refusal) continue;
    answers[path].midi = [...new Uint8Array(await (await engine.export("mid", song)).arrayBuffer())];
    answers[path].heard = await heardIn({ ...song, notes: [0, 6] });
  }
  return answers;
}

test("the server and the Worker open, show, export, play and hear every song alike", async () => {
  const answers = {};
  for (const [engine, side] of [
    ["server", "server"],
    ["site", "worker"],
  ]) {
    await withPage({ engine }, async (page) => (answers[side] = await page.evaluate(askAll, [side, files])));
  }
  assert.ok(Object.values(answers.server).filter(({ view, heard }) => view?.sheet && heard.news.length > 3).length > 1);
  for (const [name, ofServer] of Object.entries(answers.server)) {
    const ofWorker = answers.worker[name];
    // The two have different libraries for sines, which may differ in the last bit.
    ofServer.heard?.samples.forEach((sample, at) =>
      assert.ok(Math.abs(sample - ofWorker.heard.samples[at]) < 1e-4, name),
    );
    for (const answer of [ofServer, ofWorker]) delete answer.heard?.samples;
    assert.deepEqual(ofWorker, ofServer, name);
  }
});
