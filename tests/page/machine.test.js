import assert from "node:assert/strict";
import { test } from "node:test";
import { barsOf, namesOf, notesOf, wholeBars } from "../../web/js/play/bars.js";
import { initialState, nextNote, shownMarks, step } from "../../web/js/play/machine.js";
import { countAt, noteAt } from "../../web/js/play/position.js";
import { seeded } from "./fakes.js";

const toggle = { type: "toggle" };
const load = { type: "load", notes: 8, loop: null };
const loop = { type: "loop", loop: { first: 4, end: 8 } };
const mark = (note) => ({ type: "mark", note, verdict: "right" });
const done = (score, finished = true, more = {}) => ({
  type: "done",
  finished,
  score,
  heard: true,
  advice: [],
  spots: [],
  steps: {},
  again: false,
  ...more,
});
const coached = (round, speed = 1) => ({ type: "coached", round, speed });
const attempts = (kept, ...attempts) => ({ type: "attempts", kept, attempts });

/** The state after the events, and the effects of the last one. */
function after(mode, ...events) {
  const last = [load, ...events].reduce(({ state }, event) => step(state, event), { state: initialState(mode) });
  return { ...last.state, effects: last.effects.filter(({ type }) => type !== "follow") };
}

test("a round runs from the cursor to the end, and leaves the cursor at the start", () => {
  const events = [{ type: "goTo", note: 3 }, toggle];
  assert.deepEqual(after("hear", ...events).effects, [
    { type: "begin", round: 1, mode: "hear", span: { first: 0, end: 8 }, from: 3, isLooped: false, run: null },
  ]);
  const ended = after("hear", ...events, { type: "reached", round: 1, note: 7 }, { type: "ended", round: 1 });
  assert.deepEqual([ended.round, ended.cursor, ended.effects], [null, 0, [{ type: "halt" }]]);
});

test("Stop keeps the place", () => {
  const stopped = after("hear", toggle, { type: "reached", round: 1, note: 5 }, toggle);
  assert.deepEqual([stopped.round, stopped.cursor], [null, 5]);
});

test("nothing plays while the song is being read, or cannot be", () => {
  assert.deepEqual(after("hear", { type: "unload", isAnotherPiece: false }, toggle).effects, []);
});

test("a loop comes round to its first note", () => {
  const looping = after("hear", loop, toggle);
  const [{ span, from, isLooped }] = looping.effects;
  assert.deepEqual([span, from, isLooped], [loop.loop, 4, true]);
  assert.equal(nextNote({ ...looping, cursor: 7 }), 4);

  const timing = {
    times: [
      [2, 3],
      [3, 3.5],
    ],
    count_in: [1, 2],
    period: 4,
  };
  assert.deepEqual(
    [0, 3.2, 3.6, 6.9, 7.1, 403.1].map((now) => noteAt(timing, now, 1)),
    [1, 1, 0, 0, 1, 1],
  );
  assert.deepEqual(
    [0, 1.5, 2.5, 3.1].map((now) => countAt(timing, now, 1)),
    [2, 2, 1, 0],
  );
});

test("a run outlasts another speed, another mode, a stop and a lost microphone", () => {
  const half = [
    toggle,
    coached(1, 0.8),
    mark(0),
    mark(1),
    attempts(0, "a", "x"),
    attempts(1, "b"),
    { type: "next", note: 2 },
  ];
  const timed = { type: "mode", mode: "timed" };
  for (const breaks of [
    [timed],
    [timed, { type: "restart" }],
    [toggle, done(100, false), toggle],
    [{ type: "deafened" }, toggle],
  ]) {
    const { effects, marks, round } = after("wait", ...half, ...breaks);
    const { from, span, run } = effects.at(-1);
    assert.deepEqual([from, span.first, run.begun, run.attempts, run.speed], [2, 0, 0, ["a", "b"], 0.8]);
    assert.ok(round !== null && run.hasWaited && marks.size === 2);
  }
  assert.deepEqual(after("wait", ...half, { type: "goTo", note: 5 }).run.attempts, []);
});

