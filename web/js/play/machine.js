/**
 * The state of play. `step` is a pure function from a state and an event to the next state and what must be done
 * about it. It knows no document, clock or sound. A note is an index in playing order.
 */

/** @import { Done, RoundNews } from "../engine/shapes.js" */

/** @typedef {"hear" | "wait" | "timed"} Mode */
/** @typedef {"demonstration" | "take"} Aside What can be heard between two rounds, and leaves the run as it is. */
/** @typedef {{ first: number, end: number }} Span The first note, and the one after the last. */
/** @typedef {ReadonlyMap<number, string>} Marks The verdict on each note. A right one may be "flawed" instead. */

/**
 * @typedef {object} Run One marked way through the song or the loop. It outlasts a stop, and another speed or mode.
 * @property {number} begun Its first note.
 * @property {unknown[]} attempts The engine's record of it, which only the engine reads.
 * @property {boolean} hasWaited Whether the song waited in any part of it.
 * @property {number} speed The slowest that it was played at, as a share of the song's tempo.
 * @property {Done["steps"]} steps Those that have been reported already, when it was stopped.
 */

/**
 * @typedef {object} State
 * @property {number} notes How many the song has. There are none while it cannot be read.
 * @property {Mode} mode
 * @property {number} cursor
 * @property {Span | null} loop
 * @property {number | null} round The number of the round that is under way, from Play until it is stopped or ends.
 * @property {{ kind: Aside, cursor: number } | null} aside What that round is instead, and where to go back to.
 * @property {number} rounds How many have begun. Sound and news come late, and must not be taken for a later round's.
 * @property {number} marked The round whose news is wanted, or 0.
 * @property {number[]} coached The rounds that the engine has still to end, oldest first. Its news is about the first.
 * @property {Run | null} run
 * @property {number} leftAt Where that had come to when the mode was changed to "hear", which moves the cursor on.
 * @property {Marks} marks Those of the last run.
 * @property {Marks} scored Those that the result is of. In a loop the next run has begun by then.
 * @property {string} guidance
 * @property {number} count The clicks of the count-in that are left, with the one that has just sounded.
 * @property {Done | null} result
 * @property {(Span & { isClean: boolean })[]} spots The places that the last run showed to need practice.
 */

/**
 * @typedef {{ type: "unload", isAnotherPiece: boolean }
 *   | { type: "load", notes: number, loop: Span | null }
 *   | { type: "toggle" | "stop" | "restart" | "again" | "dismiss" | "deafened" }
 *   | { type: "mode", mode: Mode }
 *   | { type: "aside", kind: Aside }
 *   | { type: "goTo", note: number }
 *   | { type: "loop", loop: Span | null }
 *   | { type: "practise", loop: Span }
 *   | { type: "coached", round: number, speed: number }
 *   | { type: "ended" | "failed", round: number }
 *   | { type: "reached", round: number, note: number }
 *   | { type: "counted", round: number, count: number }
 *   | RoundNews} PlayEvent
 */

/**
 * @typedef {object} Begin
 * @property {"begin"} type
 * @property {number} round
 * @property {Mode | Aside} mode
 * @property {Span} span
 * @property {number} from The note to start at.
 * @property {boolean} isLooped
 * @property {Run | null} run
 */

/** @typedef {{ type: "judged", done: Done, run: Run, isWholeSong: boolean }} Judged */
/** @typedef {Begin | Judged | { type: "halt" } | { type: "follow" }} Effect */
/** @typedef {{ state: State, effects: Effect[] }} Step */

/** What is known of a run, before there has been one. */
const UNMARKED = { marked: 0, run: null, leftAt: 0, marks: new Map(), scored: new Map(), result: null, spots: [] };

/**
 * @param {string} mode
 * @returns {State}
 */
export function initialState(mode) {
  return {
    ...UNMARKED,
    notes: 0,
    mode: mode === "wait" || mode === "timed" ? mode : "hear",
    cursor: 0,
    loop: null,
    round: null,
    aside: null,
    rounds: 0,
    coached: [],
    guidance: "",
    count: 0,
  };
}

/**
 * The note after the cursor's.
 * @param {State} state
 */
export const nextNote = ({ cursor, loop }) => (loop?.end === cursor + 1 ? loop.first : cursor + 1);

/** @param {State} state */
export const isListening = ({ round, mode, aside }) => round !== null && mode !== "hear" && aside === null;

/**
 * Whether that note was on the right hole, with or without a flaw.
 * @param {State} state
 * @param {number} note
 */
export const isRight = ({ marks }, note) => ["right", "flawed"].includes(marks.get(note) ?? "");

/**
 * The marks for the sheet. In a loop, those of the round that was scored stay until the next round's replace them.
 * @param {State} state
 * @returns {{ marks: Marks, earlier: Marks }}
 */
