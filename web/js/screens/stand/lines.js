/**
 * The sheet's lines, each an SVG. A browser takes long to build one, so a line is built only when it comes near the
 * screen, and again only when its picture has changed.
 */

import { make, makeSvg, picture } from "../../ui/dom.js";
import { addPiece } from "./piece.js";

/** @import { Geometry, LineGeometry, Piece } from "../../engine/shapes.js" */
/** @import { PagePicture } from "./piece.js" */

/** Points of rounding at the corners of a note's box. */
const CORNER = 4;
/** Lines beyond those that are near. An edit seldom moves more. */
const SPARE = 2;

/**
 * @typedef {object} Line
 * @property {HTMLElement} element
 * @property {LineGeometry} geometry
 * @property {{ piece: Piece, page: PagePicture } | null} own The part of the user's own page that it shows.
 * @property {string} drawn Tells what the element shows, or is empty.
 * @property {boolean} isNear
 */

export class Lines {
  /** @type {Line[]} */
  #lines = [];
  #glyphs = makeSvg("defs");
  /** @type {Map<string, SVGPathElement>} */
  #glyphsById = new Map();
  #holder;
  #watcher;
  #decorate;

  /**
   * @param {{ holder: HTMLElement, scroller: HTMLElement, signal: AbortSignal }} place
   * @param {(box: SVGRectElement) => void} decorate Gets the box round each note of a line that has been drawn.
   */
  constructor({ holder, scroller, signal }, decorate) {
    this.#holder = holder;
    this.#decorate = decorate;
    const glyphs = makeSvg("svg", { id: "glyphs", "aria-hidden": "true" });
    glyphs.append(this.#glyphs);
    holder.before(glyphs);
    const onMove = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      const lines = new Map(this.#lines.map((line) => [/** @type {Element} */ (line.element), line]));
      for (const { target, isIntersecting } of entries) {
        const line = lines.get(target);
        if (!line) continue;
        line.isNear = isIntersecting;
        if (isIntersecting) this.#draw(line);
      }
    };
    this.#watcher = new IntersectionObserver(onMove, { root: scroller, rootMargin: "120px" });
    signal.addEventListener("abort", () => this.#watcher.disconnect());
  }

  /**
   * @param {Geometry} sheet
   * @param {{ pieces: Piece[], pictures: PagePicture[] }} own
   */
  update({ glyphs, pages }, { pieces, pictures }) {
    for (const { id, path } of glyphs) {
      const glyph = this.#glyphsById.get(id) ?? this.#glyphs.appendChild(makeSvg("path", { id }));
      this.#glyphsById.set(id, glyph);
      // Touching a glyph has the browser build every use of it again. An engine that was restarted may reuse an id.
      if (glyph.getAttribute("d") !== path) glyph.setAttribute("d", path);
    }
    for (const { element } of this.#lines.splice(pages.length)) {
      this.#watcher.unobserve(element);
      element.remove();
    }
    const firstWithNotes = pages.findIndex(({ notes }) => notes.length > 0);
    pages.forEach((geometry, index) => {
      const line = (this.#lines[index] ??= this.#add(geometry));
      line.geometry = geometry;
      const piece = pieces[index - 1];
      const page = piece && pictures[piece.page];
      line.own = page ? { piece, page } : null;
      line.element.style.aspectRatio = `${geometry.width} / ${geometry.height}`;
      line.element.classList.toggle("title", index < firstWithNotes && !piece);
      if (line.isNear) this.#draw(line);
      else if (line.drawn) this.#erase(line);
    });
  }

  /** @returns {[first: number, end: number]} The lines that are near the screen, and those that an edit may bring there. */
  near() {
    const first = this.#lines.findIndex(({ isNear }) => isNear);
    const last = this.#lines.findLastIndex(({ isNear }) => isNear);
    return [Math.max(0, first - SPARE), last + 1 + SPARE];
  }

  /**
   * The line that a note is on.
   * @param {number} id
   */
  lineOf(id) {
    return this.#lines.find(({ geometry }) => geometry.notes.some((note) => note.id === id))?.element;
  }

  /**
   * @param {Line["geometry"]} geometry
   * @returns {Line}
   */
  #add(geometry) {
    const element = this.#holder.appendChild(make("div", { "aria-hidden": "true" }));
    this.#watcher.observe(element);
    return { element, geometry, own: null, drawn: "", isNear: false };
  }

  /** @param {Line} line */
  #erase(line) {
    line.element.replaceChildren();
    line.drawn = "";
  }

  /** @param {Line} line */
  #draw(line) {
    const { svg, notes, height } = line.geometry;
    // Its picture is still to come.
    if (svg === "") return this.#erase(line);
    const shown = line.own ? svg + JSON.stringify(line.own) : svg;
    if (shown !== line.drawn) {
      const drawing = picture(svg);
      drawing.prepend(
        ...notes.map(({ x, y, width, height }) => makeSvg("rect", { x, y, width, height, rx: CORNER, fill: "none" })),
      );
      if (line.own) addPiece(drawing, { ...line.own, height });
      line.element.replaceChildren(drawing);
      line.drawn = shown;
    }
    // A note that is added renumbers all later ones, but leaves their lines looking the same.
    line.element.querySelectorAll("rect").forEach((box, index) => {
      box.dataset.note = String(notes[index]?.id);
      this.#decorate(box);
    });
  }
}
