/** The dialog in which a note is made to look like the one in the picture. Nobody has to know the notation. */

import { bareButton, button, field, fillSelect, select, showDialog } from "../../ui/controls.js";
import { make, makeSvg, setText } from "../../ui/dom.js";
import { printedNote } from "../../ui/printed-note.js";
import { say, sayIfKnown } from "../../words/words.js";
import { cutting, outline } from "../stand/piece.js";

/** @import { Piece, PieceNote, Spelling } from "../../engine/shapes.js" */
/** @import { Attributes } from "../../ui/dom.js" */
/** @import { PagePicture } from "../stand/piece.js" */

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 0];
/** What each of a note's other marks can be. */
const MARKS = /** @type {const} */ ([
  { name: "octave", values: [2, 1, 0, -1, -2] },
  { name: "underlines", values: [0, 1, 2, 3] },
  { name: "dots", values: [0, 1, 2] },
  { name: "dashes", values: [0, 1, 2, 3, 4, 5] },
  { name: "accidental", values: [0, 1, -1] },
]);
/** Digit heights of the page that are shown round the note. */
const ROUND = { width: 9, height: 4.2 };
/** Milliseconds after a change in which another tap is the second half of a double one, meant for the last note. */
const DOUBLE_TAP = 450;

/** @type {(one: Spelling | null | undefined, other: Spelling | undefined) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {{ piece: Piece, note: PieceNote }} printed */
const placeOf = ({ piece, note }) => [piece.page, piece.middle, note.x].join();

