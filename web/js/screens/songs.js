/** The list of songs: the user's own, the built-in ones, and the bin. */

import { NEW_SONG_ADDRESS, setTitle, songAddress } from "../app/app.js";
import { copiedPicture, openFiles, openText } from "../app/intake.js";
import { builtInSong } from "../library/built-in.js";
import { packedIn } from "../library/link.js";
import { nameOf, search } from "../library/song.js";
import { bareButton, button, filePicker, iconButton, showDialog } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { say } from "../words/words.js";
import { Grades } from "./grades.js";
import { homeScreen } from "./home.js";
import { songButtons } from "./song-actions.js";

/** @import { App } from "../app/app.js" */
/** @import { Song } from "../library/song.js" */

/** Rows that are built at a time. A phone takes a noticeable while over more. */
const ROWS = 100;

/** @param {App} app */
function waysIn(app) {
  const picker = filePicker("file", (files) => openFiles(app, files), { multiple: true });
  const camera = filePicker("camera", (files) => openFiles(app, files), { accept: "image/*", capture: "environment" });
  const paste = async () => {
    const text = await navigator.clipboard?.readText?.().catch(() => "");
    if (text?.trim()) return openText(app, text);
    const picture = await copiedPicture();
    if (picture) return openFiles(app, [picture]);
    await app.router.go(NEW_SONG_ADDRESS);
    app.notices.show("paste", () => ({ text: say("pasteByHand"), lasts: "moment" }));
  };
  return make(
    "div",
    { class: "ways" },
    iconButton("camera", say("takePhoto"), () => camera.click(), { id: "photo" }),
    iconButton("file", say("openFile"), () => picker.click(), { id: "open" }),
    iconButton("paste", say("paste"), paste, { id: "paste" }),
    make("a", { id: "new", class: "button", href: NEW_SONG_ADDRESS }, icon("plus"), make("span", {}, say("newSong"))),
    picker,
    camera,
  );
}

/**
 * @param {App} app
 * @param {Song} song
 * @param {{ grades: Grades, signal: AbortSignal }} list
 */
function row(app, song, { grades, signal }) {
  const name = nameOf(song);
  const link = make(
    "a",
    { href: songAddress(song.id), "data-song": song.id },
    make("strong", {}, name),
    grades.badge(song),
  );
  if (song.id === app.preferences.values.song) link.setAttribute("aria-current", "true");
  if (song.isBuiltIn) return make("li", {}, link);
  const used = new Date(song.used).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  link.append(make("small", {}, [song.source?.name, song.used && used].filter(Boolean).join(" · ")));
  const showMenu = () => {
    const buttons = songButtons(app, { song: () => song, signal, before: () => menu.close() });
    const menu = showDialog(name, [make("div", { class: "menu" }, ...buttons)], signal);
  };
  return make("li", {}, link, bareButton("more", say("moreFor", { name }), showMenu, { "data-song": song.id }));
}

/**
 * @param {App} app
 * @param {Song} song
 */
function binRow({ library }, song) {
  const restore = button(say("putBack"), () => library.set(song.id, { deleted: 0 }));
  return make("li", {}, make("strong", {}, nameOf(song)), restore);
}

/**
 * @param {App} app
 * @param {Song[]} songs
 * @param {AbortSignal} signal
 */
function askToEmptyBin({ library, notices }, songs, signal) {
  const empty = async () => {
    dialog.close();
    notices.clear("deleted");
    for (const { id } of songs) {
      // Another tab may have put it back meanwhile.
      if ((await library.get(id))?.deleted) await library.erase(id);
    }
  };
  const buttons = make(
    "div",
    { class: "row" },
    button(say("eraseForGood"), empty, { class: "danger" }),
    button(say("cancel"), () => dialog.close()),
  );
  const dialog = showDialog(
    say("emptyBin"),
    [make("p", {}, say("aboutErasing", { count: songs.length })), buttons],
    signal,
  );
}

/**
 * The built-in songs, with the easiest first.
 * @param {App} app
 * @param {Song[]} stored
 * @param {Grades} grades
 */
