import assert from "node:assert/strict";
import { test } from "node:test";
import { filesIn } from "../../site/build/files.js";

test("every module but the one that starts the page can be imported with no document", async () => {
  const paths = filesIn("web").filter((path) => /^(js|displays)\//.test(path) && /(?<!main)\.js$/.test(path));
  assert.equal(typeof document, "undefined");
  for (const path of paths) await assert.doesNotReject(import(`../../web/${path}`), path);
});

test("all words are in both languages, with the same blanks, and none is defined twice", async () => {
  const paths = filesIn("web/js/words").filter((path) => path !== "words.js");
  const modules = await Promise.all(paths.map((path) => import(`../../web/js/words/${path}`)));
  const { DISPLAY_WORDS } = await import("../../web/displays/words.js");
  const words = [...modules.flatMap(Object.values), DISPLAY_WORDS].flatMap(Object.entries);
  assert.equal(new Set(words.map(([name]) => name)).size, words.length);
  const blanks = (text) => text.match(/\{\w+\}/g)?.sort();
  for (const [name, { en, zh }] of words) {
    assert.deepEqual(blanks(zh), blanks(en), name);
    if (!/otherLanguage|utf-16|aboutFile/.test(name)) assert.match(zh, /\p{Script=Han}/u, name);
  }
});