export function shownMarks(state) {
  const { loop, result, marks, scored } = state;
  if (loop === null || !result?.finished) return { marks, earlier: new Map() };
  return isListening(state) ? { marks, earlier: scored } : { marks: scored, earlier: new Map() };
}

/** @param {State} state */
const spanOf = ({ loop, notes }) => loop ?? { first: 0, end: notes };

/**
 * @param {number} begun
 * @returns {Run}
 */
const newRun = (begun) => ({ begun, attempts: [], hasWaited: false, speed: Infinity, steps: {} });

/**
 * @param {State} state
 * @returns {Step}
 */
const stay = (state) => ({ state, effects: [] });

/**
 * @param {State} state
 * @returns {Step}
 */
function stop(state) {
  if (state.round === null) return stay(state);
  const cursor = state.aside?.cursor ?? state.cursor;
  return { state: { ...state, cursor, round: null, aside: null, guidance: "", count: 0 }, effects: [{ type: "halt" }] };
}

/**
 * @param {State} before
 * @returns {Step}
 */
function begin(before) {
  if (before.notes === 0) return stay(before);
  const { state, effects } = stop(before);
  const { loop, cursor, mode } = state;
  const span = spanOf(state);
  const from = cursor < span.first || cursor >= span.end ? span.first : cursor;
  const round = state.rounds + 1;
  const run = mode === "hear" ? null : (state.run ?? newRun(from));
  const marks = new Map(state.run ? [...state.marks].filter(([note]) => !run || note < from) : []);
  // In a loop the last score stays up, as the one to beat.
  const result = loop ? state.result : null;
  const marked = run ? round : 0;
  return {
    state: { ...state, round, rounds: round, marked, cursor: from, run: run ?? state.run, marks, result },
    effects: [...effects, { type: "begin", round, mode, span, from, isLooped: loop !== null, run }, { type: "follow" }],
  };
}

/**
 * @param {State} before
 * @param {Aside} kind
 * @returns {Step}
 */
function beginAside(before, kind) {
  const { state, effects } = stop(before);
  if (state.notes === 0 || before.aside?.kind === kind) return { state, effects };
  const span = spanOf(state);
  const round = state.rounds + 1;
  const from = span.first;
  return {
    state: { ...state, round, rounds: round, aside: { kind, cursor: state.cursor } },
    effects: [...effects, { type: "begin", round, mode: kind, span, from, isLooped: false, run: null }],
  };
}

/**
 * @param {State} state
 * @param {number} note
 * @returns {Step}
 */
function move(state, note) {
  const cursor = Math.max(0, Math.min(note, state.notes - 1));
  return { state: { ...state, cursor }, effects: [{ type: "follow" }] };
}

/**
 * The user has chosen another place, where a new run starts.
 * @param {State} state
 * @param {number} note
 */
function jump(state, note) {
  const stopped = stop(state);
  const moved = move({ ...stopped.state, run: null, marked: 0 }, note);
  const next = state.round === null || state.aside ? moved : begin(moved.state);
  return { state: next.state, effects: [...stopped.effects, ...next.effects] };
}

/** @param {State} state */
const goOn = (state) => (state.round === null || state.aside ? stay(state) : begin(state));

/**
 * A player who is stuck may hear how the song goes on, and is then taken back to where their run had come to.
 * @param {State} before
 * @param {Mode} mode
 * @returns {Step}
 */
function changeMode(before, mode) {
  if (!before.run || (before.mode === "hear") === (mode === "hear")) return goOn({ ...before, mode });
  if (before.run.attempts.length === 0) return goOn({ ...before, mode, run: null });
  const { state, effects } = before.aside ? stop(before) : stay(before);
  const place = mode === "hear" ? { leftAt: state.cursor } : { cursor: state.leftAt };
  const next = goOn({ ...state, ...place, mode });
  return { state: next.state, effects: [...effects, ...next.effects, { type: "follow" }] };
}

/** @param {State} state */
const finish = (state) => stop({ ...state, cursor: spanOf(state).first });

/**
 * @param {State} state
 * @param {Done} done
 */
function spotsAfter({ spots, loop }, done) {
  const isLooped = (/** @type {Span} */ { first, end }) => first === loop?.first && end === loop.end;
  if (spots.some(isLooped))
    return spots.map((spot) => (isLooped(spot) && done.clean ? { ...spot, isClean: true } : spot));
  return done.spots.map(([first, end]) => ({ first, end, isClean: false })).filter((spot) => !isLooped(spot));
}

/**
 * @param {State} state
 * @param {Run} run
 * @param {Done} done
 * @returns {Step}
 */
