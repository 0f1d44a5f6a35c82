/** The displays screen: five tools, each under a tab. */

import { pageScreen } from "../js/screens/page.js";
import { linkButton } from "../js/ui/controls.js";
import { make } from "../js/ui/dom.js";
import { language, say } from "../js/words/words.js";
import { CaptureReader } from "./capture.js";
import { Decoder } from "./decoder.js";
import { LcdDrawer } from "./lcd.js";
import { PhotoReader } from "./photo.js";
import { Solver } from "./solver.js";
import { word } from "./words.js";

/** @import { App } from "../js/app/app.js" */
/** @import { Bench, Choices } from "./shapes.js" */

/** @typedef {{ solve: Solver, decode: Decoder, capture: CaptureReader, photo: PhotoReader, lcd: LcdDrawer }} Tools */
/** @typedef {{ tools: Tools, choices: Choices }} Workshop */

const NAMES = /** @type {const} */ (["solve", "decode", "capture", "photo", "lcd"]);

/** @type {Map<string, Workshop>} By language. They outlive the screen, so that leaving it loses nothing. */
const workshops = new Map();

function loadStyle() {
  if (document.getElementById("displays-style")) return undefined;
  const link = make("link", { id: "displays-style", rel: "stylesheet", href: "displays/style.css" });
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      reject(new Error(say("displaysAbsent")));
    };
  });
}

/**
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {Promise<Workshop>}
 */
async function newWorkshop({ engine, router }, signal) {
  const [choices] = await Promise.all([engine.displays({ ask: "choices" }, new Blob(), signal), loadStyle()]);
  /** @type {Bench} */
  const bench = {
    engine,
    choices,
    observe: (seen) => void router.go("#/displays/solve").then(() => tools.solve.observe(seen)),
    useWiring(wiring) {
      tools.decode.useWiring(wiring);
      tools.capture.useWiring(wiring);
      void router.go(`#/displays/${tools.capture.hasFile ? "capture" : "decode"}`);
    },
  };
  const tools = {
    solve: new Solver(bench),
    decode: new Decoder(bench),
    capture: new CaptureReader(bench),
    photo: new PhotoReader(bench),
    lcd: new LcdDrawer(bench),
  };
  return { tools, choices };
}

/**
 * On any other screen, what is dropped or pasted becomes a song.
 * @param {App} app
 * @param {{ tools: Tools, here: keyof Tools }} place
 * @param {AbortSignal} signal
 */
function takeDropAndPaste({ router, notices }, { tools, here }, signal) {
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const take = async (event, data) => {
    event.stopPropagation();
    const [file, ...others] = data?.files ?? [];
    const text = data?.getData("text/plain") ?? "";
    const isInField = event.target instanceof Element && event.target.matches("textarea, input[type=text]");
    if (isInField && (text || !file)) return;
    event.preventDefault();
    if (file) {
      const name = file.type.startsWith("image/") ? "photo" : "capture";
      tools[name].take(file);
      await router.go(`#/displays/${name}`);
      if (others.length > 0)
        notices.show("files", () => ({ text: word("onlyFirstFile", { name: file.name }), lasts: "moment" }));
    } else if (text.trim()) {
      const name = here === "lcd" ? "lcd" : "decode";
      tools[name].take(text);
      await router.go(`#/displays/${name}`);
    }
  };
  addEventListener("drop", (event) => take(event, event.dataTransfer), { capture: true, signal });
  addEventListener("paste", (event) => take(event, event.clipboardData), { capture: true, signal });
}

/**
 * @param {App} app
 * @param {string} tool
 * @param {AbortSignal} signal
 */
export async function mountDisplays(app, tool, signal) {
  const workshop = workshops.get(language()) ?? (await newWorkshop(app, signal));
  workshops.set(language(), workshop);
  const { tools, choices } = workshop;
  const here = NAMES.find((name) => name === tool) ?? "solve";
  takeDropAndPaste(app, { tools, here }, signal);
  const tabs = NAMES.map((name) =>
    linkButton(word(`${name}Tool`), `#/displays/${name}`, {
      id: `${name}-tab`,
      "aria-current": name === here && "page",
    }),
  );
  const presets = make("datalist", { id: "wirings" }, ...choices.wirings.map((name) => new Option(name)));
  const screen = pageScreen({ title: say("displays") }, ...tools[here].content, presets);
  screen.classList.add("displays");
  screen.firstElementChild?.after(make("nav", {}, ...tabs));
  return screen;
}
