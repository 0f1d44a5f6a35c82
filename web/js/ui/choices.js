/** What the settings can be, by name, and the buttons with which a message offers one. */

import { language, say, sayIfKnown } from "../words/words.js";
import { button } from "./controls.js";
import { make } from "./dom.js";

/** @import { Offer, Start } from "../engine/shapes.js" */

/**
 * @typedef {object} Remedies What an offer's button can do.
 * @property {(settings: Record<string, string>) => void} set
 * @property {(encoding: string) => void} reopen Opens the song's file again.
 * @property {(control: string) => void} show Takes the user to a control.
 */

/** The encodings that old song files come in. */
const ENCODINGS = ["gbk", "big5", "shift_jis", "euc-kr", "windows-1252", "utf-16le", "utf-16be"];

/**
 * @param {string} setting
 * @param {string} value
 */
export const valueName = (setting, value) => sayIfKnown(value ? `${setting}-${value}` : "automatic") ?? value;

/**
 * @param {string} setting
 * @param {string[]} values
 */
export const namedChoices = (setting, values) =>
  ["", ...values].map((value) => ({ value, name: valueName(setting, value) }));

/** @param {Start} start */
export const harpChoices = (start) => start.harps.map((harp) => ({ value: harp.id, name: harp[language()] }));

/**
 * @param {Start} start
 * @param {string} chosen It may be spelt in another way than the list has it.
 */
export function keyChoices(start, chosen) {
  return [...new Set([...start.keys, chosen])].filter(Boolean).map((key) => ({ value: key, name: key }));
}

/**
 * A list, because a button for each encoding would fill a phone's screen.
 * @param {Remedies["reopen"]} reopen
 */
export function encodingList(reopen) {
  const prompt = say("chooseEncoding");
  const encodings = ENCODINGS.map((encoding) => new Option(valueName("encoding", encoding), encoding));
  const list = make("select", { class: "offer", "aria-label": prompt }, new Option(prompt, ""), ...encodings);
  list.addEventListener("change", () => list.value && reopen(list.value));
  return list;
}

/**
 * The engine says what a button would do, and its words are chosen here.
 * @param {Offer | null | undefined} offer
 * @param {Start} start
 * @param {Remedies} remedies
 * @returns {HTMLElement[]}
 */
export function offerButtons(offer, start, remedies) {
  if (!offer || offer.kind === "scan") return [];
  if (offer.kind === "set") {
    const names = Object.entries(offer.settings).map(([setting, value]) => {
      if (setting === "harp") return harpChoices(start).find((harp) => harp.value === value)?.name ?? value;
      return setting === "key" ? say("inKey", { key: value }) : valueName(setting, value);
    });
    return [button(names.join(" + "), () => remedies.set(offer.settings), { class: "offer" })];
  }
  if (offer.control === "encoding") return [encodingList(remedies.reopen)];
  const words = say(offer.control === "part" ? "choosePart" : "chooseHarp");
  return [button(words, () => remedies.show(offer.control), { class: "offer" })];
}
