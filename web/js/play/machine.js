/**
 * The state of play. `step` is a pure function from a state and an event to the next state and what must be done
 * about it. It knows no document, clock or sound. A note is an index in playing order.
 */

/** @import { Done, RoundNews } from "../engine/shapes.js" */

/** @typedef {"hear" | "wait" | "timed"} Mode */
/** @typedef {{ first: number, end: number }} Span The first note, and the one after the last. */

/**
 * @typedef {object} State
 * @property {number} notes How many the song has. There are none while it cannot be read.
 * @property {Mode} mode
 * @property {number} cursor
 * @property {Span | null} loop
 * @property {number | null} round The number of the round that is under way: once through the song or the loop.
 * @property {number} rounds How many have begun. Sound and news come late, and must not be taken for a later round's.
 * @property {number} forgotten The rounds up to this one were of another song or text.
 * @property {number[]} coached The rounds that the engine has still to end, oldest first. Its news is about the first.
 * @property {ReadonlyMap<number, string>} marks The verdict on each note of the last round.
 * @property {Done | null} result
 */

/**
 * @typedef {{ type: "unload", isAnotherPiece: boolean }
 *   | { type: "load", notes: number, loop: Span | null }
 *   | { type: "toggle" | "stop" | "restart" | "dismiss" | "deafened" }
 *   | { type: "mode", mode: Mode }
 *   | { type: "goTo", note: number }
 *   | { type: "loop", loop: Span | null }
 *   | { type: "practise", loop: Span }
 *   | { type: "coached" | "ended" | "failed", round: number }
 *   | { type: "reached", round: number, note: number }
 *   | RoundNews} PlayEvent
 */

/** @typedef {{ type: "begin", round: number, mode: Mode, span: Span } | { type: "halt" } | { type: "follow" }} Effect */
/** @typedef {{ state: State, effects: Effect[] }} Step */

/**
 * @param {string} mode
 * @returns {State}
 */
export function initialState(mode) {
  return {
    notes: 0,
    mode: mode === "wait" || mode === "timed" ? mode : "hear",
    cursor: 0,
    loop: null,
    round: null,
    rounds: 0,
    forgotten: 0,
    coached: [],
    marks: new Map(),
    result: null,
  };
}

/**
 * The note after the cursor's.
 * @param {State} state
 */
export const nextNote = ({ cursor, loop }) => (loop?.end === cursor + 1 ? loop.first : cursor + 1);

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
  return state.round === null ? stay(state) : { state: { ...state, round: null }, effects: [{ type: "halt" }] };
}

/**
 * @param {State} state
 * @returns {Step}
 */
function begin(state) {
  if (state.notes === 0) return stay(state);
  const { loop, cursor, mode } = state;
  const first = loop && (cursor < loop.first || cursor >= loop.end) ? loop.first : cursor;
  const span = { first, end: loop?.end ?? state.notes };
  const round = state.rounds + 1;
  // In a loop the last score stays up, as the one to beat.
  const result = loop ? state.result : null;
  return {
    state: { ...state, round, rounds: round, cursor: first, marks: new Map(), result },
    effects: [...stop(state).effects, { type: "begin", round, mode, span }, { type: "follow" }],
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

/** @param {Step} step */
const goOnFrom = (step) => (step.state.round === null ? step : begin(step.state));

/**
 * @param {State} state
 * @param {boolean} mayRepeat
 */
function finish(state, mayRepeat) {
  const atStart = { ...state, cursor: state.loop?.first ?? 0 };
  return state.loop && mayRepeat ? begin(atStart) : stop(atStart);
}

/**
 * @param {State} state
 * @param {RoundNews} news
 * @returns {Step}
 */
function hear(state, news) {
  const [round, ...later] = state.coached;
  if (round === undefined) return stay(state);
  const isUnderWay = round === state.round;
  const isKnown = round > state.forgotten;
  if (news.type === "next") return isUnderWay ? move(state, news.note) : stay(state);
  if (news.type === "mark") {
    const isLast = isKnown && round === state.rounds;
    return stay(isLast ? { ...state, marks: new Map(state.marks).set(news.note, news.verdict) } : state);
  }
  // A round that was stopped before its first note has nothing to tell, and one that was cut short by the next would
  // put its score over that.
  const isWorthTelling = isKnown && round === state.rounds && (news.score > 0 || news.advice.length > 0);
  const told = { ...state, coached: later, result: isWorthTelling ? news : state.result };
  // A loop with nothing to play in it would come round for ever.
  return isUnderWay ? finish(told, state.marks.size > 0) : stay(told);
}

/**
 * @param {State} state
 * @param {PlayEvent} event
 * @returns {Step}
 */
export function step(state, event) {
  switch (event.type) {
    case "unload": {
      const place = event.isAnotherPiece ? { cursor: 0, loop: null } : {};
      return stop({ ...state, ...place, notes: 0, forgotten: state.rounds, marks: new Map(), result: null });
    }
    case "load":
      return stay(move({ ...state, notes: event.notes, loop: event.loop }, state.cursor).state);
    case "toggle":
      return state.round === null ? begin(state) : stop(state);
    case "stop":
      return stop(state);
    case "restart":
      return goOnFrom(stay(state));
    case "dismiss":
      return stay({ ...state, result: null });
    case "deafened": {
      const deaf = { ...state, coached: [] };
      return state.mode === "hear" ? stay(deaf) : stop(deaf);
    }
    case "mode":
      return stop({ ...state, mode: event.mode });
    case "goTo":
      return state.notes === 0 ? stay(state) : goOnFrom(move(state, event.note));
    case "loop":
      return goOnFrom(move({ ...state, loop: event.loop }, event.loop?.first ?? state.cursor));
    case "practise":
      return begin({ ...state, loop: event.loop, cursor: event.loop.first, result: null });
    case "coached":
      return stay({ ...state, coached: [...state.coached, event.round] });
    case "reached":
      return event.round === state.round ? move(state, event.note) : stay(state);
    case "ended":
      return event.round === state.round ? finish(state, true) : stay(state);
    case "failed":
      return event.round === state.round ? stop(state) : stay(state);
    default:
      return hear(state, event);
  }
}