test("hearing how the song goes on leaves the run where it was", () => {
  const half = [toggle, coached(1), mark(0), mark(1), attempts(0, "a", "b"), { type: "next", note: 2 }];
  const heard = [{ type: "mode", mode: "hear" }, done(100, false), { type: "reached", round: 2, note: 6 }];
  const hearing = after("wait", ...half, ...heard);
  assert.deepEqual([hearing.cursor, hearing.marks.size], [6, 2]);
  for (const rest of [[], [{ type: "ended", round: 2 }, toggle]]) {
    const { effects, marks } = after("wait", ...half, ...heard, ...rest, { type: "mode", mode: "wait" });
    assert.deepEqual([effects.at(-1).from, effects.at(-1).run.attempts, marks.size], [2, ["a", "b"], 2]);
  }
  assert.equal(after("wait", toggle, coached(1), ...heard, { type: "mode", mode: "wait" }).cursor, 6);
});

test("a flaw is shown only on a right note", () => {
  const flaw = (note, flawed) => ({ type: "flaw", note, flawed });
  const flawed = [0, 1, 2].flatMap((note) => [mark(note), flaw(note, true)]);
  const changed = [flaw(1, false), { ...mark(2), verdict: "wrong" }, flaw(2, false)];
  const { marks } = after("timed", toggle, coached(1), ...flawed, ...changed);
  assert.deepEqual([...marks.values()], ["flawed", "right", "wrong"]);
});

test("a loop's marks stay with their score, under the next round's and after Stop", () => {
  const shown = (...events) => {
    const { marks, earlier } = shownMarks(after("wait", loop, toggle, coached(1), ...events));
    return { marks: [...marks.keys()], earlier: [...earlier.keys()] };
  };
  const round = [mark(4), mark(5), done(75, true, { again: true }), mark(4)];
  assert.deepEqual(shown(...round), { marks: [4], earlier: [4, 5] });
  assert.deepEqual(shown(...round, toggle, done(100, false)), { marks: [4, 5], earlier: [] });
});

test("another mode does not stop the song", () => {
  const { effects } = after("hear", toggle, { type: "reached", round: 1, note: 3 }, { type: "mode", mode: "wait" });
  assert.deepEqual([effects.at(-1).mode, effects.at(-1).from], ["wait", 3]);
});

test("the other weak places are remembered while one is practised", () => {
  const run = [
    toggle,
    coached(1),
    done(60, true, {
      spots: [
        [0, 2],
        [4, 8],
      ],
    }),
  ];
  const practice = [
    { type: "practise", loop: { first: 0, end: 2 } },
    coached(2),
    done(100, true, { again: true, clean: true }),
  ];
  assert.deepEqual(after("wait", ...run, ...practice).spots, [
    { first: 0, end: 2, isClean: true },
    { first: 4, end: 8, isClean: false },
  ]);
});

test("hearing the take or the demonstration leaves the result, the marks and the place", () => {
  const stopped = [toggle, coached(1), mark(0), { type: "next", note: 1 }, toggle, done(100, false)];
  const heard = [
    { type: "aside", kind: "demonstration" },
    { type: "reached", round: 2, note: 7 },
    { type: "ended", round: 2 },
  ];
  assert.deepEqual(
    { ...after("wait", ...stopped, ...heard), rounds: 1, effects: [] },
    { ...after("wait", ...stopped), effects: [] },
  );
});

test("a pickup and the passes of a repeat have names of their own", () => {
  assert.deepEqual(namesOf([0, 1, 2, 1, 3].map((number) => [number, 0, 0])), [
    "pickup",
    "1 (pass 1)",
    "2",
    "1 (pass 2)",
    "3",
  ]);
});

