/** The page's one audio context. */

/** @type {AudioContext | undefined} */
let context;

/** Browsers let sound start only while they handle a tap or a key, so this must first be called from one. */
export function audio() {
  context ??= new AudioContext({ latencyHint: "interactive" });
  void context.resume();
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
