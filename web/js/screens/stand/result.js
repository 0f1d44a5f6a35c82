/** The score and the advice at the end of a round, and what to do next. */

import { nameOfBars } from "../../play/bars.js";
import { bareButton, button, iconButton, linkButton } from "../../ui/controls.js";
import { make } from "../../ui/dom.js";
import { say } from "../../words/words.js";

/** @import { Bar, Done, Offer } from "../../engine/shapes.js" */
/** @import { Aside, PlayEvent, State } from "../../play/machine.js" */

/**
 * @typedef {object} Verdict What an exercise makes of a result.
 * @property {string} [heading] It takes the place of the score.
 * @property {boolean} isGood
 * @property {string} remark It takes the place of the counts.
 * @property {string[]} advice
 */

/**
 * @typedef {object} Listener
 * @property {(event: PlayEvent) => void} send
 * @property {() => boolean} hasTake
 * @property {() => boolean} isDelayKnown
 * @property {(offer: Offer | null) => HTMLElement[]} buttonsFor
 * @property {(done: Done) => Verdict} [verdictOn]
 */

/** Milliseconds behind the beat at which notes lose marks. Bluetooth alone can take as long. */
const SUSPECT_LAG = 250;

export class Result {
  element = make("div", { id: "result", role: "status", hidden: true });
  /** @type {Bar[]} */
  bars = [];
  #listener;
  /** @type {Pick<State, "result" | "spots"> | null} */
  #shown = null;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {State} state */
  show(state) {
    const { result, spots, aside, loop } = state;
    if (result !== this.#shown?.result || spots !== this.#shown.spots) this.#draw(state);
    this.#shown = { result, spots };
    const hasSpots = loop !== null && spots.length > 0 && !this.#listener.verdictOn;
    this.element.hidden = result === null && !hasSpots;
    for (const each of this.element.querySelectorAll("button[aria-pressed]")) {
      const isOn = each.id === aside?.kind || each.getAttribute("data-span") === `${loop?.first} ${loop?.end}`;
      each.setAttribute("aria-pressed", String(isOn));
    }
  }

  /** @param {State} state */
  #draw({ result, spots }) {
    const { send, verdictOn, buttonsFor, hasTake, isDelayKnown } = this.#listener;
    const verdict = result && verdictOn?.(result);
    const buttons = [...buttonsFor(result?.offer ?? null), ...(verdictOn ? [] : this.#spotButtons(spots))];
    if (result && !verdict && !result.finished) {
      buttons.push(button(say("fromTheTop"), () => send({ type: "again" }), { id: "again", class: "idle" }));
    }
    if ((result?.lag ?? 0) > SUSPECT_LAG && !isDelayKnown()) {
      buttons.push(linkButton(say("measureDelay"), "#/microphone", { id: "lagging", class: "button idle" }));
    }
    if (result?.heard && hasTake()) buttons.push(this.#asideButton("take"));
    if (result?.heard && !verdict) buttons.push(this.#asideButton("demonstration"));
    const row = make("div", { class: "row", hidden: buttons.length === 0 }, ...buttons);
    this.element.classList.toggle("poor", verdict?.isGood === false);
    if (!result) return this.element.replaceChildren(row);

    const { score, played, notes } = result;
    // A percentage of a few notes would pass for that of the whole song.
    const part = played < notes && !verdict?.heading ? [make("small", {}, say("ofNotes", { played, notes }))] : [];
    const lines = (verdict ?? result).advice.map((line) => make("li", {}, line));
    // A line breaks between these if it can, so that a count stays with its word.
    const clauses = (verdict?.remark ?? result.counts).split(/(?<=, |，)/);
    this.element.replaceChildren(
      make("strong", { id: "score" }, verdict?.heading ?? `${score}%`, ...part),
      make("p", { id: "summary" }, ...clauses.map((clause) => make("span", {}, clause))),
      bareButton("close", say("close"), () => send({ type: "dismiss" }), { id: "dismiss" }),
      make("ul", { id: "advice", tabindex: 0, "aria-label": say("advice"), hidden: lines.length === 0 }, ...lines),
      row,
    );
  }

  /** @param {State["spots"]} spots */
  #spotButtons(spots) {
    return spots.map(({ first, end, isClean }) => {
      const words = nameOfBars(this.bars, { first, end });
      const practise = () => this.#listener.send({ type: "practise", loop: { first, end } });
      const attributes = { class: "spot", "data-span": `${first} ${end}`, "aria-pressed": "false" };
      return iconButton(isClean ? "tick" : "loop", words, practise, attributes);
    });
  }

  /** @param {Aside} kind */
  #asideButton(kind) {
    const play = () => this.#listener.send({ type: "aside", kind });
    return iconButton("play", say(kind), play, { id: kind, class: "idle", "aria-pressed": "false" });
  }
}
