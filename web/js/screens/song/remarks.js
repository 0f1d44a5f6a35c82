/** Gathers what is to be said about the open song. */

import { say } from "../../words/words.js";

/** @import { App } from "../../app/app.js" */
/** @import { Message } from "../../engine/shapes.js" */
/** @import { Reader } from "./reader.js" */

/**
 * @param {App} app
 * @param {Reader} reader
 * @param {Message[]} ofFile They stay beside an error, of which a wrong encoding may be the cause.
 * @returns {Message[]}
 */
export function remarksOn({ start, isLocal }, reader, ofFile) {
  const view = reader.error ? null : reader.view;
  const { harp, notation, text } = reader.request();
  const doubts = view?.pieces?.flatMap(({ notes }) => notes).filter(({ doubtful }) => doubtful).length;
  // On the user's own page a bar that does not add up has a yellow note, and nobody is asked to type.
  const ofSong = (view?.notes.length ? view.messages : []).filter(({ code }) => code !== "bar-length" || !view?.pieces);
  const isPutRight = (/** @type {Message} */ { code }) =>
    (code === "reads-badly" && doubts === 0) || (code === "no-key" && !/^1=C\s/m.test(text));
  /** @type {Message[]} */
  const own = [];
  if (view?.format === "je" && !notation) {
    own.push({ message: say("readAsJe"), offer: { kind: "set", settings: { notation: "plain" } } });
  }
  if (harp && !start.harps.some(({ id }) => id === harp)) {
    own.push({ message: say("harpUnknown", { harp }), offer: { kind: "choose", control: "harp" } });
  }
  // The page lists the parts itself, and the static site fetches its own fonts.
  const all = view?.pieces ? [...own, ...ofFile, ...ofSong] : [...own, ...ofSong, ...ofFile];
  /** @type {(message: Message, index: number) => boolean} Several places in one line get one remark. */
  const isNew = ({ line, message }, index) => line !== all[index - 1]?.line || message !== all[index - 1]?.message;
  return all
    .filter(isNew)
    .filter(({ code }) => code !== "part")
    .filter((message) => !isPutRight(message))
    .map((message) =>
      message.code === "missing-glyphs" && !isLocal ? { ...message, hint: say("glyphsNeedNetwork") } : message,
    );
}
