/** The microphone. Its sound goes to the engine, which is on this device, and to nothing else. */

import { say } from "../words/words.js";
import { audio, useAudioFor } from "./audio.js";

/** @import { App } from "../app/app.js" */
/** @import { Ear } from "../engine/engine.js" */
/** @import { News, Order } from "../engine/shapes.js" */

/** The processing that helps speech takes a held note for noise. */
const UNTOUCHED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/**
 * @typedef {object} Listener
 * @property {(news: News) => void} told
 * @property {(samples: Float32Array) => void} sampled
 * @property {(isOn: boolean) => void} switched
 * @property {(error: Error) => void} lost It went off by itself.
 */

/** @type {Promise<void> | undefined} */
let worklet;

/**
 * The microphone that the user chose may have been unplugged since, and then any will do.
 * @param {string} device
 */
function streamFrom(device) {
  const fromAny = () => navigator.mediaDevices.getUserMedia({ audio: UNTOUCHED });
  if (!device) return fromAny();
  const chosen = navigator.mediaDevices.getUserMedia({ audio: { ...UNTOUCHED, deviceId: { exact: device } } });
  const isGone = (/** @type {Error} */ { name }) => name === "OverconstrainedError" || name === "NotFoundError";
  return chosen.catch((error) => (isGone(error) ? fromAny() : Promise.reject(error)));
}

/** @param {string} device */
async function askForStream(device) {
  if (!isSecureContext) throw new Error(say("microphoneNeedsHttps"));
  useAudioFor("play-and-record");
  try {
    return await streamFrom(device);
  } catch (cause) {
    const { name } = Object(cause);
    if (name === "NotAllowedError") throw new Error(say("microphoneRefused"), { cause });
    throw new Error(say(name === "NotReadableError" || name === "AbortError" ? "microphoneBusy" : "noMicrophone"), {
      cause,
    });
  }
}

export class Microphone {
  #app;
  #listener;
  /** @type {Ear | null} */
  #ear = null;
  /** @type {{ opened: Promise<void>, closer: AbortController } | null} */
  #use = null;

  /**
   * @param {App} app
   * @param {Listener} listener
   */
  constructor(app, listener) {
    this.#app = app;
    this.#listener = listener;
  }

  get isOn() {
    return this.#ear !== null;
  }

  /** @throws {Error} With the reason, in the user's words. */
  async start() {
    if (!this.#use) {
      const closer = new AbortController();
      this.#use = { closer, opened: this.#open(closer.signal) };
    }
    const use = this.#use;
    try {
      await use.opened;
    } catch (error) {
      if (this.#use !== use) return;
      this.stop();
      throw error;
    }
  }

  stop() {
    const wasOn = this.isOn;
    this.#use?.closer.abort();
    this.#use = null;
    this.#ear = null;
    useAudioFor("playback");
    if (wasOn) this.#listener.switched(false);
  }

  /** @param {Order} order It is dropped if the microphone is off. */
  order(order) {
    this.#ear?.order(order);
  }

  /** @param {AbortSignal} signal */
  async #open(signal) {
    /** @param {() => void} close The user may leave while the browser is still asking for leave. */
    const closeLater = (close) => {
      if (signal.aborted) close();
      signal.throwIfAborted();
      signal.addEventListener("abort", close);
    };
    const lose = () => {
      this.stop();
      this.#listener.lost(new Error(say("microphoneLost")));
    };
    const context = await audio();
    const stream = await askForStream(this.#app.preferences.values.microphone);
    closeLater(() => stream.getTracks().forEach((track) => track.stop()));
    const ear = await this.#app.engine.listen(this.#listener.told, lose);
    closeLater(ear.close);
    await (worklet ??= context.audioWorklet.addModule("worklet/tap.js")).catch((error) => {
      worklet = undefined;
      throw error;
    });
    const source = context.createMediaStreamSource(stream);
    const tap = new AudioWorkletNode(context, "tap", { numberOfOutputs: 0 });
    closeLater(() => {
      source.disconnect();
      tap.port.close();
    });

    ear.order({ type: "rate", rate: context.sampleRate });
    tap.port.onmessage = ({ data }) => {
      ear.hear(data);
      this.#listener.sampled(data);
    };
    for (const track of stream.getTracks()) track.onended = lose;
    source.connect(tap);
    this.#ear = ear;
    this.#listener.switched(true);
  }
}
