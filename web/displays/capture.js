/** Reads a logic analyser's capture, and again whenever an option changes. */

import { checkbox, field, filePicker, fillSelect, iconButton, select } from "../js/ui/controls.js";
import { make } from "../js/ui/dom.js";
import { say } from "../js/words/words.js";
import { codeLine, wiringLine } from "./fields.js";
import { Outlet, remark, sentence, trouble } from "./outlet.js";
import { stepper } from "./stepper.js";
import { word } from "./words.js";

/** @import { Bench, Timeline } from "./shapes.js" */

export class CaptureReader {
  #bench;
  #outlet;
  /** @type {File | undefined} */
  #file;
  #name = make("h2");
  #fields = {
    shows: codeLine({ id: "shows", placeholder: "20.5" }),
    wiring: wiringLine("capture-wiring"),
    chip: select("chip", () => {}),
    pins: codeLine({ id: "pins", placeholder: "clk=D0,dio=D1" }),
    segments: codeLine({ id: "segments", placeholder: "D0,D1,D2,D3,D4,D5,D6" }),
    digits: codeLine({ id: "selects", placeholder: "D8,D9" }),
    encoding: codeLine({ id: "encoding", placeholder: "utf-8" }),
  };
  #raw = checkbox("raw", false, () => {});
  #options;

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#outlet = new Outlet(bench.engine);
    this.#outlet.refused = (report) => {
      this.#options.open = true;
      return [trouble(sentence(report))];
    };
    const { shows, wiring, chip, pins, segments, digits, encoding } = this.#fields;
    const chips = bench.choices.chips.map((value) => ({ value, name: value }));
    fillSelect(chip, [{ value: "", name: say("automatic") }, ...chips], "");
    const fields = [
      field(word("firstReading"), shows),
      field(word("wiring"), wiring),
      field(word("chip"), chip),
      field(word("pins"), pins),
      field(word("segmentLines"), segments),
      field(word("selectLines"), digits),
      field(word("textEncoding"), encoding),
    ];
    this.#options = make(
      "details",
      {},
      make("summary", {}, word("captureOptions")),
      make("div", { class: "fields" }, ...fields),
      make("label", { class: "check" }, this.#raw, word("rawBytes")),
    );
    this.#options.addEventListener("change", () => this.#read());
    const picker = filePicker("capture-file", ([file]) => file && this.take(file));
    const open = iconButton("file", word("openCapture"), () => picker.click(), { class: "primary" });
    this.content = [
      remark(word("aboutCapture")),
      make("div", { class: "row" }, open, picker),
      this.#name,
      this.#outlet.element,
      this.#options,
    ];
  }

  get hasFile() {
    return Boolean(this.#file);
  }

  /** @param {File} file */
  take(file) {
    this.#file = file;
    this.#name.textContent = file.name;
    void this.#read();
  }

  /** @param {string} wiring */
  useWiring(wiring) {
    this.#fields.wiring.value = wiring;
    this.#fields.shows.value = "";
    this.#raw.checked = false;
    void this.#read();
  }

  async #read() {
    const typed = Object.fromEntries(Object.entries(this.#fields).map(([name, { value }]) => [name, value]));
    // What was given for the last file holds for the next, so it must be in view.
    if (this.#raw.checked || Object.values(typed).some(Boolean)) this.#options.open = true;
    if (!this.#file) return;
    await this.#outlet.ask(
      { ask: "capture", ...typed, raw: this.#raw.checked },
      (read) => this.#draw(read),
      this.#file,
    );
  }

  /** @param {Timeline} timeline */
  #draw({ readings, notices, warnings }) {
    if (warnings.length > 0) this.#options.open = true;
    return [
      ...warnings.map((warning) => trouble(sentence(warning))),
      ...(readings.length > 0 ? [stepper(readings, this.#bench.observe)] : []),
      ...notices.map((notice) => remark(sentence(notice))),
    ];
  }
}
