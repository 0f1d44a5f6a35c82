/** What can be done with a song as a whole, from the list or from its own screen. */

import { songAddress } from "../app/app.js";
import { pack } from "../library/link.js";
import { nameOf } from "../library/song.js";
import { button, field, showDialog } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { say } from "../words/words.js";

/** @import { App } from "../app/app.js" */
/** @import { Song } from "../library/song.js" */

/**
 * @param {App} app
 * @param {Song} song
 * @param {AbortSignal} signal
 */
function rename({ library }, song, signal) {
  const input = make("input", { id: "name", type: "text", value: nameOf(song), autocomplete: "off" });
  const form = make("form", {}, field(say("name"), input), make("button", { class: "primary" }, say("save")));
  const dialog = showDialog(say("rename"), [form], signal);
  input.focus();
  input.select();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    // A name that is only the title would not follow when that is edited.
    if (input.value !== nameOf(song)) void library.set(song.id, { name: input.value.trim() });
  });
}

/**
 * @param {App} app
 * @param {Song} song
 * @param {AbortSignal} signal
 */
async function share({ isLocal }, song, signal) {
  const url = new URL(`#/shared/${await pack(song)}`, location.origin + location.pathname).href;
  const link = make("input", { id: "link", type: "text", readonly: true, value: url });
  link.addEventListener("focus", () => link.select());
  const outcome = make("p", { role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(url);
      outcome.textContent = say("copied");
    } catch {
      link.focus();
      outcome.textContent = say("copyByHand");
    }
  };
  const buttons = make("div", { class: "row" }, button(say("copyLink"), copy, { class: "primary" }));
  // It fails when the user changes their mind.
  if ("share" in navigator)
    buttons.append(button(say("send"), () => navigator.share({ title: nameOf(song), url }).catch(() => {})));
  const about = make("p", { class: "quiet" }, say(isLocal ? "aboutLocalLink" : "aboutLink"));
  showDialog(say("share"), [about, field(say("link"), link), buttons, outcome], signal);
}

/**
 * @param {App} app
 * @param {Song} song
 */
async function moveToBin({ library, router, notices }, song) {
  const wasOpen = location.hash === songAddress(song.id);
  if (wasOpen) await router.go("#/songs");
  await library.set(song.id, { deleted: Date.now() });
  const undo = () => {
    notices.clear("deleted");
    return library.set(song.id, { deleted: 0 });
  };
  notices.show("deleted", () => ({
    text: say("deleted", { name: nameOf(song) }),
    controls: [button(say("undo"), undo)],
  }));
}

/**
 * @param {App} app
 * @param {Song} song
 */
async function downloadSource({ library }, song) {
  const file = await library.file(song.id);
  if (!file) throw new Error(say("fileLost"));
  download(new Blob([file]), song.source?.name || nameOf(song));
}

/**
 * @param {App} app
 * @param {{ song: () => Song, signal: AbortSignal, before: () => void }} place `before` closes what holds the buttons.
 */
export function songButtons(app, { song, signal, before }) {
  /** @param {() => unknown} act */
  const run = (act) => async () => {
    before();
    app.notices.clear("action");
    try {
      await act();
    } catch (error) {
      app.notices.fail("action", error);
    }
  };
  const buttons = [
    button(
      say("share"),
      run(() => share(app, song(), signal)),
      { id: "share" },
    ),
  ];
  if (song().isBuiltIn) return buttons;
  buttons.push(
    button(
      say("rename"),
      run(() => rename(app, song(), signal)),
      { id: "rename" },
    ),
  );
  // Of a picture, only the straightened pages are kept.
  if (song().source && !song().scan)
    buttons.push(
      button(
        say("sourceFile"),
        run(() => downloadSource(app, song())),
        { id: "source" },
      ),
    );
  buttons.push(
    button(
      say("delete"),
      run(() => moveToBin(app, song())),
      { id: "delete", class: "danger" },
    ),
  );
  return buttons;
}