test("what comes late from an earlier round does not touch the present one", () => {
  const late = [
    { type: "reached", round: 1, note: 6 },
    { type: "ended", round: 1 },
    { type: "failed", round: 1 },
  ];
  const heard = after("hear", toggle, { type: "goTo", note: 2 }, ...late);
  assert.deepEqual([heard.round, heard.cursor], [2, 2]);

  const news = [mark(0), { type: "next", note: 1 }, done(100)];
  const waited = after("wait", toggle, coached(1), { type: "goTo", note: 5 }, coached(2), ...news, mark(5));
  assert.deepEqual([waited.round, waited.cursor, waited.result, [...waited.marks.keys()]], [2, 5, null, [5]]);
});

test("a round that is stopped still gets its score, unless the song has changed", () => {
  const played = [toggle, coached(1), mark(0)];
  assert.equal(after("wait", ...played, toggle, done(50, false)).result.score, 50);
  const changed = after("wait", ...played, { type: "unload", isAnotherPiece: true }, load, mark(1), done(50, false));
  assert.deepEqual([changed.result, changed.marks.size, changed.coached], [null, 0, []]);
});

test("in a loop the last score stays up, and a loop with nothing to play ends", () => {
  const again = after("wait", loop, toggle, coached(1), mark(4), done(75, true, { again: true }));
  assert.deepEqual([again.round, again.result.score, again.marks.size], [1, 75, 0]);
  const scraps = [done(0, true, { again: true, heard: false, advice: ["missed"] }), toggle, done(100, false)];
  assert.equal(scraps.reduce((state, event) => step(state, event).state, again).result.score, 75);
  assert.equal(after("wait", loop, toggle, coached(1), done(0)).round, null);
});

test("losing the microphone stops only a round that needs it", () => {
  assert.equal(after("hear", toggle, { type: "deafened" }).round, 1);
  const deaf = after("wait", toggle, coached(1), { type: "deafened" });
  assert.deepEqual([deaf.round, deaf.coached], [null, []]);
});

test("an edit keeps the place as far as the song reaches, and another piece starts afresh", () => {
  const shorter = { type: "load", notes: 3, loop: null };
  assert.equal(after("hear", { type: "goTo", note: 6 }, { type: "unload", isAnotherPiece: false }, shorter).cursor, 2);
  const other = after("hear", loop, { type: "unload", isAnotherPiece: true });
  assert.deepEqual([other.cursor, other.loop], [0, null]);
});

test("whatever happens, one round at most sounds, and the state says which", () => {
  const below = seeded(16);
  let state = initialState("wait");
  let sounding = null;
  for (let count = 0; count < 20_000; count++) {
    const round = state.rounds - below(2);
    const events = [
      ...[toggle, toggle, load, load, loop, mark(below(8)), done(50), coached(round)],
      done(50, below(2) === 0, { again: below(2) === 0 }),
      { type: "aside", kind: ["take", "demonstration"][below(2)] },
      ...["stop", "restart", "again", "deafened", "dismiss"].map((type) => ({ type })),
      ...["ended", "failed"].map((type) => ({ type, round })),
      { type: "unload", isAnotherPiece: below(2) === 0 },
      { type: "goTo", note: below(12) - 2 },
      { type: "mode", mode: ["hear", "wait", "timed"][below(3)] },
      { type: "practise", loop: { first: 0, end: 4 } },
    ];
    const next = step(Object.freeze(state), events[below(events.length)]);
    for (const effect of next.effects.filter(({ type }) => type === "begin" || type === "halt")) {
      assert.equal(sounding === null, effect.type === "begin");
      sounding = effect.round ?? null;
    }
    state = next.state;
    assert.equal(state.round, sounding);
    assert.ok(state.cursor >= 0 && state.cursor < 8);
  }
});

test("a loop is of whole bars, and bars of rest make none", () => {
  const bars = [
    [1, 0, 4],
    [2, 4, 4],
    [3, 4, 6],
    [4, 6, 9],
  ];
  assert.deepEqual(barsOf(bars, { first: 5, end: 7 }), { from: 2, to: 3 });
  assert.deepEqual(wholeBars(bars, { first: 5, end: 70 }), { first: 4, end: 9 });
  assert.equal(notesOf(bars, { from: 1, to: 1 }), null);
});
