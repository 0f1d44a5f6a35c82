/** Keeps the user's songs safe: backups, the move from the earlier page, and a word at once when storage fails. */

import { restoreBackup, writeBackup } from "../library/backup.js";
import { OLD_KEY, migrate } from "../library/migrate.js";
import { dayOf } from "../library/progress.js";
import { button } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { say } from "../words/words.js";

/** @import { Trouble } from "../library/store.js" */
/** @import { App } from "./app.js" */

/** @param {Pick<App, "library" | "preferences" | "progress">} app */
export async function backUp(app) {
  download(await writeBackup(app), `reedout-${dayOf(new Date())}.json`);
}

/**
 * @param {App} app
 * @param {File} file
 */
export async function restore(app, file) {
  try {
    const count = await restoreBackup(file, app);
    const { lessons, days } = app.progress.values;
    const progress = { lessons: Object.keys(lessons).length, days: days.length };
    const hasProgress = progress.lessons + progress.days > 0;
    const isOnlyProgress = hasProgress && count.added + count.present === 0;
    if (isOnlyProgress) await app.preferences.set({ isLearning: true });
    await app.router.go(isOnlyProgress ? "#/learn" : "#/songs");
    const sentences = () => [!isOnlyProgress && say("restored", count), hasProgress && say("progressNow", progress)];
    app.notices.show("restore", () => ({ text: sentences().filter(Boolean).join(" ") }));
  } catch (error) {
    app.notices.fail("restore", say("aboutFile", { name: file.name, cause: Object(error).message }));
  }
}

/**
 * @param {Pick<App, "library" | "preferences" | "progress" | "notices">} app
 * @param {Trouble} trouble
 */
export function tellOfStorage(app, trouble) {
  if (!trouble) return app.notices.clear("storage");
  // It would otherwise be read aloud again at each keystroke.
  if (app.notices.has("storage")) return;
  app.notices.show("storage", () => ({
    text: say(trouble === "full" ? "storageFull" : "storageRefused"),
    controls: [button(say("backUp"), () => backUp(app))],
    isTrouble: true,
    lasts: "page",
  }));
}

function oldEntry() {
  try {
    return localStorage.getItem(OLD_KEY);
  } catch {
    // Storage is switched off, which the library has said already.
    return null;
  }
}

/** @param {App} app */
export async function moveOldSongs(app) {
  const json = oldEntry();
  if (json === null) return;
  try {
    await migrate(json, { ...app, tunes: app.start.tunes });
  } catch {
    const save = () => download(new Blob([json]), "reedout-old.txt");
    app.notices.show("old", () => ({
      text: say("oldDamaged"),
      controls: [button(say("download"), save)],
      isTrouble: true,
      lasts: "page",
    }));
  }
}

/** @param {App} app */
export function guardSongs({ store, library, start, notices, isLocal }) {
  addEventListener("beforeunload", (event) => store.isAtRisk && event.preventDefault());

  const usual = start.usual_address;
  if (usual) notices.show("port", () => ({ text: say("otherPort", { usual }), isTrouble: true, lasts: "page" }));

  // A browser that is short of room clears the sites that have not asked to be kept. Some put the question to the user,
  // so it waits until there is something to keep.
  const asked = new AbortController();
  library.watch(async (id) => {
    if (isLocal || (await library.get(id))?.isBuiltIn !== false) return;
    asked.abort();
    await navigator.storage?.persist?.().catch(() => false);
  }, asked.signal);
}
