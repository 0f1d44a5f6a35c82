/** Choosing the song and the instrument, and taking files in and out. */

import { ask, post, showError, song } from "./api.js";
import { alertUser, byId, fillSelect, find, make } from "./dom.js";
import { showEditor, text } from "./editor.js";
import { connectHints } from "./hints.js";
import { session } from "./session.js";
import { adopt, shelved } from "./shelf.js";
import { save, saved } from "./store.js";
import { language, say } from "./words.js";

/** @typedef {import("./api.js").Start} Start */

/** The settings that belong to one song, as they are for a new one. */
export const UNREAD = { named: false, tune: 1, part: 0, notation: "", dash: "" };

/**
 * @typedef {{ text: string, notices: import("./api.js").Message[], choice: import("./api.js").Parts | null }} Opened
 *   Only a file that was converted has a choice of parts here.
 */

/** @type {(Opened & { file: File }) | null} */
let opened = null;
/** The file that the text came from, until that is edited. */
export const openedFile = () => (opened?.text === saved.text ? opened : null);

/** @param {Start} start */
export function fillChoices(start) {
  const { view } = session;
  /** @type {(names: string[], prefix?: string) => [string, string][]} */
  const spoken = (names, prefix = "") => names.map((name) => [name, say(name ? prefix + name : "automatic")]);
  /** @type {[string, string][]} */
  const tunes = start.tunes.map(({ title }, index) => [String(index), title]);
  const chosen = start.tunes.findIndex((tune) => tune.text === saved.text);
  /** @type {[string, string][]} */
  const own = [...(saved.own ? [{ title: saved.ownTitle }] : []), ...shelved()].map(({ title }, index) => [
    `own${saved.own ? index : index + 1}`,
    `✎ ${title || say("own")}`,
  ]);
  fillSelect("songs", [...tunes, ...own, ...spoken(["blank"])], chosen < 0 ? "own0" : String(chosen));
  fillSelect("harp", start.harps.map((harp) => [harp.id ?? "", harp[language()] ?? ""]), view?.harp ?? saved.harp);
  const key = view?.key ?? saved.key;
  fillSelect("key", [...new Set([...start.keys, key])].map((name) => [name, name]), key);
  fillSelect("fit", spoken(["", "best", "numbers", "pitch"]), saved.fit);
  fillSelect("allow", spoken(["", "plain", "bends", "all"]), saved.allow);
  fillSelect("notation", spoken(["", "plain", "je"], "notation-"), saved.notation);
  fillSelect("dash", spoken(["", "hold", "octave"], "dash-"), saved.dash);
  const { parts = [], part } = openedFile()?.choice ?? view ?? {};
  fillSelect("part", parts.map((name, index) => [String(index + 1), `${index + 1}. ${name}`]), String(part));
  byId("parts").hidden = parts.length < 2;
  byId("book").hidden = (view?.tunes ?? 1) < 2;
  byId("tunes").textContent = `/ ${view?.tunes}`;
  Object.assign(find("tune", HTMLInputElement), { max: view?.tunes, value: saved.tune });
}

/** @param {string} kind */
async function download(kind) {
  const { countIn, metronome, speed } = saved;
  const file = await post(`export/${kind}`, song({ countIn, metronome, speed: speed / 100 }));
  const link = make("a");
  link.href = URL.createObjectURL(await file.blob());
  link.download = `${session.view?.title || "song"}.${kind}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {Start} start
 * @param {(isAnotherSong: boolean) => void} changed
 */
export function connectSongs(start, changed) {
  /** @param {Partial<typeof saved>} changes */
  const change = (changes, isAnotherSong = false) => {
    if (!save(changes)) alertUser(say("unsaved"));
    if (text.value !== saved.text) text.value = saved.text;
    changed(isAnotherSong);
  };
  connectHints(start, change);
  /** @param {File | undefined} file */
  const open = async (file, part = 0) => {
    if (!file) return;
    /** @type {Opened} */
    const answer = await (await ask(`open/${language()}/${part}`, { method: "POST", body: file })).json();
    const { text } = (opened = { ...answer, file });
    alertUser("");
    change({ ...(part > 0 ? { text, own: text } : adopt(text)), ...UNREAD }, true);
  };

  const [songs, picker, tune] = [find("songs", HTMLSelectElement), find("file", HTMLInputElement), find("tune", HTMLInputElement)];
  songs.addEventListener("change", () => {
    const [builtIn, isNew] = [start.tunes[Number(songs.value)], songs.value === "blank"];
    const own = isNew ? say("template") : (shelved()[Number(songs.value.slice(3)) - 1]?.text ?? saved.own);
    if (isNew) showEditor(true);
    alertUser("");
    change({ ...(builtIn ? { text: builtIn.text } : adopt(own)), ...UNREAD }, true);
  });
  text.addEventListener("input", () => change(saved.text === saved.own ? { text: text.value, own: text.value } : adopt(text.value)));
  byId("part").addEventListener("change", () => {
    const [part, source] = [Number(find("part", HTMLSelectElement).value), openedFile()];
    if (source?.choice) open(source.file, part).catch(showError);
    else change({ part }, true);
  });
  tune.addEventListener("change", () => change({ part: 0, tune: Math.max(1, Math.min(Math.round(tune.valueAsNumber) || 1, Number(tune.max))) }, true));
  for (const name of ["harp", "key", "fit", "allow", "notation", "dash"]) {
    const select = find(name, HTMLSelectElement);
    select.addEventListener("change", () => change({ [name]: select.value }));
  }
  byId("open").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => open(picker.files?.[0]).catch(showError).finally(() => (picker.value = "")));
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    open(event.dataTransfer?.files[0]).catch(showError);
  });
  for (const button of document.querySelectorAll("[data-download]")) {
    button.addEventListener("click", () => download(button.getAttribute("data-download") ?? "").catch(showError));
  }
}
