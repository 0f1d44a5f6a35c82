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

/**
 * @param {App} app
 * @param {File[]} files
 * @returns {Promise<{ text: string, music: string, scan: Scan, file: ArrayBuffer } | null>} Nothing if the user gave up.
 */
export async function readPictures({ engine }, files) {
  const giveUp = new AbortController();
  const bar = make("progress", { id: "progress", "aria-label": say("scanning") });
  const stage = make("p", { role: "status" }, say("findingNotes"));
  const privacy = make("p", { class: "quiet" }, say("staysHere"));
  const cancel = button(say("cancel"), () => giveUp.abort());
  const dialog = showDialog(say("scanning"), [stage, bar, privacy, cancel], giveUp.signal);
  dialog.addEventListener("close", () => giveUp.abort());
  /** @param {number | "fetching"} share */
  const told = (share) => {
    setText(stage, say(share === "fetching" ? "fetchingScanner" : "findingNotes"));
    // A page that is tried another way up starts again, which the bar need not show.
    if (share !== "fetching") bar.value = Math.max(bar.value, share);
  };
  try {
    const { text, music, layout, pages, remarks } = await engine.scan(files, language(), {
      told,
      signal: giveUp.signal,
    });
    const jpegs = pages.map(fromBase64);
    const scan = { layout, lengths: jpegs.map(({ byteLength }) => byteLength), remarks };
    const file = await new Blob(jpegs).arrayBuffer();
    return giveUp.signal.aborted ? null : { text, music, scan, file };
  } catch (error) {
    if (giveUp.signal.aborted) return null;
    throw error;
  } finally {
    dialog.close();
  }
}

/**
 * @param {App} app
 * @param {File[]} files They are taken in the order of their names, which is the order in which a phone took them.
 * @returns {Promise<Entry | null>}
 */
export async function songInPictures(app, files) {
  const pages = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const read = await readPictures(app, pages);
  const source = { name: pages[0]?.name ?? "", encoding: "", part: 0 };
  return read && { song: newSong({ text: read.text, source, scan: read.scan }), file: read.file };
}
