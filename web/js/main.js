/** Puts the page together and starts it. No other module does anything when it is imported. */

import { songAddress } from "./app/app.js";
import { applyCommandLine } from "./app/command-line.js";
import { acceptDropAndPaste } from "./app/intake.js";
import { guardSongs, moveOldSongs, tellOfStorage } from "./app/keeping.js";
import { Notices } from "./app/notices.js";
import { keepOffline } from "./app/offline.js";
import { Router } from "./app/router.js";
import { Engine } from "./engine/engine.js";
import { ServerSide } from "./engine/server-side.js";
import { WorkerSide } from "./engine/worker-side.js";
import { Database } from "./library/database.js";
import { Library } from "./library/library.js";
import { Preferences } from "./library/preferences.js";
import { Progress } from "./library/progress.js";
import { Store } from "./library/store.js";
import { mountBends } from "./screens/learn/bends.js";
import { mountCourse } from "./screens/learn/course.js";
import { mountDrill } from "./screens/learn/drill.js";
import { mountLesson } from "./screens/learn/lesson.js";
import { mountQuiz } from "./screens/learn/quiz.js";
import { mountSoundCheck } from "./screens/learn/sound-check.js";
import { mountTuner } from "./screens/learn/tuner.js";
import { mountIdentify, mountWelcome } from "./screens/learn/welcome.js";
import { pageScreen } from "./screens/page.js";
import { mountSettings } from "./screens/settings.js";
import { mountShared } from "./screens/shared.js";
import { mountSong } from "./screens/song/screen.js";
import { mountSongs } from "./screens/songs.js";
import { button } from "./ui/controls.js";
import { make, redrawTextAsFontsCome } from "./ui/dom.js";
import { language, say, setLanguage } from "./words/words.js";

/** @import { App } from "./app/app.js" */

/** @param {string} chosen */
function useLanguage(chosen) {
  setLanguage(chosen || navigator.language);
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
}

/**
 * Where someone who comes back left off.
 * @param {App} app
 */
async function lastAddress({ preferences, library, start }) {
  const { song: id, isLearning } = preferences.values;
  if (isLearning) return "#/learn";
  if (!id) return (await library.all()).length > 0 ? "#/songs" : "#/welcome";
  const isThere = start.tunes.some((tune) => tune.id === id) || (await library.get(id))?.deleted === 0;
  return isThere ? songAddress(id) : "#/songs";
}

/** @param {App} app */
function watchEngine(app) {
  app.engine.watch(async (isThere) => {
    if (!isThere) return app.notices.showStopped();
    app.notices.clear("stopped");
    // The program may have been started again with another song or instrument.
    app.start = await app.engine.start().catch(() => app.start);
  });
}

/**
 * @param {App} app
 * @param {unknown} error
 */
function couldNotOpen({ router }, error) {
  const message = make("p", { class: "card", role: "alert" }, Object(error).message);
  return pageScreen(
    { title: "reedout" },
    message,
    button(say("tryAgain"), () => router.refresh()),
  );
}

const displaysScreen = () =>
  import("../displays/screen.js").catch(() => Promise.reject(new Error(say("displaysAbsent"))));

/** @param {HTMLElement} holder */
async function boot(holder) {
  const isLocal = document.querySelector("meta[name=engine]")?.getAttribute("content") !== "worker";
  const engine = new Engine(isLocal ? new ServerSide() : new WorkerSide());
  const notices = new Notices();
  const store = new Store(new Database(), (trouble) =>
    tellOfStorage({ library, preferences, progress, notices }, trouble),
  );
  const library = new Library(store, new BroadcastChannel("reedout-songs"));
  const preferences = new Preferences(store);
  const progress = new Progress(store);
  holder.before(notices.element);
  const speaking = preferences.load().then(() => useLanguage(preferences.values.lang));
  // If the engine cannot start, that is said in the user's language.
  const start = await engine.start().finally(() => speaking);

  /** @type {Map<string, import("./app/router.js").Mount>} */
  const screens = new Map();
  const before = async () => {
    await Promise.all([preferences.load(), progress.load()]);
    useLanguage(preferences.values.lang);
    notices.leaveScreen();
  };
  /** @param {unknown} error */
  const failed = (error) => couldNotOpen(app, error);
  /** @type {App} */
  const app = {
    engine,
    start,
    isLocal,
    store,
    library,
    preferences,
    progress,
    notices,
    router: new Router(holder, { screens, before, failed }),
  };
  screens.set("", () => lastAddress(app));
  screens.set("welcome", () => mountWelcome(app));
  screens.set("identify", (_, signal) => mountIdentify(app, signal));
  screens.set("microphone", (visit, signal) => mountSoundCheck(app, visit, signal));
  screens.set("learn", () => mountCourse(app));
  screens.set("lesson", (id, signal) => mountLesson(app, id, signal));
  screens.set("drill", (kind, signal) => mountDrill(app, kind, signal));
  screens.set("quiz", () => mountQuiz(app));
  screens.set("tuner", (_, signal) => mountTuner(app, signal));
  screens.set("bends", (_, signal) => mountBends(app, signal));
  screens.set("song", (id, signal) => mountSong(app, id, signal));
  screens.set("songs", (_, signal) => mountSongs(app, signal));
  screens.set("settings", (from) => mountSettings(app, from));
  // Few learners open this screen, so none of it is fetched before.
  screens.set("displays", async (tool, signal) => (await displaysScreen()).mountDisplays(app, tool, signal));
  screens.set("shared", (packed) => mountShared(app, packed));

  await moveOldSongs(app);
  useLanguage(app.start.asked.lang ?? preferences.values.lang);
  await applyCommandLine(app);
  guardSongs(app);
  watchEngine(app);
  acceptDropAndPaste(app);
  await app.router.start();
  if (!isLocal) void keepOffline(app);
}

const holder = /** @type {HTMLElement} */ (document.getElementById("screen"));
useLanguage("");
redrawTextAsFontsCome();
boot(holder).catch((error) => {
  console.error(error);
  const retry = button(say("tryAgain"), () => location.reload(), { class: "primary" });
  holder.replaceChildren(make("main", { class: "splash" }, make("p", { role: "alert" }, say("cannotStart")), retry));
});
