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
  const { harp, notation } = reader.request();
  const ofSong = view?.notes.length ? view.messages : [];
  /** @type {Message[]} */
  const own = [];
  if (view?.format === "je" && !notation) {
    own.push({ message: say("readAsJe"), offer: { kind: "set", settings: { notation: "plain" } } });
  }
  if (harp && !start.harps.some(({ id }) => id === harp)) {
    own.push({ message: say("harpUnknown", { harp }), offer: { kind: "choose", control: "harp" } });
  }
  // The page lists the parts itself, and the static site fetches its own fonts.
  const all = [...own, ...ofSong, ...ofFile];
  /** @type {(message: Message, index: number) => boolean} Several places in one line get one remark. */
  const isNew = ({ line, message }, index) => line !== all[index - 1]?.line || message !== all[index - 1]?.message;
  return all
    .filter(isNew)
    .filter(({ code }) => code !== "part")
    .map((message) =>
      message.code === "missing-glyphs" && !isLocal ? { ...message, hint: say("glyphsNeedNetwork") } : message,
    );
}
