/**
 * The sheet's lines, each an SVG. A browser takes long to build one, so a line is built only when it comes near the
 * screen, and again only when it has changed.
 */
import { byId, make, picture } from "./dom.js";

const NOTE_IDS = /(?<=<rect data-note=")\d+/g;

/** @typedef {{ element: HTMLElement, source: string, ids: number[], drawn: string, isNear: boolean }} Line */

export class Lines {
  /** @type {Line[]} */
  #lines = [];
  #glyphs = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  #watcher;
  #decorate;

  /** @param {(box: SVGRectElement) => void} decorate Gets the box round each note of a line that has been drawn. */
  constructor(decorate) {
    this.#decorate = decorate;
    this.#glyphs.id = "glyphs";
    byId("sheet").before(this.#glyphs);
    const onMove = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      const lines = new Map(this.#lines.map((line) => [/** @type {Element} */ (line.element), line]));
      for (const { target, isIntersecting } of entries) {
        const line = lines.get(target);
        if (line && (line.isNear = isIntersecting)) this.#draw(line);
      }
    };
    this.#watcher = new IntersectionObserver(onMove, { root: byId("music"), rootMargin: "120px" });
  }

  /**
   * @param {string} glyphs
   * @param {string[]} sources
   */
  update(glyphs, sources) {
    // Replacing a glyph would have the browser build every use of it again.
    const fresh = glyphs.split("\n").filter((path) => {
      const id = /^<path id="(.+?)"/.exec(path)?.[1];
      return id && !document.getElementById(id);
    });
    if (fresh.length > 0) this.#glyphs.append(...picture(`<svg><defs>${fresh.join("")}</defs></svg>`).children);

    for (const { element } of this.#lines.splice(sources.length)) {
      this.#watcher.unobserve(element);
      element.remove();
    }
    sources.forEach((source, index) => {
      const line = (this.#lines[index] ??= this.#add());
      if (line.source === source) return;
      Object.assign(line, { source, ids: (source.match(NOTE_IDS) ?? []).map(Number) });
      line.element.style.aspectRatio = /viewBox="0 0 (\S+) (\S+?)"/.exec(source)?.slice(1).join("/") ?? "";
      if (line.isNear) this.#draw(line);
      else if (line.drawn) line.element.replaceChildren((line.drawn = ""));
    });
  }

  /**
   * The box round a note, with its line drawn if it was not yet.
   * @param {number} id
   */
  box(id) {
    const line = this.#lines.find(({ ids }) => ids.includes(id));
    if (line && !line.drawn) this.#draw(line);
    return line?.element.querySelector(`[data-note="${id}"]`);
  }

  /** @returns {Line} */
  #add() {
    const element = byId("sheet").appendChild(make("div"));
    this.#watcher.observe(element);
    return { element, source: "", ids: [], drawn: "", isNear: false };
  }

  /** @param {Line} line */
  #draw(line) {
    // A note that is added renumbers all later ones, but leaves their lines looking the same.
    const look = line.source.replace(NOTE_IDS, "");
    if (look !== line.drawn) line.element.replaceChildren(picture(line.source));
    line.drawn = look;
    line.element.querySelectorAll("rect").forEach((box, index) => {
      box.dataset.note = String(line.ids[index]);
      this.#decorate(box);
    });
  }
}
