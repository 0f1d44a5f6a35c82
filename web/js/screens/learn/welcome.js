/** The first visit: which harmonica do you have? */

import { setTitle } from "../../app/app.js";
import { harpChoices, keyChoices } from "../../ui/choices.js";
import { button, field, fillSelect, linkButton, select } from "../../ui/controls.js";
import { make, makeSvg, setText } from "../../ui/dom.js";
import { say } from "../../words/words.js";
import { languageButton, logo } from "../home.js";
import { pageScreen } from "../page.js";
import { MicrophoneSwitch } from "./switch.js";

/** @import { App } from "../../app/app.js" */

/** The two that most beginners have, as they look from the front. */
const COMMON = /** @type {const} */ ([
  { harp: "tremolo-24", holes: 24, rows: 2, pitch: 11.5 },
  { harp: "diatonic", holes: 10, rows: 1, pitch: 16 },
]);
const USUAL_KEY = "C";
const NEXT_STEP = "#/microphone/first";

/** @param {(typeof COMMON)[number]} kind */
function portrait({ holes, rows, pitch }) {
  const svg = makeSvg("svg", { viewBox: "0 0 310 44", "aria-hidden": "true" });
  const width = holes * pitch + 32;
  svg.append(makeSvg("rect", { class: "metal", width, height: 44, rx: 8 }));
  const height = 24 / rows - 2;
  for (let hole = 0; hole < holes * rows; hole++) {
    const place = { x: 17.5 + (hole % holes) * pitch, y: 11 + Math.floor(hole / holes) * (height + 2) };
    svg.append(makeSvg("rect", { ...place, width: 0.72 * pitch, height, rx: 1.5 }));
  }
  return svg;
}

/**
 * Each kind is in C unless it is said to be otherwise, and a song may then still name its own key.
 * @param {string} key
 */
const unlessUsual = (key) => (key === USUAL_KEY ? "" : key);

/**
 * @param {App} app
 * @param {{ harp: string, key: string }} harmonica
 */
async function choose({ preferences, router }, { harp, key }) {
  await preferences.set({ harp, key: unlessUsual(key), isLearning: true });
  await router.go(NEXT_STEP);
}

/** @param {App} app */
export async function mountWelcome(app) {
  const { start, preferences } = app;
  const key = select("key", (key) => preferences.set({ key: unlessUsual(key) }));
  fillSelect(key, keyChoices(start, preferences.values.key), preferences.values.key || USUAL_KEY);
  const names = harpChoices(start);
  const cards = COMMON.map((kind) => {
    const card = button("", () => choose(app, { harp: kind.harp, key: key.value }), { class: "kind", id: kind.harp });
    const name = make("strong", {}, names.find(({ value }) => value === kind.harp)?.name ?? "");
    card.replaceChildren(portrait(kind), name, make("small", {}, say(`looks-${kind.harp}`)));
    return card;
  });
  const other = select("harp", (harp) => harp && choose(app, { harp, key: key.value }));
  const others = names.filter(({ value }) => COMMON.every(({ harp }) => harp !== value));
  fillSelect(other, [{ value: "", name: say("chooseOne") }, ...others], "");
  setTitle("");
  const main = make(
    "main",
    {},
    make("h2", { class: "question" }, say("whichHarmonica")),
    field(say("keyOnCover"), key),
    ...cards,
    field(say("anotherKind"), other),
    linkButton(say("notSure"), "#/identify", { id: "identify" }),
    linkButton(say("straightToSongs"), "#/songs", { id: "skip", class: "button plain" }),
    linkButton(say("haveBackup"), "#/settings/learn", { class: "button plain" }),
  );
  return make("div", { class: "screen page welcome" }, make("header", {}, logo(), languageButton(app)), main);
}

/**
 * @param {App} app
 * @param {AbortSignal} signal
 */
export async function mountIdentify(app, signal) {
  const status = make("p", { id: "identifying", role: "status" });
  const guesses = make("div", { id: "guesses", class: "menu" });
  const names = harpChoices(app.start);
  /** @param {import("../../engine/shapes.js").News} news */
  const told = (news) => {
    if (news.type !== "guess") return;
    setText(status, say(news.harps.length > 0 ? "soundsLike" : "notesSoFar", { count: news.notes }));
    const buttons = news.harps.map(([harp, key], index) => {
      const words = say("harpInKey", { harp: names.find(({ value }) => value === harp)?.name ?? harp, key });
      return button(words, () => choose(app, { harp, key }), { class: index === 0 && "primary" });
    });
    guesses.replaceChildren(...buttons);
  };
  const switched = (/** @type {boolean} */ isOn) => isOn && told({ type: "guess", notes: 0, harps: [] });
  const listening = new MicrophoneSwitch(app, { orders: [{ type: "identify" }], told, switched }, signal);
  const card = make("section", { class: "card" }, make("p", {}, say("slideAlong")), listening.element, status, guesses);
  return pageScreen({ title: say("whichHarmonica"), home: "welcome" }, card);
}