export class Mender {
  #save;
  #signal;
  /** @type {{ piece: Piece, note: PieceNote }[]} */
  #notes = [];
  /** @type {PagePicture[]} */
  #pictures = [];
  #index = 0;
  /** @type {Spelling | null} What the user has made of the note so far. */
  #spelling = null;
  /** Whether a change is on its way, after which the notes will be new. */
  #isSaving = false;
  /** When a change last brought another note, unless the user has begun on that one. */
  #movedOn = -Infinity;
  #confirm = this.#action("", (spelling) => this.#commit([spelling], this.#nextDoubt()), {
    id: "confirm",
    class: "primary",
  });
  /** @type {HTMLDialogElement | null} */
  #dialog = null;
  #view = make("div", { id: "cutting" });
  #preview = make("div", { id: "preview", "aria-hidden": "true" });
  #status = make("p", { id: "mend-status", role: "status" });
  #digits = DIGITS.map((digit) => button(String(digit), () => this.#change({ digit }), { "data-digit": digit }));
  #lists = MARKS.map(({ name }) => select(`mend-${name}`, (value) => this.#change({ [name]: Number(value) })));

  /**
   * @param {(index: number, notes: Spelling[]) => Promise<void>} save Puts these in the place of one note.
   * @param {AbortSignal} signal
   */
  constructor(save, signal) {
    this.#save = save;
    this.#signal = signal;
  }

  /**
   * @param {Piece[]} pieces
   * @param {PagePicture[]} pictures
   */
  follow(pieces, pictures) {
    const before = this.#notes[this.#index];
    this.#notes = pieces.flatMap((piece) => piece.notes.map((note) => ({ piece, note })));
    this.#pictures = pictures;
    const wasSaving = this.#isSaving;
    this.#isSaving = false;
    if (!this.#dialog?.open) return;
    if (wasSaving) this.#movedOn = performance.now();
    if (wasSaving || !before) return this.#goTo(this.#index);
    // Another tab may have added or removed notes before this one, or changed it.
    const same = this.#notes.find((other) => placeOf(other) === placeOf(before));
    if (!same || !isSame(same.note.spelling, before.note.spelling)) return this.#goTo(same?.note.index ?? this.#index);
    this.#index = same.note.index;
  }

  /** @param {number} index */
  open(index) {
    if (this.#dialog?.open) return;
    const compare = make(
      "div",
      { class: "compare" },
      bareButton("back", say("noteBefore"), () => this.#step(-1), { id: "note-before" }),
      this.#view,
      bareButton("next", say("noteAfter"), () => this.#step(1), { id: "note-after" }),
    );
    const marks = MARKS.map(({ name }, at) => field(say(`mark-${name}`), this.#lists[at] ?? make("span")));
    const content = [
      compare,
      make("div", { class: "reading" }, this.#status, this.#preview),
      make("div", { class: "digits", role: "group", "aria-label": say("mark-digit") }, ...this.#digits),
      make("div", { class: "marks" }, ...marks),
      make(
        "div",
        { class: "row" },
        this.#action(say("removeNote"), () => this.#remove(), { id: "remove-note" }),
        this.#action(say("addNote"), (spelling) => this.#add(spelling), { id: "add-note" }),
        this.#confirm,
      ),
    ];
    this.#dialog = showDialog(say("mendNote"), content, this.#signal);
    this.#dialog.id = "mender";
    this.#movedOn = -Infinity;
    this.#goTo(index);
  }

  /** @param {number} index */
  #goTo(index) {
    this.#index = Math.max(0, Math.min(index, this.#notes.length - 1));
    const here = this.#notes[this.#index];
    const page = here && this.#pictures[here.piece.page];
    if (!here) return this.#dialog?.close();
    const { piece, note } = here;
    const width = ROUND.width * piece.size;
    const height = ROUND.height * piece.size;
    const area = { left: note.x - width / 2, top: piece.middle - 0.55 * height, width, height };
    const picture = page ? cutting(page, area) : makeSvg("svg");
    picture.setAttribute("aria-hidden", "true");
    picture.append(makeSvg("path", { class: note.doubtful ? "doubt" : "chosen", d: outline(piece, note) }));
    this.#view.replaceChildren(picture);
    this.#dialog?.setAttribute("data-index", String(this.#index));
    this.#status.className = "";
    setText(this.#status, say(note.doubtful ? "unsureOfNote" : "readAsNote", { number: this.#index + 1 }));
    this.#spelling = note.spelling;
    this.#change({});
  }

  /** @param {Partial<Spelling>} marks */
  #change(marks) {
    if (!this.#spelling) return;
    if (Object.keys(marks).length > 0) this.#movedOn = -Infinity;
    const spelling = { ...this.#spelling, ...marks };
    this.#spelling = spelling;
    this.#digits.forEach((each, at) => each.setAttribute("aria-pressed", String(DIGITS[at] === spelling.digit)));
    MARKS.forEach(({ name, values }, at) => {
      const list = this.#lists[at];
      const choices = [...new Set([...values, spelling[name]])].map((value) => ({
        value: String(value),
        name: sayIfKnown(`${name} ${value}`) ?? (value === 0 ? say("noMark") : String(value)),
      }));
      if (!list) return;
      fillSelect(list, choices, String(spelling[name]));
      list.disabled = spelling.digit === 0 && (name === "octave" || name === "accidental");
    });
    this.#preview.replaceChildren(printedNote(spelling));
    setText(this.#confirm, say(this.#isChanged() ? "save" : "noteIsRight"));
  }

  /**
   * @param {Spelling[]} notes What is to stand for the note.
   * @param {number | null} next The note to show afterwards, if any.
   */
  async #commit(notes, next) {
    if (this.#isSaving) return;
    const index = this.#index;
    this.#isSaving = true;
    this.#index = next ?? index;
    try {
      await this.#save(index, notes);
      if (next === null) this.#dialog?.close();
    } catch (error) {
      this.#isSaving = false;
      this.#index = index;
      this.#status.className = "trouble";
      setText(this.#status, Object(error).message);
    }
  }

  #isChanged() {
    return !isSame(this.#spelling, this.#notes[this.#index]?.note.spelling);
  }

  /** @param {1 | -1} way A change is kept, as nobody expects an arrow to throw it away. */
  #step(way) {
    if (this.#isSaving) return;
    if (this.#spelling && this.#isChanged()) void this.#commit([this.#spelling], this.#index + way);
    else this.#goTo(this.#index + way);
    this.#movedOn = -Infinity;
  }

  /** Checking goes on from a doubtful note to the next, and round to the first. */
  #nextDoubt() {
    const doubts = this.#notes.filter(({ note }) => note.doubtful).map(({ note }) => note.index);
    const others = doubts.includes(this.#index) ? doubts.filter((index) => index !== this.#index) : [];
    return others.find((index) => index > this.#index) ?? others[0] ?? null;
  }

  /**
   * @param {string} words
   * @param {(spelling: Spelling) => unknown} act
   * @param {Attributes} attributes
   */
  #action(words, act, attributes) {
    const isSeen = () => performance.now() - this.#movedOn > DOUBLE_TAP;
    return button(words, () => this.#spelling && isSeen() && act(this.#spelling), attributes);
  }

  #remove() {
    const next = this.#nextDoubt();
    // With no note left there would be nothing to tap, and so no way back.
    if (this.#notes.length > 1) void this.#commit([], next !== null && next > this.#index ? next - 1 : next);
  }

  /** @param {Spelling} spelling */
  #add(spelling) {
    void this.#commit([spelling, { ...spelling, dots: 0, dashes: 0 }], this.#index + 1);
  }
}
