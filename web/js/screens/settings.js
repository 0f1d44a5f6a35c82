/** The user's language and harmonica, and the backup of their songs. */

import { backUp, restore } from "../app/keeping.js";
import { isKeptOffline } from "../app/offline.js";
import { harpChoices, keyChoices, namedChoices } from "../ui/choices.js";
import { button, field, filePicker, fillSelect, linkButton, select } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { language, say } from "../words/words.js";
import { pageScreen } from "./page.js";

/** @import { App } from "../app/app.js" */
/** @import { Choice } from "../ui/controls.js" */

/**
 * @param {string} title
 * @param {Node[]} content
 */
const section = (title, ...content) => make("section", { class: "card" }, make("h2", {}, title), ...content);

/** @param {string} text */
const remark = (text) => make("p", { class: "quiet" }, text);

/** @param {App} app */
function harmonica({ start, preferences }) {
  /**
   * @param {"harp" | "key" | "allow"} name
   * @param {Choice[]} choices
   */
  const choose = (name, choices) => {
    const list = select(name, (value) => preferences.set({ [name]: value }));
    const chosen = preferences.values[name];
    fillSelect(list, choices, choices.some(({ value }) => value === chosen) ? chosen : "");
    return field(say(name), list);
  };
  const harps = [{ value: "", name: say("usualHarp") }, ...harpChoices(start)];
  const keys = [{ value: "", name: say("usualKey") }, ...keyChoices(start, preferences.values.key)];
  const fields = make(
    "div",
    { class: "fields" },
    choose("harp", harps),
    choose("key", keys),
    choose("allow", namedChoices("allow", start.choices.allow)),
  );
  return section(
    say("myHarmonica"),
    remark(say("aboutMyHarmonica")),
    fields,
    linkButton(say("changeHarmonica"), "#/welcome"),
  );
}

/** @param {App} app */
function backup(app) {
  const picker = filePicker("backup-file", ([file]) => file && restore(app, file));
  const buttons = make(
    "div",
    { class: "row" },
    button(say("backUp"), () => backUp(app), { id: "backup", class: "primary" }),
    button(say("restore"), () => picker.click(), { id: "restore" }),
    picker,
  );
  return section(say("backup"), remark(say("aboutBackup")), buttons);
}

/** @param {App} app */
function languages({ preferences, router }) {
  const list = select("language", async (lang) => {
    await preferences.set({ lang });
    await router.refresh();
    document.getElementById("language")?.focus();
  });
  list.setAttribute("aria-label", say("language"));
  fillSelect(
    list,
    [
      { value: "zh", name: "中文" },
      { value: "en", name: "English" },
    ],
    language(),
  );
  return section(say("language"), list);
}

/**
 * @param {App} app
 * @param {string} from It is `learn` on the way from the course.
 */
export async function mountSettings(app, from) {
  const check = linkButton(say("soundCheck"), "#/microphone", { id: "sound-check" });
  const sections = [
    harmonica(app),
    section(say("microphone"), remark(say("aboutSoundCheck")), check),
    backup(app),
    languages(app),
  ];
  if (!app.isLocal) {
    const state = make("p", { id: "offline" }, say((await isKeptOffline()) ? "worksOffline" : "needsNetwork"));
    sections.push(section(say("offline"), state, remark(say("aboutHomeScreen"))));
  }
  return pageScreen(
    { title: say("settings"), home: from === "learn" ? "learn" : "songs" },
    ...sections,
    linkButton(say("displays"), "#/displays", { id: "displays" }),
    remark(say("privacy")),
  );
}
