/** Choosing the song and the instrument, and taking files in and out. */

import { ask, post, showError, song } from "./api.js";
import { alertUser, byId, fillSelect, find, make } from "./dom.js";
import { showEditor, text } from "./editor.js";
import { session } from "./session.js";
import { save, saved } from "./store.js";
import { language, say } from "./words.js";

/** @typedef {import("./api.js").Start} Start */

/** @param {Start} start */
export function fillChoices(start) {
  const { view } = session;
  /** @type {(names: string[]) => [string, string][]} */
  const spoken = (names) => names.map((name) => [name, say(name || "automatic")]);
  /** @type {[string, string][]} */
  const tunes = start.tunes.map(({ title }, index) => [String(index), title]);
  const chosen = start.tunes.findIndex((tune) => tune.text === saved.text);
  fillSelect("songs", [...tunes, ...spoken(saved.own ? ["own", "blank"] : ["blank"])], chosen < 0 ? "own" : String(chosen));
  fillSelect("harp", start.harps.map((harp) => [harp.id ?? "", harp[language()] ?? ""]), view?.harp ?? saved.harp);
  const key = view?.key ?? saved.key;
  fillSelect("key", [...new Set([...start.keys, key])].map((name) => [name, name]), key);
  fillSelect("fit", spoken(["", "best", "numbers", "pitch"]), saved.fit);
  fillSelect("allow", spoken(["", "plain", "bends", "all"]), saved.allow);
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
  /** @param {File | undefined} file */
  const open = async (file) => {
    if (!file) return;
    /** @type {{ text: string, notices: import("./api.js").Message[] }} */
    const opened = await (await ask(`open/${language()}`, { method: "POST", body: file })).json();
    alertUser(opened.notices.map(({ message }) => message).join(" · "));
    change({ text: opened.text, own: opened.text, named: false, tune: 1 }, true);
  };

  const [songs, picker, tune] = [find("songs", HTMLSelectElement), find("file", HTMLInputElement), find("tune", HTMLInputElement)];
  songs.addEventListener("change", () => {
    const isNew = songs.value === "blank";
    const chosen = start.tunes[Number(songs.value)]?.text ?? (isNew ? say("template") : saved.own);
    if (isNew) showEditor(true);
    alertUser("");
    change({ text: chosen, own: saved.own || (isNew ? chosen : ""), named: false, tune: 1 }, true);
  });
  text.addEventListener("input", () => change({ text: text.value, own: text.value }));
  tune.addEventListener("change", () => change({ tune: Math.max(1, Math.min(Math.round(tune.valueAsNumber) || 1, Number(tune.max))) }, true));
  for (const name of ["harp", "key", "fit", "allow"]) {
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
