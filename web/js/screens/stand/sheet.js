/** The sheet: its cursor, its loop and the marks on its notes. */

import { shownMarks } from "../../play/machine.js";
import { make, makeSvg } from "../../ui/dom.js";
import { say } from "../../words/words.js";
import { Lines } from "./lines.js";

/** @import { View } from "../../engine/shapes.js" */
/** @import { Marks, State } from "../../play/machine.js" */
/** @import { PagePicture } from "./piece.js" */

/** Each verdict's sign, from the best to the worst, as a stroke round the middle of a box's top edge. */
const SIGNS = new Map([
  ["right", "m-4 -4l3 3 5 -6"],
  // A Chinese teacher's sign for half right.
  ["flawed", "m-4 -4l3 3 5 -6m-4 1l3.5 3.5"],
  ["missed", "m-3 -4a3 3 0 1 0 6 0a3 3 0 1 0 -6 0"],
  ["wrong", "m-3 -7l6 6m0 -6l-6 6"],
]);
/** Points by which the sign of a line's first note stands aside, since the bar's number is over that note. */
const PAST_BAR_NUMBER = 6;
const BEST_FIRST = [...SIGNS.keys()];
/** At this scale a hole's number is as large as ordinary text. A narrow screen gets fewer bars, not smaller ones. */
const PIXELS_A_POINT = 1.55;

const badness = (/** @type {string} */ verdict) => BEST_FIRST.indexOf(verdict);

export class Sheet {
  #holder = make("div", { id: "sheet", "data-hint": say("sheetToCome") });
  element = make("div", { id: "scroller", tabindex: 0, role: "group", "aria-label": say("sheet") }, this.#holder);
  #lines;
  /** @type {View["notes"]} */
  #notes = [];
  #firstChanged = -1;
  /** What is shown on the printed notes, by their ids. The passes of a repeat share one. */
  #shown = { cursor: -1, looped: new Set(), verdicts: this.#printed(new Map()), earlier: this.#printed(new Map()) };

  /**
   * @param {Record<"resized" | "chosen" | "doubtChosen", (number: number) => void>} listener Given the width in
   *   points, a note as it is played, and a note as it is printed.
   * @param {AbortSignal} signal
   */
  constructor({ resized, chosen, doubtChosen }, signal) {
    this.#lines = new Lines({ holder: this.#holder, scroller: this.element, signal }, (box) => this.#decorate(box));
    const watcher = new ResizeObserver(() => {
      const pixels = this.#holder.clientWidth;
      if (pixels > 0) resized(Math.round(pixels / PIXELS_A_POINT));
    });
    watcher.observe(this.element);
    signal.addEventListener("abort", () => watcher.disconnect());
    this.#holder.addEventListener("click", ({ target }) => {
      const { note: id, doubt } = target instanceof SVGElement ? target.dataset : {};
      if (doubt) doubtChosen(Number(doubt));
      const note = this.#notes.findIndex((note) => String(note.id) === id);
      if (note >= 0) chosen(note);
    });
  }

  /**
   * @param {View | null} view
   * @param {boolean} isStale Whether it is of an earlier text, because today's cannot be read.
   * @param {PagePicture[]} [pictures] Of the user's own pages.
   */
  draw(view, isStale, pictures = []) {
    const old = this.#notes;
    this.#notes = view?.notes ?? [];
    this.#firstChanged = this.#notes.find(({ jianpu }, index) => jianpu !== old[index]?.jianpu)?.id ?? -1;
    this.#lines.update(view?.sheet ?? { glyphs: [], pages: [] }, { pieces: view?.pieces ?? [], pictures });
    this.#holder.classList.toggle("own", Boolean(view?.pieces));
    this.#holder.classList.toggle("stale", isStale);
    this.#holder.dataset.notes = String(isStale ? 0 : this.#notes.length);
  }

  /** @param {State} state */
  show(state) {
    const { cursor, loop } = state;
    const { marks, earlier } = shownMarks(state);
    this.#shown = {
      cursor: this.#notes[cursor]?.id ?? -1,
      looped: new Set(loop ? this.#notes.slice(loop.first, loop.end).map(({ id }) => id) : []),
      verdicts: this.#printed(marks),
      earlier: this.#printed(earlier),
    };
    this.#holder.dataset.cursor = String(cursor);
    this.#holder.querySelectorAll("rect").forEach((box) => this.#decorate(box));
  }

  /** Scrolls just far enough to show the first note that the last drawing changed, which is where the user types. */
  revealChange() {
    const line = this.#lines.lineOf(this.#firstChanged);
    if (line) requestAnimationFrame(() => line.scrollIntoView({ block: "nearest" }));
  }

  linesInView() {
    return this.#lines.near();
  }

  /** Scrolls so that the cursor's line is in view, and the one after it if there is room. */
  follow() {
    const line = this.#lines.lineOf(this.#shown.cursor);
    if (!line) return;
    const frame = this.element.getBoundingClientRect();
    const { top, bottom } = line.getBoundingClientRect();
    const nextBottom = line.nextElementSibling?.getBoundingClientRect().bottom ?? bottom;
    if (top >= frame.top && nextBottom <= frame.bottom) return;
    // A long glide would leave the player with nothing to read.
    const isNear = Math.abs(top - frame.top) < frame.height && !matchMedia("(prefers-reduced-motion)").matches;
    this.element.scrollTo({ top: this.element.scrollTop + top - frame.top, behavior: isNear ? "smooth" : "instant" });
  }

  /**
   * The worst verdict on each printed note, so that a repeat's second pass does not wipe out a mistake in its first.
   * @param {Marks} marks
   */
  #printed(marks) {
    /** @type {Map<number, string>} */
    const verdicts = new Map();
    for (const [note, verdict] of marks) {
      const id = this.#notes[note]?.id ?? -1;
      if (badness(verdict) > badness(verdicts.get(id) ?? "")) verdicts.set(id, verdict);
    }
    return verdicts;
  }

  /** @param {SVGRectElement} box */
  #decorate(box) {
    const id = Number(box.dataset.note);
    box.classList.toggle("now", id === this.#shown.cursor);
    box.classList.toggle("looped", this.#shown.looped.has(id));
    const { verdicts, earlier } = this.#shown;
    const verdict = verdicts.get(id) ?? earlier.get(id);
    const classes = `verdict ${verdict}${verdicts.has(id) ? "" : " earlier"}`;
    const old = box.nextElementSibling?.closest(".verdict");
    if (old?.getAttribute("class") === classes) return;
    old?.remove();
    if (!verdict) return;
    const startsLine = box.ownerSVGElement?.querySelector("[data-note]") === box;
    const middle = box.x.baseVal.value + box.width.baseVal.value / 2 + (startsLine ? PAST_BAR_NUMBER : 0);
    box.after(
      makeSvg("path", {
        class: classes,
        d: `M${middle} ${box.y.baseVal.value}${SIGNS.get(verdict) ?? ""}`,
      }),
    );
  }
}
