/** Answers requests with the module that lies beside it: the reader of pictures, or the tools for displays. */

import load, { answer } from "./engine.js";

/** @import { FromTool, ToTool } from "../../web/js/engine/side.js" */

/** @param {FromTool} message */
const post = (message) => postMessage(message);

/** @param {MessageEvent<ToTool>} event */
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
    post({ kind: "answer", json: answer(data.json, new Uint8Array(data.files), watcher) });
  } catch (error) {
    post(typeof error === "string" ? { kind: "refusal", json: error } : { kind: "broken", cause: String(error) });
  }
};
