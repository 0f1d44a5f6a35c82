/** A song inside a link. It travels after the `#`, which a browser sends to no server. */

import { MAX_REQUEST } from "../engine/engine.js";
import { say } from "../words/words.js";
import { fromBase64, toBase64 } from "./base64.js";
import { NEW_SETTINGS, knownFields, newSong, toSettings } from "./song.js";

/** @import { Song } from "./song.js" */

const VERSION = 1;
/** Characters. Chat programs and some browsers cut a longer link short. */
const LONGEST = 16_000;

/**
 * The packed song in a link, wherever in a message that stands and whichever address it has.
 * @param {string} text
 */
export const packedIn = (text) => /#\/shared\/([\w-]+)/.exec(text)?.[1];

/**
 * @param {Song} song
 * @returns {Promise<string>} What follows `#/shared/`.
 */
export async function pack(song) {
  const { text } = song;
  const name = song.name || (song.title ? "" : (song.source?.name.replace(/\.\w+$/, "") ?? ""));
  const chosen = Object.entries(toSettings(song.settings)).filter(
    ([name, value]) => value !== Object(NEW_SETTINGS)[name],
  );
  const json = JSON.stringify({ version: VERSION, name, text, settings: Object.fromEntries(chosen) });
  const stream = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = toBase64(await new Response(stream).arrayBuffer());
  if (packed.length > LONGEST) throw new Error(say("tooLongToShare"));
  return packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
async function inflate(packed) {
  let size = 0;
  // A few bytes can stand for a great many.
  const limit = new TransformStream({
    transform(piece, out) {
      size += piece.length;
      if (size > MAX_REQUEST) throw new RangeError();
      out.enqueue(piece);
    },
  });
  const bytes = fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return new Response(stream).json();
}

/** @param {string} packed */
export async function unpack(packed) {
  const shared = await inflate(packed).catch(() => null);
  const { version, name, text } = knownFields({ version: 0, name: "", text: "" }, shared);
  if (version > VERSION) throw new Error(say("laterLink"));
  if (!text.trim()) throw new Error(say("damagedLink"));
  return newSong({ name, text, settings: toSettings(shared.settings) });
}
