/** Keeps the sound of the last run, in memory only, so that the player can hear it. */

/** Seconds. A longer run keeps its beginning, which bounds the memory at about 35 MB. */
const LONGEST = 180;
/** Seconds that are kept from before the first note. */
const LEAD = 0.4;
/** A phone's microphone is faint, so a take is made this loud at its peak. */
const PEAK = 0.7;

export class Recorder {
  /** @type {{ blocks: Float32Array[], samples: number, hasNote: boolean }} */
  #take = { blocks: [], samples: 0, hasNote: false };
  /** The take that the result on the screen is of. */
  #kept = this.#take;
  #rate = 0;

  get hasTake() {
    return this.#kept.hasNote;
  }

  /**
   * @param {number} rate Samples a second.
   * @param {boolean} isNewRun
   */
  start(rate, isNewRun) {
    this.#rate = rate;
    if (isNewRun) this.#take = { blocks: [], samples: 0, hasNote: false };
  }

  /** @param {Float32Array} block */
  add(block) {
    const take = this.#take;
    if (take.samples > LONGEST * this.#rate) return;
    take.blocks.push(block);
    take.samples += block.length;
    if (!take.hasNote && take.samples > LEAD * this.#rate) take.samples -= take.blocks.shift()?.length ?? 0;
  }

  noteHeard() {
    this.#take.hasNote = true;
  }

  keep() {
    this.#kept = this.#take;
  }

  /**
   * @param {AudioContext} context
   * @param {AbortSignal} signal Stops it.
   * @returns {Promise<unknown>} Once it is over.
   */
  play(context, signal) {
    const { blocks, samples } = this.#kept;
    const buffer = new AudioBuffer({ length: Math.max(samples, 1), sampleRate: context.sampleRate });
    const channel = buffer.getChannelData(0);
    let filled = 0;
    for (const block of blocks) {
      channel.set(block, filled);
      filled += block.length;
    }
    const peak = channel.reduce((most, sample) => Math.max(most, Math.abs(sample)), Number.EPSILON);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(new GainNode(context, { gain: PEAK / peak })).connect(context.destination);
    source.start();
    signal.addEventListener("abort", () => source.stop());
    return new Promise((resolve) => (source.onended = resolve));
  }
}
