/** The program's hints name its command-line options. Here those become buttons that change the page's settings. */
import { make } from "./dom.js";
import { language, say } from "./words.js";

const OPTIONS = /(?:give |请加 )?((?: ?--(?:harp|key|fit|allow|from|dash) [\w#-]+)+)/;

/** @type {import("./api.js").Start | undefined} */
let known;
/** @type {(changes: Record<string, string>) => void} */
let apply = () => {};

/**
 * @param {import("./api.js").Start} start
 * @param {typeof apply} change
 */
export function connectHints(start, change) {
  [known, apply] = [start, change];
}

/**
 * A setting as the page names it, or nothing if the page cannot make it.
 * @param {string[]} option Its name and its value.
 */
function label([name, value = ""]) {
  if (name === "harp") return known?.harps.find(({ id }) => id === value)?.[language()];
  if (name === "key") return known?.keys.includes(value) ? say("inKey").replace("?", value) : "";
  return say(name === "notation" || name === "dash" ? `${name}-${value}` : value);
}

/**
 * @param {string} hint
 * @returns {(string | Node)[]}
 */
export function withButtons(hint) {
  const found = OPTIONS.exec(hint);
  const options = (found?.[1] ?? "").split("--").slice(1).map((option) => option.replace("from", "notation").trim().split(" "));
  if (!found || !options.every(label)) return [hint];
  const button = make("button", options.map(label).join(" + "));
  button.addEventListener("click", () => apply(Object.fromEntries(options)));
  const verb = found[0] === found[1] ? "" : say("choose");
  return [hint.slice(0, found.index), verb, " ", button, hint.slice(found.index + found[0].length)];
}
