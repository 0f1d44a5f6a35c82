/** The dialog with one song's settings and downloads. */

import { nameOf } from "../../library/song.js";
import { harpChoices, keyChoices, namedChoices } from "../../ui/choices.js";
import { button, checkbox, field, fillSelect, select, showDialog } from "../../ui/controls.js";
import { make } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { say } from "../../words/words.js";
import { songButtons } from "../song-actions.js";

/** @import { App } from "../../app/app.js" */
/** @import { Draft } from "../../library/draft.js" */
/** @import { Reader } from "./reader.js" */

const HARMONICA = /** @type {const} */ (["harp", "key", "allow"]);
const READING = /** @type {const} */ (["notation", "dash", "repeats"]);
const DOWNLOADS = /** @type {const} */ ([
  { kind: "pdf", name: "PDF" },
  { kind: "mid", name: "MIDI" },
  { kind: "wav", name: "WAV" },
]);

export class Options {
  #app;
  #draft;
  #reader;
  #aidsChanged;
  #signal;
  /** @type {Record<"harp" | "key" | "allow" | "fit" | "notation" | "dash" | "repeats", HTMLSelectElement>} */
  #lists;
  #adopt = make(
    "div",
    { class: "row" },
    button(say("useForAll"), () => this.#makeUsual(), { id: "adopt" }),
    button(say("useUsual"), () => this.#useUsual(), { id: "usual" }),
  );
  #outcome = make("p", { id: "outcome", role: "status" });
  /** @type {HTMLDialogElement | null} */
  #dialog = null;

  /**
   * @param {App} app
   * @param {{ draft: Draft, reader: Reader, aidsChanged: () => void, signal: AbortSignal }} song
   */
  constructor(app, { draft, reader, aidsChanged, signal }) {
    this.#aidsChanged = aidsChanged;
    this.#app = app;
    this.#draft = draft;
    this.#reader = reader;
    this.#signal = signal;
    /** @param {"harp" | "key" | "allow"} name The user's own harmonica needs no setting, and the song then follows it. */
    const ofHarmonica = (name) =>
      select(name, (value) => draft.choose({ [name]: value === app.preferences.values[name] ? "" : value }));
    /** @param {string} name */
    const ofReading = (name) => select(name, (value) => draft.choose({ [name]: value }));
    this.#lists = {
      harp: ofHarmonica("harp"),
      key: ofHarmonica("key"),
      allow: ofHarmonica("allow"),
      fit: select("fit", (fit) => draft.choose({ fit, usualFit: "" })),
      notation: ofReading("notation"),
      dash: ofReading("dash"),
      repeats: ofReading("repeats"),
    };
  }

  open() {
    const draft = this.#draft;
    /** @param {readonly (keyof typeof lists)[]} names */
    const fields = (names) => make("div", { class: "fields" }, ...names.map((name) => field(say(name), lists[name])));
    const lists = this.#lists;
    /** @type {HTMLElement[]} */
    const content = [fields([...HARMONICA, "fit"]), this.#adopt];
    if (draft.song.scan) content.push(field(say("shown"), this.#shownAs()));
    content.push(make("h3", {}, say("aids")), make("div", {}, this.#aid("fading"), this.#aid("rising")));
    content.push(make("h3", {}, say("reading")), fields(READING));
    if (!draft.isBlank) {
      const files = DOWNLOADS.map(({ kind, name }) =>
        button(name, () => this.#download(kind), { "data-download": kind }),
      );
      const text = button(say("textFile"), () => download(new Blob([draft.song.text]), `${nameOf(draft.song)}.txt`), {
        "data-download": "txt",
      });
      const actions = songButtons(this.#app, {
        song: () => draft.song,
        signal: this.#signal,
        before: () => this.#dialog?.close(),
      });
      content.push(make("h3", {}, say("download")), make("div", { class: "row" }, ...files, text), this.#outcome);
      content.push(make("h3", {}, say("thisSong")), make("div", { class: "row" }, ...actions));
    }
    this.#dialog = showDialog(say("options"), content, this.#signal);
    this.#dialog.id = "song-options";
    this.show();
  }

  /** Shows what the user chose, even while the song cannot be read. */
  show() {
    if (!this.#dialog?.open) return;
    const { start } = this.#app;
    const { settings } = this.#draft.song;
    const { view } = this.#reader;
    const request = this.#reader.request();
    const harps = harpChoices(start);
    const harp = harps.some(({ value }) => value === request.harp) ? request.harp : view?.harp;
    const key = request.key || view?.key || "";
    const fit = settings.fit || (view?.has_own_fit ? "" : settings.usualFit);
    fillSelect(this.#lists.harp, harps, harp ?? "");
    fillSelect(this.#lists.key, keyChoices(start, key), key);
    // A song with no techniques of its own has those of the settings, so then there is nothing automatic to choose.
    const techniques = namedChoices("allow", start.choices.allow).filter(
      ({ value }) => value || !this.#app.preferences.values.allow,
    );
    fillSelect(this.#lists.allow, techniques, request.allow ?? "");
    fillSelect(this.#lists.fit, namedChoices("fit", start.choices.fit), fit);
    for (const name of READING) fillSelect(this.#lists[name], namedChoices(name, start.choices[name]), settings[name]);
    this.#adopt.hidden = HARMONICA.every((name) => !settings[name]);
    this.#outcome.replaceChildren();
  }

  #shownAs() {
    const draft = this.#draft;
    const list = select("shown", (value) => {
      const { text, scan } = draft.song;
      if (scan) void draft.rescan(text, { ...scan, isHidden: value === "sheet" });
    });
    const choices = [
      { value: "picture", name: say("ownPicture") },
      { value: "sheet", name: say("printedSheet") },
    ];
    fillSelect(list, choices, draft.song.scan?.isHidden ? "sheet" : "picture");
    return list;
  }

  /** @param {"fading" | "rising"} name */
  #aid(name) {
    const { preferences } = this.#app;
    const box = checkbox(name, preferences.values[name], (isOn) => {
      void preferences.set({ [name]: isOn });
      this.#aidsChanged();
    });
    return make("label", { class: "check" }, box, say(name));
  }

  #makeUsual() {
    const { harp = "", key = "", allow = "" } = this.#reader.request();
    void this.#app.preferences.set({ harp, key, allow });
    this.#useUsual();
  }

  #useUsual() {
    void this.#draft.choose({ harp: "", key: "", allow: "" });
    this.#lists.harp.focus();
  }

  /** @param {"pdf" | "mid" | "wav"} kind */
  async #download(kind) {
    const { song } = this.#draft;
    const { view } = this.#reader;
    const name = (view && view.tunes > 1 && view.title) || nameOf(song);
    this.#outcome.className = "quiet";
    this.#outcome.textContent = say("preparing");
    try {
      download(
        await this.#app.engine.export(kind, { ...this.#reader.request(), ...this.#reader.sound() }),
        `${name}.${kind}`,
      );
      this.#outcome.replaceChildren();
    } catch (error) {
      this.#outcome.className = "trouble";
      this.#outcome.textContent = Object(error).message;
      this.#outcome.scrollIntoView({ block: "nearest" });
    }
  }
}
