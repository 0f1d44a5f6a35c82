/** What the two sides of the engine have in common: how they are asked, and how they fail. */

import { say } from "../words/words.js";

/** @import { Message } from "./shapes.js" */

/** @typedef {"pdf" | "mid" | "wav"} FileKind */
/** @typedef {"view" | "mend" | "contents" | "grade" | "course" | "drill"} Question */
/** @typedef {"start" | "file" | "open" | Question | FileKind} CallName */
/** @typedef {"live" | "sound"} LineName */
/** @typedef {string | Float32Array<ArrayBuffer>} Said JSON, or samples. */

/**
 * @typedef {object} Line A conversation in which either end may speak.
 * @property {(said: Said) => void} send
 * @property {() => void} close
 */

/**
 * @typedef {object} LineListener
 * @property {(said: Said) => void} said
 * @property {() => void} lost The other end has gone. This is not called after `close`.
 */

/**
 * @typedef {object} ScanWatcher
 * @property {(share: number | "fetching") => void} told How much is done, if the side can tell.
 * @property {AbortSignal} signal
 */

/**
 * @typedef {object} Side Carries requests to where the engine runs, and knows nothing about songs.
 * @property {(name: CallName, json: string, file?: ArrayBuffer) => Promise<string | ArrayBuffer>} call
 * @property {(json: string, files: ArrayBuffer, watcher: ScanWatcher) => Promise<string>} scan
 * @property {(json: string, file: ArrayBuffer, watcher: ScanWatcher) => Promise<string>} displays
 * @property {(name: LineName, listener: LineListener) => Promise<Line>} line
 * @property {(changed: (isThere: boolean) => void) => void} watch Tells when the engine goes and comes back.
 */

/**
 * @typedef {{ kind: "call", id: number, name: CallName, json: string, file?: ArrayBuffer }
 *   | { kind: "open", id: number, name: LineName }
 *   | { kind: "say", id: number, said: Said }
 *   | { kind: "close", id: number }} ToWorker
 */

/**
 * @typedef {{ kind: "answer", id: number, answer: string | ArrayBuffer }
 *   | { kind: "refusal", id: number, json: string }
 *   | { kind: "said", id: number, said: Said }
 *   | { kind: "glyphs" }
 *   | { kind: "broken", cause: string }} FromWorker
 */

/** @typedef {{ json: string, files: ArrayBuffer }} ToTool */

/**
 * @typedef {{ kind: "progress", share: number }
 *   | { kind: "answer" | "refusal", json: string }
 *   | { kind: "absent" }
 *   | { kind: "broken", cause: string }} FromTool
 */

/** @param {Message} report */
export const withHint = ({ message, hint }) => [message, hint].filter(Boolean).join(" — ");

/**
 * What the browser says of a folder, or of a file that has gone, is in its own language and helps nobody.
 * @param {unknown} error From handing a file to the engine.
 * @returns {string}
 */
export const causeOf = (error) => (error instanceof DOMException ? say("unreadableFile") : Object(error).message);

/** The engine's answer to a song or a file that it cannot use. */
export class Refusal extends Error {
  /** @param {Message} report */
  constructor(report) {
    super(withHint(report));
    this.report = report;
  }
}

/** The local program has stopped. Whoever watches the side has been told. */
export class Stopped extends Error {
  constructor() {
    super(say("stopped"));
  }
}
