/** Reads one song's pictures. The page then ends this Worker, which gives back the memory that they took. */

import load, { scan } from "./engine.js";

/** @import { FromScanner } from "../../web/js/engine/side.js" */

/** @param {FromScanner} message */
const post = (message) => postMessage(message);

/** @param {MessageEvent<{ json: string, files: ArrayBuffer }>} event */
onmessage = async ({ data }) => {
  try {
    await load();
  } catch (error) {
    // A module that arrived but does not compile or fit is not helped by the network.
    const hasArrived = error instanceof WebAssembly.CompileError || error instanceof RangeError;
    return post(hasArrived ? { kind: "broken", cause: String(error) } : { kind: "absent" });
  }
  try {
    const watcher = { tell: (/** @type {number} */ share) => post({ kind: "progress", share }) };
    post({ kind: "answer", json: scan(data.json, new Uint8Array(data.files), watcher) });
  } catch (error) {
    post(typeof error === "string" ? { kind: "refusal", json: error } : { kind: "broken", cause: String(error) });
  }
};
