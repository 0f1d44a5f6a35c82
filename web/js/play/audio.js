/** The page's one audio context. */

import { say } from "../words/words.js";

/** Milliseconds. A Bluetooth speaker may take a few seconds to wake. */
const PATIENCE = 6000;

/** @type {AudioContext | undefined} */
let context;

/**
 * Browsers let sound start only while they handle a tap or a key, so this must first be called from one.
 * @throws {Error} If the context does not start, which some browsers leave it to do for ever.
 */
export async function audio() {
  context ??= new AudioContext({ latencyHint: "interactive" });
  if (context.state !== "running") {
    await Promise.race([context.resume().catch(() => {}), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  }
  if (context.state !== "running") throw new Error(say("noSound"));
  return context;
}

/**
 * Without this an iPhone takes the song for a ring tone, and its silent switch mutes it.
 * @param {"playback" | "play-and-record"} type
 */
export function useAudioFor(type) {
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (audioSession) audioSession.type = type;
}
