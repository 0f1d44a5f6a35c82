/** The transport under the sheet, and the keys that stand for it. */

import { byId, fillSelect, find } from "./dom.js";
import { isListening, startListening, stopListening } from "./microphone.js";
import { goTo, isRunning, session, start, stop } from "./session.js";
import { onNoteClick } from "./sheet.js";
import { save, saved } from "./store.js";

/** @param {string} id */
const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
const select = (id) => find(id, HTMLSelectElement);

const toggle = () => (isRunning() ? stop() : start());
const restart = () => isRunning() && start();

/** @param {number} note */
function jump(note) {
  goTo(note);
  void restart();
}

/** @param {[number, number] | null} notes The bars that hold them are looped. */
export function setLoop(notes) {
  const bars = session.view?.bars ?? [];
  const [from, to] = [notes?.[0] ?? 0, (notes?.[1] ?? Infinity) - 1].map((note) =>
    Math.max(0, bars.findLastIndex(([, first]) => first <= note)),
  );
  /** @type {[string, string][]} */
  const choices = bars.map(([number], index) => [String(index), String(number)]);
  fillSelect("from", choices, String(from));
  fillSelect("to", choices, String(to));
  input("loop").checked = notes !== null;
  session.loop = notes && [bars[from ?? 0]?.[1] ?? 0, bars[to ?? 0]?.[2] ?? 0];
}

/** @param {boolean} isOn */
function readLoop(isOn) {
  const ends = ["from", "to"].map((id) => Number(select(id).value)).sort((a, b) => a - b);
  const [from, to] = ends.map((index) => session.view?.bars[index]);
  if (isOn && from && to) setLoop([from[1], to[2]]);
  else session.loop = null;
  jump(session.loop?.[0] ?? session.cursor);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  // Space belongs to a text, and to a control that was reached by the keyboard.
  const isTaken = target.matches("textarea, :is(button:not(#play), select, [type=checkbox]):focus-visible");
  if (key === " " && !(isTaken && byKeyboard) && !target.matches("textarea")) void (event.repeat || toggle());
  else if (target.matches("textarea, input, select")) return;
  else if (key === "ArrowLeft" || key === "ArrowRight") jump(session.cursor + (key === "ArrowLeft" ? -1 : 1));
  else if (key === "Home") jump(0);
  else return;
  event.preventDefault();
}

let byKeyboard = true;

export function connectControls() {
  byId("play").addEventListener("click", toggle);
  addEventListener("keydown", onKey);
  addEventListener("keyup", (event) => void (byKeyboard ||= event.key === "Tab"));
  addEventListener("pointerdown", () => void (byKeyboard = false));
  onNoteClick(jump);
  for (const radio of byId("modes").querySelectorAll("input")) {
    radio.checked = radio.value === saved.mode;
    radio.addEventListener("change", () => {
      save({ mode: radio.value });
      stop();
    });
  }
  for (const name of /** @type {const} */ (["countIn", "metronome"])) {
    input(name).checked = saved[name];
    input(name).addEventListener("change", () => {
      save({ [name]: input(name).checked });
      void restart();
    });
  }
  const showSpeed = () => {
    save({ speed: input("speed").valueAsNumber });
    byId("percent").textContent = `${saved.speed}%`;
  };
  input("speed").valueAsNumber = saved.speed;
  showSpeed();
  input("speed").addEventListener("input", showSpeed);
  input("speed").addEventListener("change", restart);
  input("loop").addEventListener("change", () => readLoop(input("loop").checked));
  for (const id of ["from", "to"]) select(id).addEventListener("change", () => readLoop(true));
  byId("microphone").addEventListener("click", () => (isListening() ? stopListening() : startListening()));
  byId("dismiss").addEventListener("click", () => (byId("result").hidden = true));
  byId("weakest").addEventListener("click", () => {
    setLoop(session.weakest);
    goTo(session.loop?.[0] ?? 0);
    byId("result").hidden = true;
    void start();
  });
}
