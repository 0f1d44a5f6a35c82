/** The file behind the open song. It is read again for its parts and its notices, and for another part or encoding. */

import { readFile } from "../../app/intake.js";
import { valueName } from "../../ui/choices.js";
import { language, say } from "../../words/words.js";

/** @import { App } from "../../app/app.js" */
/** @import { Message, Opened } from "../../engine/shapes.js" */
/** @import { Draft } from "../../library/draft.js" */
/** @import { Source } from "../../library/song.js" */

export class SourceFile {
  #app;
  #draft;
  /** @type {{ id: string, source: Source, file: ArrayBuffer, opened: Opened } | null} */
  #last = null;

  /**
   * @param {App} app
   * @param {Draft} draft
   */
  constructor(app, draft) {
    this.#app = app;
    this.#draft = draft;
  }

  get #current() {
    return this.#last?.id === this.#draft.song.id ? this.#last : null;
  }

  /** The parts of a file that was turned into text. */
  get parts() {
    return this.#current?.opened.choice ?? null;
  }

  /** @returns {Message[]} What was guessed in reading the file. An edit makes that out of date. */
  get notices() {
    const { scan } = this.#draft.song;
    if (scan) return [scan.remarks[language()] ?? []].flat();
    const current = this.#current;
    if (current?.opened.text !== this.#draft.song.text) return [];
    const { encoding } = current.source;
    if (!encoding) return current.opened.notices;
    // The choice may have been wrong too, so it stays on offer.
    const message = say("readAs", { encoding: valueName("encoding", encoding.toLowerCase()) });
    return [{ message, offer: { kind: "choose", control: "encoding" } }, ...current.opened.notices];
  }

  /** @returns {Promise<boolean>} Whether there was anything new to read. */
  async load() {
    const { id, source, scan } = this.#draft.song;
    if (!source || scan || JSON.stringify(source) === JSON.stringify(this.#current?.source)) return false;
    const file = await this.#app.library.file(id);
    if (!file) return false;
    this.#last = { id, source, file, opened: await readFile(this.#app, new Blob([file]), source) };
    return true;
  }

  /** @param {Partial<Source>} how */
  async reopen(how) {
    const current = this.#current;
    if (!current) return;
    const source = { ...current.source, ...how };
    const { file } = current;
    const opened = await readFile(this.#app, new Blob([file]), source);
    const latest = this.#current;
    if (!latest) return;
    const isEdited = latest.opened.text !== this.#draft.song.text;
    const writing = this.#draft.reread({ text: opened.text, source, file, isEdited });
    this.#last = { id: this.#draft.song.id, source, file, opened };
    await writing;
  }
}
