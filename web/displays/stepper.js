/** Steps through the readings of a capture. */

import { bareButton, button } from "../js/ui/controls.js";
import { make } from "../js/ui/dom.js";
import { drawFace } from "./digits.js";
import { word } from "./words.js";

/** @import { Bench, Moment } from "./shapes.js" */

const UNITS = [
  { name: "s", size: 1 },
  { name: "ms", size: 1e-3 },
  { name: "µs", size: 1e-6 },
  { name: "ns", size: 1e-9 },
];

/** @param {number} seconds */
function duration(seconds) {
  const { name, size } = UNITS.find(({ size }) => Math.abs(seconds) >= size) ?? { name: "s", size: 1 };
  return `${Number((seconds / size).toFixed(3))} ${name}`;
}

/**
 * @param {Moment[]} readings At least one.
 * @param {Bench["observe"]} observe
 */
export function stepper(readings, observe) {
  const shown = make("div", { id: "shown", class: "stack" });
  const when = make("p", { id: "moment" });
  const slider = make("input", { type: "range", max: readings.length - 1, "aria-label": word("timeline") });
  /** @param {number} index */
  const goTo = (index) => {
    const moment = readings[index];
    if (!moment) return;
    const { start, end, face, bytes } = moment;
    slider.valueAsNumber = index;
    const place = { number: index + 1, count: readings.length };
    when.textContent = word("moment", { ...place, start: duration(start), length: duration(end - start) });
    const toSolver = button(word("toSolver"), () => observe({ bytes }));
    shown.replaceChildren(...(face ? [drawFace(face)] : [make("code", {}, bytes ?? ""), toSolver]));
  };
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  const earlier = bareButton("back", word("earlierReading"), () => goTo(slider.valueAsNumber - 1), { id: "earlier" });
  const later = bareButton("next", word("laterReading"), () => goTo(slider.valueAsNumber + 1), { id: "later" });
  // A display is often dark until its first write.
  const firstLit = readings.findIndex(({ face }) => face?.text.trim());
  goTo(Math.max(0, firstLit));
  return make("section", { class: "card" }, shown, make("div", { class: "steps" }, earlier, slider, later), when);
}
