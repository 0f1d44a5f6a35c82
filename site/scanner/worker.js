/** Answers one request about pictures or a display. The page then ends this Worker, which gives back its memory. */

import load, { displays, scan } from "./engine.js";

/** @import { FromScanner, ToScanner } from "../../web/js/engine/side.js" */

/** @param {FromScanner} message */
const post = (message) => postMessage(message);

/** @param {MessageEvent<ToScanner>} event */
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
    const files = new Uint8Array(data.files);
    post({ kind: "answer", json: data.job === "scan" ? scan(data.json, files, watcher) : displays(data.json, files) });
  } catch (error) {
    post(typeof error === "string" ? { kind: "refusal", json: error } : { kind: "broken", cause: String(error) });
  }
};
