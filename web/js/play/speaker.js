/** Plays a round's sound, which it draws from the engine a block at a time. */

/** @import { Sound } from "../engine/engine.js" */

/** Seconds from having the first block to its start. */
const LEAD = 0.08;
/** Blocks that wait their turn. Six are 1.5 seconds, which covers a slow phone that is busy with something else. */
const BLOCKS_AHEAD = 6;

/**
 * @typedef {object} Playback
 * @property {() => number} heard Seconds of the sound that have left the speaker. It is negative before the start.
 * @property {Promise<void>} ended It fails if the engine is lost, and is left waiting once the sound is stopped.
 */

/**
 * @param {AudioContext} context
 * @param {Sound} sound At the context's rate, so that the blocks join with no click.
 * @param {AbortSignal} signal Stops it.
 * @returns {Promise<Playback>}
 */
export async function playSound(context, sound, signal) {
  const { sampleRate } = context;
  const output = new GainNode(context);
  output.connect(context.destination);
  signal.addEventListener("abort", () => {
    output.disconnect();
    sound.close();
  });
  const firstBlock = await sound.nextBlock();
  const firstSample = Math.ceil((context.currentTime + LEAD) * sampleRate);

  /**
   * @param {Float32Array<ArrayBuffer>} block
   * @param {number} sample
   */
  const schedule = (block, sample) => {
    const buffer = new AudioBuffer({ length: block.length, sampleRate });
    buffer.copyToChannel(block, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    const due = sample / sampleRate;
    source.connect(output);
    // A block that is late loses its beginning, so that the song stays in time.
    source.start(due, Math.max(0, context.currentTime - due));
    return new Promise((resolve) => (source.onended = resolve));
  };

  const feed = async () => {
    const waiting = [];
    let sample = firstSample;
    for (let block = firstBlock; block.length > 0 && !signal.aborted; block = await sound.nextBlock()) {
      waiting.push(schedule(block, sample));
      sample += block.length;
      // A block's end wakes this, because a hidden tab's timers are slowed down.
      if (waiting.length > BLOCKS_AHEAD) await waiting.shift();
    }
    await Promise.all(waiting);
  };
  const heard = () => context.currentTime - firstSample / sampleRate - (context.outputLatency || 0);
  return { heard, ended: feed() };
}
