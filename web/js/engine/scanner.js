/** The static site's reader of pictures and displays, in a Worker of its own. It is fetched when it is first needed. */

import { say } from "../words/words.js";
import { Refusal } from "./side.js";

/** @import { FromScanner, ScanWatcher, Side, ToScanner } from "./side.js" */

/** @type {Side["scan"]} */
export const scanInWorker = (json, files, watcher) => inWorker({ job: "scan", json, files }, watcher);

/** @type {Side["displays"]} */
export const displaysInWorker = (json, files, watcher) => inWorker({ job: "displays", json, files }, watcher);

/**
 * @param {ToScanner} request
 * @param {ScanWatcher} watcher
 */
async function inWorker(request, { told, signal }) {
  signal.throwIfAborted();
  const worker = new Worker("scanner/worker.js", { type: "module" });
  /** @type {FromScanner} */
  const last = await new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve({ kind: "broken", cause: "" }));
    worker.onerror = () => resolve({ kind: "absent" });
    worker.onmessage = ({ data }) => (data.kind === "progress" ? told(data.share) : resolve(data));
    told("fetching");
    worker.postMessage(request, [request.files]);
  });
  worker.terminate();
  signal.throwIfAborted();
  if (last.kind === "absent") throw new Error(say("scannerAbsent"));
  // On a first visit, the service worker may not have been there to see it go by.
  void navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("keep the scanner"));
  if (last.kind === "answer") return last.json;
  throw last.kind === "refusal" ? new Refusal(JSON.parse(last.json)) : new Error(say("scannerFailed"), { cause: last });
}
