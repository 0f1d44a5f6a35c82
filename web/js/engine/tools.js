/** The parts of the static site's engine that are fetched when first needed. Each runs in Workers of its own. */

import { say } from "../words/words.js";
import { Refusal } from "./side.js";

/** @import { FromTool, ScanWatcher, ToTool } from "./side.js" */

/** @typedef {Record<"absent" | "failed", Parameters<typeof say>[0]>} Failures What to say of each. */

export class Tool {
  #folder;
  #failures;
  /** @type {Worker | null} One that has finished, so that a keystroke need not wait for a new one to start. */
  #idle = null;

  /**
   * @param {string} folder
   * @param {Failures} failures
   */
  constructor(folder, failures) {
    this.#folder = folder;
    this.#failures = failures;
  }

  /**
   * @param {ToTool} request
   * @param {ScanWatcher} watcher
   * @returns {Promise<string>}
   */
  async ask(request, watcher) {
    watcher.signal.throwIfAborted();
    const worker = this.#idle ?? new Worker(`${this.#folder}/worker.js`, { type: "module" });
    this.#idle = null;
    const hasFiles = request.files.byteLength > 0;
    const last = await lastMessage(worker, request, watcher);
    // Only its end gives back the memory that a file took, and stops work that was given up.
    if (hasFiles || !("json" in last) || this.#idle) worker.terminate();
    else this.#idle = worker;
    watcher.signal.throwIfAborted();
    if (last.kind === "absent") throw new Error(say(this.#failures.absent));
    // On a first visit, the service worker may not have been there to see it go by.
    void navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage({ keep: this.#folder }));
    if (last.kind === "answer") return last.json;
    if (last.kind === "refusal") throw new Refusal(JSON.parse(last.json));
    throw new Error(say(this.#failures.failed), { cause: last });
  }
}

/**
 * @param {Worker} worker
 * @param {ToTool} request
 * @param {ScanWatcher} watcher
 * @returns {Promise<FromTool>}
 */
function lastMessage(worker, request, { told, signal }) {
  return new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve({ kind: "broken", cause: "" }));
    worker.onerror = () => resolve({ kind: "absent" });
    worker.onmessage = ({ data }) => (data.kind === "progress" ? told(data.share) : resolve(data));
    told("fetching");
    worker.postMessage(request, [request.files]);
  });
}
