/** Icons, as strokes on a grid of 24. */

import { makeSvg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 .1 0",
  close: "M6 6l12 12M18 6L6 18",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  file: "M3 6h6l2 3h10v10H3z",
  loop: "M5 12V8h14l-3-3M19 12v4H5l3 3",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM6 11a6 6 0 0 0 12 0M12 17v4",
  more: "M5 12a1 1 0 1 0 0 .1M13 12a1 1 0 1 0 0 .1M21 12a1 1 0 1 0 0 .1",
  next: "M9 5l7 7-7 7",
  paste: "M9 5H5v16h14V5h-4M9 3h6v4H9z",
  play: "M8 5l11 7-11 7z",
  plus: "M12 5v14M5 12h14",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  stop: "M7 7h10v10H7z",
  tick: "M5 13l4 4L19 7",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const svg = makeSvg("svg", { viewBox: "0 0 24 24", class: `icon ${name}`, "aria-hidden": "true" });
  svg.append(makeSvg("path", { d: PATHS[name] }));
  return svg;
}
