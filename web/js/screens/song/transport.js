/** The controls under the sheet: Play, the mode, the speed and the loop. */

import { SPEEDS } from "../../library/song.js";
import { barsOf, namesOf, notesOf } from "../../play/bars.js";
import { checkbox, fillSelect, iconButton, select } from "../../ui/controls.js";
import { make, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { say } from "../../words/words.js";

/** @import { Bar } from "../../engine/shapes.js" */
/** @import { Preferences } from "../../library/preferences.js" */
/** @import { Mode, PlayEvent, State } from "../../play/machine.js" */

/** @type {Mode[]} */
const MODES = ["hear", "wait", "timed"];
/** Milliseconds. Each keystroke has the song read again, and Play should not blink for that. */
const GREY_AFTER = 300;

/**
 * @typedef {object} Listener
 * @property {(event: PlayEvent) => void} send
 * @property {(percent: number) => void} setSpeed
 */

export class Transport {
  #send;
  #play;
  #tools;
  #modes;
  #speed = make("input", { id: "speed", type: "range", min: SPEEDS.slowest, max: SPEEDS.fastest, step: SPEEDS.step });
  #percent = make("output", { id: "percent", "aria-live": "off" });
  #loop = checkbox("loop", false, (isOn) => this.#chooseLoop(isOn, "from"));
  #from = select("from", () => this.#chooseLoop(true, "from"));
  #to = select("to", () => this.#chooseLoop(true, "to"));
  /** @type {Bar[]} */
  #bars = [];
  #isPlayable = false;
  #greying = 0;

  /**
   * @param {Preferences} preferences
   * @param {Listener} listener
   */
  constructor(preferences, { send, setSpeed }) {
    this.#send = send;
    this.#play = iconButton("play", say("play"), () => send({ type: "toggle" }), {
      id: "play",
      class: "primary",
      disabled: true,
      "aria-keyshortcuts": "Space",
    });
    this.#modes = MODES.map((mode) => {
      const radio = make("input", { type: "radio", name: "mode", value: mode });
      radio.addEventListener("change", () => {
        void preferences.set({ mode });
        send({ type: "mode", mode });
      });
      return radio;
    });
    const modes = this.#modes.map((radio, index) =>
      make("label", {}, radio, make("span", {}, say(MODES[index] ?? "hear"))),
    );

    /** @param {"countIn" | "metronome"} name */
    const clicks = (name) => {
      const box = checkbox(name, preferences.values[name], (isOn) => {
        void preferences.set({ [name]: isOn });
        send({ type: "restart" });
      });
      return make("label", {}, box, say(name));
    };
    this.#speed.addEventListener("input", () => this.showSpeed(this.#speed.valueAsNumber));
    this.#speed.addEventListener("change", () => {
      setSpeed(this.#speed.valueAsNumber);
      send({ type: "restart" });
    });
    this.#from.setAttribute("aria-label", say("from"));
    this.#to.setAttribute("aria-label", say("to"));
    const panel = make(
      "div",
      { id: "panel" },
      make("label", { class: "speed" }, say("speed"), this.#speed, this.#percent),
      clicks("countIn"),
      clicks("metronome"),
      make("div", { class: "looping" }, make("label", {}, this.#loop, say("loop")), this.#from, "–", this.#to),
    );
    // A small screen keeps the panel folded away.
    const unfold = () => this.#tools.setAttribute("aria-expanded", String(panel.classList.toggle("unfolded")));
    this.#tools = iconButton("loop", "", unfold, { id: "tools", "aria-expanded": "false", "aria-controls": "panel" });
    const group = make("div", { id: "modes", role: "radiogroup", "aria-label": say("mode") }, ...modes);
    this.element = make("footer", {}, this.#play, group, this.#tools, panel);
  }

  /** @param {number} percent */
  showSpeed(percent) {
    if (this.#percent.textContent === `${percent}%`) return;
    this.#speed.valueAsNumber = percent;
    setText(this.#percent, `${percent}%`);
    setText(this.#tools.querySelector("span") ?? this.#tools, `${percent}%`);
    this.#tools.setAttribute("aria-label", say("tools", { percent }));
  }

  /** @param {Bar[]} bars */
  setBars(bars) {
    const isSame = bars.length === this.#bars.length;
    this.#bars = bars;
    const choices = namesOf(bars).map((name, index) => ({ value: String(index), name }));
    fillSelect(this.#from, choices, isSame ? this.#from.value : "0");
    fillSelect(this.#to, choices, isSame ? this.#to.value : String(bars.length - 1));
  }

  /** @param {State} state */
  show({ round, aside, notes, mode, loop }) {
    const action = round === null || aside ? "play" : "stop";
    if (this.#play.dataset.action !== action) {
      this.#play.replaceChildren(icon(action), make("span", {}, say(action)));
      this.#play.dataset.action = action;
    }
    this.#showPlayable(notes > 0);
    for (const radio of this.#modes) radio.checked = radio.value === mode;
    this.#loop.checked = loop !== null;
    this.#tools.classList.toggle("looping", loop !== null);
    if (!loop) return;
    const { from, to } = barsOf(this.#bars, loop);
    this.#from.value = String(from);
    this.#to.value = String(to);
  }

  /** @param {boolean} isPlayable */
  #showPlayable(isPlayable) {
    if (isPlayable === this.#isPlayable) return;
    this.#isPlayable = isPlayable;
    clearTimeout(this.#greying);
    if (isPlayable) this.#play.disabled = false;
    else this.#greying = setTimeout(() => (this.#play.disabled = true), GREY_AFTER);
  }

  /**
   * @param {boolean} isOn
   * @param {"from" | "to"} moved If it has passed the other end, that goes along with it.
   */
  #chooseLoop(isOn, moved) {
    const chosen = { from: Number(this.#from.value), to: Number(this.#to.value) };
    const bars = chosen.from <= chosen.to ? chosen : { from: chosen[moved], to: chosen[moved] };
    this.#send({ type: "loop", loop: isOn ? notesOf(this.#bars, bars) : null });
  }
}
