/** All that the page asks about music. The answers are the same whichever side gives them. */

import { language, say } from "../words/words.js";
import { Refusal } from "./side.js";

/** @import { Contents, Course, DrillRequest, News, OpenRequest, Opened, Order } from "./shapes.js" */
/** @import { Layout, Scanned, SongRequest, Spelling, Start, Timing, View } from "./shapes.js" */
/** @import { CallName, Said, ScanWatcher, Side } from "./side.js" */

/** Bytes. The local program takes no more, and a song should open under both sides or under neither. */
export const MAX_REQUEST = 4 << 20;
const MAX_FILE = 32 << 20;
const MAX_PICTURES = 4 * MAX_FILE;

/**
 * @typedef {object} Sound One round's sound.
 * @property {Timing} timing
 * @property {() => Promise<Float32Array<ArrayBuffer>>} nextBlock It is empty once the sound is over.
 * @property {() => void} close
 */

/**
 * @typedef {object} Ear
 * @property {(order: Order) => void} order
 * @property {(samples: Float32Array<ArrayBuffer>) => void} hear
 * @property {() => void} close
 */

/**
 * @param {object} request
 * @throws {Refusal} If it is too large.
 */
export function toJson(request) {
  const json = JSON.stringify(request);
  if (new TextEncoder().encode(json).length > MAX_REQUEST) {
    throw new Refusal({ code: "too-big", message: say("textTooBig"), hint: say("splitIt") });
  }
  return json;
}

export class Engine {
  #side;
  /** @type {Set<(isThere: boolean) => void>} */
  #watchers = new Set();

  /** @param {Side} side */
  constructor(side) {
    this.#side = side;
    side.watch((isThere) => this.#watchers.forEach((watcher) => watcher(isThere)));
  }

  /**
   * @param {(isThere: boolean) => void} watcher Told when the engine goes, and when it is worth asking again.
   * @param {AbortSignal} [signal]
   */
  watch(watcher, signal) {
    this.#watchers.add(watcher);
    signal?.addEventListener("abort", () => this.#watchers.delete(watcher));
  }

  /** @returns {Promise<Start>} */
  start() {
    return this.#ask("start", {});
  }

  /** The song file that the command line named. */
  async startingFile() {
    return new Blob([await this.#side.call("file", "{}")]);
  }

  /**
   * @param {Blob} file
   * @param {OpenRequest} request
   * @returns {Promise<Opened>}
   */
  async open(file, request) {
    if (file.size > MAX_FILE) throw new Refusal({ code: "too-big", message: say("fileTooBig"), hint: say("splitIt") });
    return this.#ask("open", request, await file.arrayBuffer());
  }

  /**
   * @param {Blob[]} files The pages of one song.
   * @param {{ lang: string, earlier: number }} request With the number of pages that the song has already.
   * @param {ScanWatcher} watcher
   * @returns {Promise<Scanned>}
   */
  async scan(files, request, watcher) {
    const all = new Blob(files);
    if (all.size > MAX_PICTURES) {
      throw new Refusal({ code: "too-big", message: say("picturesTooBig"), hint: say("fewerPictures") });
    }
    const json = toJson({ ...request, lengths: files.map(({ size }) => size) });
    return JSON.parse(await this.#side.scan(json, await all.arrayBuffer(), watcher));
  }

  /**
   * @param {object} request The displays screen has the shapes of its requests and answers.
   * @param {Blob} file
   * @param {AbortSignal} signal
   */
  async displays(request, file, signal) {
    const json = toJson({ ...request, lang: language() });
    return JSON.parse(await this.#side.displays(json, await file.arrayBuffer(), { told() {}, signal }));
  }

  /**
   * @param {SongRequest} song With its layout.
   * @param {{ index: number, notes: Spelling[] }} mend
   * @returns {Promise<{ text: string, layout: Layout }>}
   */
  mend(song, mend) {
    return this.#ask("mend", { song, mend });
  }

  /**
   * @param {SongRequest} request
   * @returns {Promise<View>}
   */
  view(request) {
    return this.#ask("view", { ...request, geometry: true });
  }

  /**
   * @param {SongRequest} request
   * @returns {Promise<Contents>}
   */
  contents(request) {
    return this.#ask("contents", request);
  }

  /**
   * @param {SongRequest} request
   * @returns {Promise<number>}
   */
  grade(request) {
    return this.#ask("grade", request);
  }

  /**
   * @param {SongRequest} request
   * @returns {Promise<Course>}
   */
  course(request) {
    return this.#ask("course", request);
  }

  /**
   * @param {DrillRequest} request
   * @returns {Promise<string | null>}
   */
  drill(request) {
    return this.#ask("drill", request);
  }

  /**
   * @param {"pdf" | "mid" | "wav"} kind
   * @param {SongRequest} request
   */
  async export(kind, request) {
    const type = { pdf: "application/pdf", mid: "audio/midi", wav: "audio/wav" }[kind];
    return new Blob([await this.#side.call(kind, toJson(request))], { type });
  }

  /**
   * @param {SongRequest} song
   * @param {number} rate Samples a second.
   * @returns {Promise<Sound>}
   */
  async play(song, rate) {
    const json = toJson({ song, rate });
    /** @type {((said: Said | null) => void) | undefined} */
    let answer;
    let isLost = false;
    const line = await this.#side.line("sound", {
      said: (said) => answer?.(said),
      lost() {
        isLost = true;
        answer?.(null);
      },
    });
    /** @param {string} question */
    const ask = async (question) => {
      line.send(question);
      /** @type {Said | null} */
      const said = isLost ? null : await new Promise((resolve) => (answer = resolve));
      if (said === null) throw new Error(say("soundLost"));
      return said;
    };
    const { refusal, ...timing } = JSON.parse(String(await ask(json)));
    if (refusal) {
      line.close();
      throw new Refusal(refusal);
    }
    const nextBlock = async () => /** @type {Float32Array<ArrayBuffer>} */ (await ask("next"));
    return { timing, nextBlock, close: line.close };
  }

  /**
   * @param {(news: News) => void} told
   * @param {() => void} lost
   * @returns {Promise<Ear>}
   */
  async listen(told, lost) {
    const line = await this.#side.line("live", { said: (said) => told(JSON.parse(String(said))), lost });
    return { order: (order) => line.send(JSON.stringify(order)), hear: line.send, close: line.close };
  }

  /**
   * @param {CallName} name
   * @param {object} request
   * @param {ArrayBuffer} [file]
   */
  async #ask(name, request, file) {
    return JSON.parse(String(await this.#side.call(name, toJson(request), file)));
  }
}
