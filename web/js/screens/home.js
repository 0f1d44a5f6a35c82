/** What the two home screens have at the top: the way to each other, the language and the settings. */

import { button, linkButton } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { language, say } from "../words/words.js";

/** @import { App } from "../app/app.js" */

/** @param {App} app */
export function languageButton(app) {
  const other = language() === "zh" ? "en" : "zh";
  const switchLanguage = async () => {
    await app.preferences.set({ lang: other });
    await app.router.refresh();
  };
  return button(say("otherLanguage"), switchLanguage, { id: "lang", lang: other });
}

export const logo = () => make("h1", {}, make("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), "reedout");

/**
 * @param {App} app
 * @param {"learn" | "songs"} here
 * @param {HTMLElement} main
 */
export function homeScreen(app, here, main) {
  const href = here === "learn" ? "#/settings/learn" : "#/settings";
  const settings = make("a", { id: "settings", class: "button", href }, icon("sliders"), say("settings"));
  /** @param {"learn" | "songs"} name */
  const tab = (name) =>
    linkButton(say(name), `#/${name}`, { id: `${name}-tab`, "aria-current": name === here && "page" });
  const header = make("header", {}, logo(), languageButton(app), settings);
  return make("div", { class: "screen page" }, header, make("nav", {}, tab("learn"), tab("songs")), main);
}
