/** The sheet: its cursor, its loop and the marks on its notes. Notes are indexes in playing order. */

import { byId } from "./dom.js";
import { PatchedPicture } from "./patch.js";

const SIGNS = new Map([
  ["right", "✓"],
  ["wrong", "✗"],
  ["missed", "○"],
]);
const [sheet, drawing] = [byId("sheet"), new PatchedPicture()];

/** @type {{ id: number }[]} */
let notes = [];
/** @type {Map<number, SVGRectElement>} */
let boxes = new Map();

/** @param {number} note */
const boxOf = (note) => boxes.get(notes[note]?.id ?? -1);

/** @param {(points: number) => void} resized In points, so that a phone gets fewer bars to a line, not smaller ones. */
export function onSheetWidth(resized) {
  new ResizeObserver(() => resized(Math.round(Math.max(300, sheet.clientWidth / 1.55)))).observe(sheet);
}

/** @param {import("./api.js").View} view */
export function showSheet(view) {
  const root = drawing.update(view.sheet);
  if (root.parentNode !== sheet) sheet.append(root);
  clearMarks();
  sheet.classList.remove("stale");
  notes = view.notes;
  boxes = new Map([...sheet.querySelectorAll("rect")].map((box) => [Number(box.dataset.note), box]));
}

export function dimSheet() {
  sheet.classList.add("stale");
}

/**
 * @param {number} note
 * @param {boolean} follow Whether to scroll to it.
 */
export function moveCursor(note, follow) {
  sheet.querySelector(".now")?.classList.remove("now");
  sheet.dataset.cursor = String(note);
  boxOf(note)?.classList.add("now");
  if (follow) boxOf(note)?.scrollIntoView({ block: "nearest", behavior: "smooth" });
}

/** @param {[number, number] | null} range */
export function shadeLoop(range) {
  for (const box of sheet.querySelectorAll(".looped")) box.classList.remove("looped");
  for (let note = range?.[0] ?? 0; note < (range?.[1] ?? 0); note++) boxOf(note)?.classList.add("looped");
}

/**
 * @param {number} note
 * @param {string} verdict
 */
export function markNote(note, verdict) {
  const box = boxOf(note);
  if (!box) return;
  sheet.querySelector(`[data-mark="${box.dataset.note}"]`)?.remove();
  const sign = document.createElementNS("http://www.w3.org/2000/svg", "text");
  sign.setAttribute("x", String(box.x.baseVal.value + box.width.baseVal.value / 2));
  sign.setAttribute("y", String(box.y.baseVal.value - 1));
  sign.dataset.mark = box.dataset.note;
  sign.classList.add("verdict", verdict);
  sign.textContent = SIGNS.get(verdict) ?? "";
  box.ownerSVGElement?.append(sign);
}

export function clearMarks() {
  for (const sign of sheet.querySelectorAll(".verdict")) sign.remove();
}

/** @param {(note: number) => void} choose Gets the first playing of a note that is clicked. */
export function onNoteClick(choose) {
  sheet.addEventListener("click", ({ target }) => {
    const note = notes.findIndex(({ id }) => boxes.get(id) === target);
    if (note >= 0) choose(note);
  });
}
