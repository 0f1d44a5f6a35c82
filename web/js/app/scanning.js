/** Reads pictures as the pages of one song, and shows how far that has come. */

import { Refusal } from "../engine/side.js";
import { fromBase64 } from "../library/base64.js";
import { newSong } from "../library/song.js";
import { button, showDialog } from "../ui/controls.js";
import { make, setText } from "../ui/dom.js";
import { language, say } from "../words/words.js";

/** @import { Entry } from "../library/library.js" */
/** @import { Scan } from "../library/song.js" */
/** @import { App } from "./app.js" */

/**
 * The engine tells a picture by its content.
 * @param {unknown} error From opening a file.
 */
export const isPicture = (error) => error instanceof Refusal && error.report.offer?.kind === "scan";

/** @param {File[]} files The order of their names is the one in which a phone took them. */
const inOrder = (files) => files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));

/**
 * @param {App} app
 * @param {File[]} files
 * @param {number} [earlier] The pages that their song has already.
 * @returns {Promise<{ text: string, scan: Scan, file: ArrayBuffer } | null>} Nothing if the user gave up.
 */
export async function readPictures({ engine }, files, earlier = 0) {
  const giveUp = new AbortController();
  const bar = make("progress", { id: "progress", "aria-label": say("scanning") });
  const stage = make("p", { role: "status" }, say("findingNotes"));
  const privacy = make("p", { class: "quiet" }, say("staysHere"));
  const cancel = button(say("cancel"), () => giveUp.abort());
  const dialog = showDialog(say("scanning"), [stage, bar, privacy, cancel], giveUp.signal);
  dialog.addEventListener("close", () => giveUp.abort());
  addEventListener("hashchange", () => giveUp.abort(), { signal: giveUp.signal });
  /** @param {number | "fetching"} share */
  const told = (share) => {
    setText(stage, say(share === "fetching" ? "fetchingScanner" : "findingNotes"));
    // A page that is tried another way up starts again, which the bar need not show.
    if (share !== "fetching") bar.value = Math.max(bar.value, share);
  };
  try {
    const {
      text,
      layout,
      pages: encoded,
      remarks,
    } = await engine.scan(
      inOrder(files),
      { lang: language(), earlier },
      {
        told,
        signal: giveUp.signal,
      },
    );
    const jpegs = encoded.map(fromBase64);
    const scan = { layout, lengths: jpegs.map(({ byteLength }) => byteLength), remarks };
    const file = await new Blob(jpegs).arrayBuffer();
    return giveUp.signal.aborted ? null : { text, scan, file };
  } catch (error) {
    if (giveUp.signal.aborted) return null;
    throw error;
  } finally {
    dialog.close();
  }
}

/**
 * @param {App} app
 * @param {File[]} files
 * @returns {Promise<Entry | null>}
 */
export async function songInPictures(app, files) {
  const read = await readPictures(app, files);
  const source = { name: inOrder(files)[0]?.name ?? "", encoding: "", part: 0 };
  return read && { song: newSong({ text: read.text, source, scan: read.scan }), file: read.file };
}