function judge(state, run, done) {
  // Nobody stops a loop just as a round ends, and the scrap of the next would take the place of its score.
  const isScrap = state.loop !== null && state.result?.finished && !(done.finished && done.heard);
  const isWorthTelling = !isScrap && (done.heard || done.advice.length > 0);
  const told = isWorthTelling ? { ...state, result: done, scored: state.marks, spots: spotsAfter(state, done) } : state;
  /** @type {Effect[]} */
  const judged = done.heard ? [{ type: "judged", done, run, isWholeSong: state.loop === null }] : [];
  if (done.again) {
    const next = { ...newRun(spanOf(state).first), hasWaited: state.mode === "wait", speed: run.speed };
    return { state: { ...told, run: next, marks: new Map() }, effects: judged };
  }
  if (!done.finished) return { state: { ...told, run: { ...run, steps: done.steps } }, effects: judged };
  const first = spanOf(state).first;
  const over = state.aside ? stay({ ...told, aside: { ...state.aside, cursor: first } }) : finish(told);
  return { state: { ...over.state, run: null }, effects: [...over.effects, ...judged] };
}

/**
 * @param {State} before
 * @param {RoundNews} news
 * @returns {Step}
 */
function hear(before, news) {
  const [round, ...later] = before.coached;
  const state = news.type === "done" && !news.again ? { ...before, coached: later } : before;
  const { run } = state;
  if (round !== state.marked || !run) return stay(state);
  const isUnderWay = round === state.round;
  switch (news.type) {
    case "next":
      return state.aside ? stay(state) : move(state, news.note);
    case "mark":
      return stay({ ...state, marks: new Map(state.marks).set(news.note, news.verdict) });
    case "unmark":
      return stay({ ...state, marks: new Map([...state.marks].filter(([note]) => note !== news.note)) });
    case "flaw":
      if (!isRight(state, news.note)) return stay(state);
      return stay({ ...state, marks: new Map(state.marks).set(news.note, news.flawed ? "flawed" : "right") });
    case "attempts":
      return stay({ ...state, run: { ...run, attempts: [...run.attempts.slice(0, news.kept), ...news.attempts] } });
    case "guidance":
      return stay(isUnderWay ? { ...state, guidance: news.text ?? "" } : state);
    default:
      return judge(state, run, news);
  }
}

/**
 * @param {State} state
 * @param {{ round: number, speed: number }} coached
 */
function noteCoach(state, { round, speed }) {
  const { run, mode } = state;
  const going = run && { ...run, hasWaited: run.hasWaited || mode === "wait", speed: Math.min(run.speed, speed) };
  return stay({ ...state, coached: [...state.coached, round], run: going });
}

/**
 * @param {State} state
 * @param {PlayEvent} event
 * @returns {Step}
 */
export function step(state, event) {
  switch (event.type) {
    case "unload": {
      const stopped = stop(state);
      const place = event.isAnotherPiece ? { cursor: 0, loop: null } : {};
      return { ...stopped, state: { ...stopped.state, ...place, ...UNMARKED, notes: 0 } };
    }
    case "load":
      return stay(move({ ...state, notes: event.notes, loop: event.loop }, state.cursor).state);
    case "toggle":
      return state.round === null || state.aside ? begin(state) : stop(state);
    case "stop":
      return stop(state);
    case "restart":
      return state.mode === "wait" ? stay(state) : goOn(state);
    case "again": {
      const stopped = stop(state);
      const next = begin({ ...stopped.state, run: null, cursor: spanOf(state).first });
      return { state: next.state, effects: [...stopped.effects, ...next.effects] };
    }
    case "aside":
      return beginAside(state, event.kind);
    case "dismiss":
      return stay({ ...state, result: null, spots: [] });
    case "deafened": {
      const deaf = { ...state, coached: [] };
      return isListening(state) ? stop(deaf) : stay(deaf);
    }
    case "mode":
      return changeMode(state, event.mode);
    case "goTo":
      return state.notes === 0 ? stay(state) : jump(state, event.note);
    case "loop":
      return jump({ ...state, loop: event.loop, result: null }, event.loop?.first ?? state.cursor);
    case "practise": {
      const mode = state.mode === "hear" ? "wait" : state.mode;
      return step({ ...state, mode, loop: event.loop, result: null }, { type: "again" });
    }
    case "coached":
      return noteCoach(state, event);
    case "reached":
      return event.round === state.round ? move(state, event.note) : stay(state);
    case "counted":
      return stay(event.round === state.round ? { ...state, count: event.count } : state);
    case "ended":
      return event.round === state.round ? finish(state) : stay(state);
    case "failed":
      return event.round === state.round ? stop(state) : stay(state);
    default:
      return hear(state, event);
  }
}
