/** Buttons, lists and dialogs, as every screen has them. */

import { say } from "../words/words.js";
import { make } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Attributes } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/** @typedef {"songs" | "learn" | "settings" | "welcome"} Home */
/** @typedef {{ value: string, name: string }} Choice */

/**
 * @param {string} words
 * @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export function button(words, act, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, make("span", {}, words));
  element.addEventListener("click", () => act());
  return element;
}

/**
 * @param {IconName} name
 * @param {string} words
 * @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export function iconButton(name, words, act, attributes = {}) {
  const element = button(words, act, attributes);
  element.prepend(icon(name));
  return element;
}

/**
 * A button whose words are only for screen readers and the pointer.
 * @type {typeof iconButton}
 */
export function bareButton(name, words, act, attributes = {}) {
  const element = button("", act, { class: "bare", "aria-label": words, title: words, ...attributes });
  element.replaceChildren(icon(name));
  return element;
}

/** @param {Home} home The screen that it leads to. */
export const backLink = (home = "songs") =>
  make("a", { id: "back", class: "button", href: `#/${home}` }, icon("back"), make("span", {}, say(home)));

/**
 * @param {string} words
 * @param {string} address
 * @param {Attributes} [attributes]
 */
export const linkButton = (words, address, attributes = {}) =>
  make("a", { class: "button", href: address, ...attributes }, words);

/**
 * @param {string} id
 * @param {(value: string) => unknown} chosen
 */
export function select(id, chosen) {
  const element = make("select", { id });
  element.addEventListener("change", () => chosen(element.value));
  return element;
}

/**
 * Keeps the options if they are the same, so that a list which is open or being stepped through stays so.
 * @param {HTMLSelectElement} list
 * @param {Choice[]} choices
 * @param {string} chosen
 */
export function fillSelect(list, choices, chosen) {
  const { options } = list;
  const isSame =
    options.length === choices.length &&
    choices.every(({ value, name }, index) => options[index]?.value === value && options[index].textContent === name);
  if (!isSame) list.replaceChildren(...choices.map(({ value, name }) => new Option(name, value)));
  if (list.value !== chosen) list.value = chosen;
}

/**
 * @param {string} words
 * @param {HTMLElement} control
 */
export const field = (words, control) => make("label", { class: "field" }, make("span", {}, words), control);

/**
 * @param {string} id
 * @param {boolean} checked
 * @param {(isChecked: boolean) => unknown} changed
 */
export function checkbox(id, checked, changed) {
  const box = make("input", { id, type: "checkbox", checked });
  box.addEventListener("change", () => changed(box.checked));
  return box;
}

/**
 * @param {string} id
 * @param {(files: File[]) => unknown} picked
 * @param {Attributes} [attributes]
 */
export function filePicker(id, picked, attributes = {}) {
  const picker = make("input", { id, type: "file", hidden: true, ...attributes });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    // Or else picking the same file again would be no change.
    picker.value = "";
    picked(files);
  });
  return picker;
}

/**
 * Shows a dialog until it is closed or its screen is left.
 * @param {string} title
 * @param {Node[]} content
 * @param {AbortSignal} signal
 */
export function showDialog(title, content, signal) {
  const dialog = make("dialog", { "aria-label": title });
  const close = () => dialog.close();
  const heading = make("div", { class: "heading" }, make("h2", {}, title), bareButton("close", say("close"), close));
  dialog.append(make("div", {}, heading, ...content));
  // A tap outside lands on the dialog itself, as its content fills it.
  let wasPressedOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => (wasPressedOutside = target === dialog));
  dialog.addEventListener("click", ({ target }) => wasPressedOutside && target === dialog && close());
  dialog.addEventListener("close", () => {
    signal.removeEventListener("abort", close);
    dialog.remove();
  });
  signal.addEventListener("abort", close);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