async function byGrade({ start }, stored, grades) {
  const settingsOf = (/** @type {string} */ id) => stored.find((song) => song.id === id);
  const songs = start.tunes.map((tune) => builtInSong(tune, settingsOf(tune.id)));
  const graded = await Promise.all(songs.map(async (song) => ({ song, grade: await grades.of(song) })));
  return graded.sort((a, b) => a.grade - b.grade).map(({ song }) => song);
}

/**
 * The arrow keys go through every list, and up from the first song into the search.
 * @param {HTMLElement} screen
 * @param {KeyboardEvent} event
 */
function moveFocus(screen, event) {
  const stops = [...screen.querySelectorAll("#search, a[data-song]")];
  const here = document.activeElement?.closest("li")?.querySelector("a") ?? document.activeElement;
  const at = stops.findIndex((stop) => stop === here);
  const isTyping = at === 0;
  const goals = {
    ArrowDown: Math.max(at, 0) + 1,
    ArrowUp: at - 1,
    ...(isTyping ? {} : { Home: 1, End: stops.length - 1 }),
  };
  const goal = stops[Object(goals)[event.key]];
  if (!(goal instanceof HTMLElement) || event.isComposing) return;
  goal.focus();
  event.preventDefault();
}

/**
 * @param {App} app
 * @param {AbortSignal} signal
 */
export async function mountSongs(app, signal) {
  const query = make("input", {
    id: "search",
    type: "search",
    placeholder: say("search"),
    "aria-label": say("search"),
  });
  const own = make("section", { id: "own" });
  const builtIn = make("section", { id: "built-in" });
  const bin = make("details", { id: "bin" });
  const grades = new Grades(app, signal);
  let songs = await app.library.all();
  const tunes = await byGrade(app, songs, grades);
  let room = ROWS;

  const showMore = () => {
    room += ROWS;
    draw();
    own.querySelectorAll("a")[room - ROWS]?.focus();
  };
  const draw = () => {
    const focused = document.activeElement;
    const kept = songs.filter((song) => !song.isBuiltIn && !song.deleted);
    const found = search(kept, query.value);
    own.replaceChildren(make("h2", {}, say("mySongs"), " ", make("small", {}, String(found.length))));
    if (found.length === 0)
      own.append(make("p", { class: "quiet" }, say(kept.length === 0 ? "noSongsYet" : "nothingFound")));
    else own.append(make("ul", {}, ...found.slice(0, room).map((song) => row(app, song, { grades, signal }))));
    if (found.length > room) own.append(button(say("showMore"), showMore, { id: "more" }));

    const foundTunes = search(tunes, query.value);
    builtIn.hidden = foundTunes.length === 0;
    builtIn.replaceChildren(
      make("h2", {}, say("builtInSongs")),
      make("ul", {}, ...foundTunes.map((song) => row(app, song, { grades, signal }))),
    );

    const binned = songs.filter((song) => song.deleted).sort((a, b) => b.deleted - a.deleted);
    bin.hidden = binned.length === 0;
    bin.replaceChildren(
      make("summary", {}, say("bin", { count: binned.length })),
      make("ul", {}, ...search(binned, query.value).map((song) => binRow(app, song))),
      button(say("emptyBin"), () => askToEmptyBin(app, binned, signal), { class: "danger" }),
    );
    const song = focused?.getAttribute("data-song");
    const twin = song && screen.querySelector(`${focused?.localName}[data-song="${CSS.escape(song)}"]`);
    if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  };

  // A restore changes many songs at once, and they are read again only once.
  let isReading = false;
  const reload = async () => {
    if (isReading) return;
    isReading = true;
    await app.store.settled();
    isReading = false;
    songs = await app.library.all();
    draw();
  };
  app.library.watch(reload, signal);
  query.addEventListener("input", () => {
    if (packedIn(query.value)) return void openText(app, query.value);
    room = ROWS;
    draw();
  });
  const screen = homeScreen(app, "songs", make("main", {}, waysIn(app), query, own, builtIn, bin));
  screen.addEventListener("keydown", (event) => moveFocus(screen, event));
  draw();
  setTitle(say("songs"));
  return screen;
}
