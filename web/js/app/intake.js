/** Takes in what the user opens, drops or pastes. Each becomes a song of its own, but pictures make one. */

import { toJson } from "../engine/engine.js";
import { Refusal, causeOf } from "../engine/side.js";
import { isBackup } from "../library/backup.js";
import { packedIn } from "../library/link.js";
import { newSong } from "../library/song.js";
import { encodingList } from "../ui/choices.js";
import { language, say } from "../words/words.js";
import { songAddress } from "./app.js";
import { restore } from "./keeping.js";
import { isPicture, songInPictures } from "./scanning.js";

/** @import { Entry } from "../library/library.js" */
/** @import { Source } from "../library/song.js" */
/** @import { App } from "./app.js" */

/**
 * @param {App} app
 * @param {Blob} file
 * @param {Source} source
 */
export async function readFile({ engine }, file, { encoding, part }) {
  const opened = await engine.open(file, { lang: language(), locale: navigator.language, encoding, part });
  // A text that could never be shown is refused now, and not kept.
  toJson({ text: opened.text });
  return opened;
}

/**
 * @param {App} app
 * @param {File} file
 * @param {string} encoding
 * @returns {Promise<Entry>}
 */
async function songIn(app, file, encoding) {
  const source = { name: file.name, encoding, part: 0 };
  const { text } = await readFile(app, file, source);
  if (!text.trim()) throw new Error(say("emptyFile"));
  return { song: newSong({ text, source }), file: await file.arrayBuffer() };
}

/**
 * @param {App} app
 * @param {File} file
 * @param {unknown} error
 */
function tellOfFailure(app, file, error) {
  const offer = error instanceof Refusal ? error.report.offer : null;
  const mayBeEncoding = offer?.kind === "choose" && offer.control === "encoding";
  const cause = causeOf(error);
  app.notices.show(`open ${file.name}`, () => ({
    text: say("aboutFile", { name: file.name, cause }),
    controls: mayBeEncoding ? [encodingList((encoding) => openFiles(app, [file], encoding))] : [],
    isTrouble: true,
  }));
}

/**
 * @param {App} app
 * @param {File[]} files
 * @param {string} [encoding]
 */
export async function openFiles(app, files, encoding = "") {
  app.notices.show("opening", () => ({ text: say("opening") }));
  const entries = [];
  const backups = [];
  const pictures = [];
  /** @type {{ file: File, error: unknown }[]} */
  const failures = [];
  for (const file of files) {
    try {
      if (await isBackup(file)) backups.push(file);
      else entries.push(await songIn(app, file, encoding));
    } catch (error) {
      if (isPicture(error)) pictures.push(file);
      else failures.push({ file, error });
    }
  }
  const [file] = pictures;
  if (file) app.notices.clear("opening");
  const scanned = file && (await songInPictures(app, pictures).catch((error) => void failures.push({ file, error })));
  if (scanned) entries.push(scanned);
  const [only] = await app.library.addAllOnce(entries);
  app.notices.clear("opening");
  if (only && files.length === Math.max(1, pictures.length)) await app.router.go(songAddress(only));
  else if (only || backups.length > 0) await app.router.go("#/songs");
  if (scanned && pictures.length > 1) {
    app.notices.show("pages", () => ({ text: say("pagesOfOneSong", { count: pictures.length }), lasts: "moment" }));
  }
  for (const backup of backups) await restore(app, backup);
  for (const { file, error } of failures) tellOfFailure(app, file, error);
}

/**
 * @param {App} app
 * @param {string} text A song, or a link to one.
 */
export async function openText(app, text) {
  const packed = packedIn(text);
  if (packed) return app.router.go(`#/shared/${packed}`);
  try {
    toJson({ text });
  } catch (error) {
    return app.notices.fail("paste", error);
  }
  return app.router.go(songAddress(await app.library.addOnce(newSong({ text }))));
}

/** The screenshot on the clipboard, if there is one and the browser lets us have it. */
export async function copiedPicture() {
  const [item] = (await navigator.clipboard?.read?.().catch(() => [])) ?? [];
  const type = item?.types.find((type) => type.startsWith("image/"));
  if (!item || !type || item.types.includes("text/plain")) return null;
  return new File([await item.getType(type)], say("screenshot"));
}

/** @param {App} app */
export function acceptDropAndPaste(app) {
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const take = (event, data) => {
    const files = [...(data?.files ?? [])];
    const text = data?.getData("text/plain") ?? "";
    const isInField =
      event.target instanceof Element && event.target.matches("textarea, input:is([type=text], [type=search])");
    const isLinkInEditor = event.target instanceof HTMLTextAreaElement && packedIn(text) !== undefined;
    // A word processor puts a picture of the copied text beside the text itself.
    const isFile = files.length > 0 && (!text.trim() || files.some(({ type }) => !type.startsWith("image/")));
    if (isFile) void openFiles(app, files);
    else if (text.trim() && (!isInField || isLinkInEditor)) void openText(app, text);
    else return;
    event.preventDefault();
  };
  let isOwnDrag = false;
  addEventListener("dragstart", () => (isOwnDrag = true));
  addEventListener("dragend", () => (isOwnDrag = false));
  addEventListener("dragover", (event) => {
    const isTextOverField = event.target instanceof HTMLTextAreaElement && !event.dataTransfer?.types.includes("Files");
    if (!isOwnDrag && !isTextOverField) event.preventDefault();
  });
  addEventListener("drop", (event) => isOwnDrag || take(event, event.dataTransfer));
  addEventListener("paste", (event) => take(event, event.clipboardData));
}
