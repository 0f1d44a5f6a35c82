/** A piece of the user's own page, drawn from its picture. */

import { makeSvg } from "../../ui/dom.js";

/** @import { Piece, PieceNote } from "../../engine/shapes.js" */

/** @typedef {{ url: string, width: number, height: number }} PagePicture */

/**
 * An SVG that shows one rectangle of a page.
 * @param {PagePicture} page
 * @param {{ left: number, top: number, width: number, height: number }} area In the page's pixels.
 */
export function cutting({ url, width, height }, area) {
  const svg = makeSvg("svg", { viewBox: `${area.left} ${area.top} ${area.width} ${area.height}` });
  svg.append(makeSvg("image", { href: url, width, height }));
  return svg;
}

/**
 * The outline of a note's digit and its dots, in the page's pixels.
 * @param {Piece} piece
 * @param {PieceNote} note
 */
export const outline = ({ middle, size }, { x }) =>
  `M${x - 0.6 * size} ${middle - 1.15 * size}h${1.2 * size}v${2.3 * size}h${-1.2 * size}z`;

/**
 * Puts the notes over a line's holes and the words under them, and highlights the doubtful notes.
 * @param {Element} drawing
 * @param {{ piece: Piece, page: PagePicture, height: number }} line
 */
export function addPiece(drawing, { piece, page, height }) {
  const { scale } = piece;
  const [left, right] = piece.across;
  const [top, cut, bottom] = piece.down;
  /** @type {(from: number, to: number, y: number) => SVGElement} */
  const slice = (from, to, y) => {
    const svg = cutting(page, { left, top: from, width: right - left, height: to - from });
    const place = { y, width: (right - left) * scale, height: (to - from) * scale };
    for (const [name, points] of Object.entries(place)) svg.setAttribute(name, String(points));
    return svg;
  };
  drawing.prepend(slice(top, cut, 0), slice(cut, bottom, height - (bottom - cut) * scale));
  const transform = `scale(${scale}) translate(${-left} ${-top})`;
  for (const note of piece.notes.filter(({ doubtful }) => doubtful)) {
    drawing.append(makeSvg("path", { class: "doubt", "data-doubt": note.index, d: outline(piece, note), transform }));
  }
}
