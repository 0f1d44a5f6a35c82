/** What to play now: the readout, the breath, and the picture of the harmonica. */

import { byId, make, picture } from "./dom.js";
import { say } from "./words.js";

/** @typedef {import("./api.js").Way} Way */

const harmonica = byId("harmonica");
let [drawnHoles, drawnReadout] = ["", ""];

/** @param {import("./api.js").View} view */
export function drawHarmonica(view) {
  if (drawnHoles === view.holes.join(" ")) return;
  drawnHoles = view.holes.join(" ");
  const hole = (/** @type {(string | null)[]} */ numbers, /** @type {number} */ index) =>
    make("div", make("span", String(index + 1)), make("b", ...numbers.map((number) => make("div", number ?? ""))));
  harmonica.replaceChildren(...view.holes.map(hole));
}

/**
 * @param {string} role A class that one hole at most has.
 * @param {Way | null | undefined} way
 */
function light(role, way) {
  harmonica.querySelector(`.${role}`)?.classList.remove(role);
  harmonica.children[(way?.hole ?? 0) - 1]?.classList.add(role);
}

/**
 * @param {import("./api.js").View} view
 * @param {number} note
 * @param {number} next
 */
export function showNote(view, note, next) {
  const [now, then] = [view.notes[note], view.notes[next]];
  const readout = view.readouts[`${now?.breath}${now?.hole}`] ?? view.readouts[""] ?? "";
  if (readout !== drawnReadout) byId("readout").replaceChildren(picture((drawnReadout = readout)));
  const technique = now?.technique === "plain" ? "" : say(now?.technique ?? "");
  byId("breath").replaceChildren(say(now?.breath ?? "noHole"), " ", make("small", technique));
  byId("breath").className = now?.breath ?? "";
  byId("then").textContent = then ? `${say("then")} ${then.label ?? "?"}` : "";
  for (const breath of ["blow", "draw"]) light(breath, now?.breath === breath ? now : null);
  light("next", then?.hole === now?.hole ? null : then);
}

/** @param {Way | null} way */
export function showHeard(way) {
  byId("heard").textContent = way ? (way.label ?? way.jianpu) : "–";
  light("heard", way);
}
