/** The engine as WebAssembly, in a Worker of this page. */

import { say } from "../words/words.js";
import { Refusal } from "./side.js";
import { Tool } from "./tools.js";

/** @import { FromWorker, Line, LineListener, LineName, Side, ToWorker } from "./side.js" */

/** @typedef {{ resolve: (answer: string | ArrayBuffer) => void, reject: (error: Error) => void }} Waiting */

/** @implements {Side} */
export class WorkerSide {
  /** @type {Worker | null} */
  #worker = null;
  #lastId = 0;
  /** @type {Map<number, Waiting>} */
  #calls = new Map();
  /** @type {Map<number, LineListener>} */
  #lines = new Map();
  /** @type {(isThere: boolean) => void} */
  #changed = () => {};

  #scanner = new Tool("scanner", { absent: "scannerAbsent", failed: "scannerFailed" });
  #displays = new Tool("displays", { absent: "displaysAbsent", failed: "displaysFailed" });

  /** @type {Side["scan"]} */
  scan(json, files, watcher) {
    return this.#scanner.ask({ json, files }, watcher);
  }

  /** @type {Side["displays"]} */
  displays(json, files, watcher) {
    return this.#displays.ask({ json, files }, watcher);
  }

  /** @type {Side["call"]} */
  call(name, json, file) {
    const id = ++this.#lastId;
    this.#post({ kind: "call", id, name, json, file });
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  /**
   * @param {LineName} name
   * @param {LineListener} listener
   * @returns {Promise<Line>}
   */
  async line(name, listener) {
    const id = ++this.#lastId;
    this.#lines.set(id, listener);
    this.#post({ kind: "open", id, name });
    return {
      send: (said) => this.#lines.has(id) && this.#post({ kind: "say", id, said }),
      close: () => this.#lines.delete(id) && this.#post({ kind: "close", id }),
    };
  }

  /**
   * The Worker never goes, but it has more to give when glyphs that it lacked have arrived.
   * @type {Side["watch"]}
   */
  watch(changed) {
    this.#changed = changed;
  }

  /** @param {ToWorker} message */
  #post(message) {
    if (!this.#worker) {
      this.#worker = new Worker("engine/worker.js", { type: "module" });
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = (event) => this.#abandon(event.message ?? "");
    }
    this.#worker.postMessage(message);
  }

  /** @param {FromWorker} message */
  #receive(message) {
    if (message.kind === "broken") return this.#abandon(message.cause);
    if (message.kind === "glyphs") return this.#changed(true);
    if (message.kind === "said") return this.#lines.get(message.id)?.said(message.said);
    const waiting = this.#calls.get(message.id);
    this.#calls.delete(message.id);
    if (message.kind === "answer") waiting?.resolve(message.answer);
    else waiting?.reject(new Refusal(JSON.parse(message.json)));
  }

  /**
   * WebAssembly that has run out of memory cannot go on, so the next request gets a new Worker.
   * @param {string} cause
   */
  #abandon(cause) {
    this.#worker?.terminate();
    this.#worker = null;
    const calls = [...this.#calls.values()];
    const lines = [...this.#lines.values()];
    this.#calls.clear();
    this.#lines.clear();
    for (const { reject } of calls) reject(new Error(say("engineFailed"), { cause }));
    for (const listener of lines) listener.lost();
  }
}
