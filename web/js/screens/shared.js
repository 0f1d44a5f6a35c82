/** A link that holds a song. The song joins the library and opens. */

import { setTitle, songAddress } from "../app/app.js";
import { unpack } from "../library/link.js";
import { backLink } from "../ui/controls.js";
import { make } from "../ui/dom.js";
import { say } from "../words/words.js";

/**
 * @param {import("../app/app.js").App} app
 * @param {string} argument A chat program may have added to its end.
 */
export async function mountShared({ library }, argument) {
  try {
    const song = await unpack(/^[\w-]*/.exec(argument)?.[0] ?? "");
    return songAddress(await library.addOnce(song));
  } catch (error) {
    setTitle(say("sharedSong"));
    const header = make("header", {}, backLink(), make("h1", {}, say("sharedSong")));
    const message = make("p", { class: "card", role: "alert" }, Object(error).message);
    return make("div", { class: "screen page" }, header, make("main", {}, message));
  }
}
