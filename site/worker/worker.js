/** Runs the engine beside the page. It does for the static site what the routes do in `reedout practice`. */

import load, { Host, Listening, Playing } from "./engine.js";
import { Glyphs } from "./glyphs.js";

/** @import { CallName, FromWorker, LineName, Said, ToWorker } from "../../web/js/engine/side.js" */

/** @typedef {{ hear: (said: Said) => Said[], close: () => void }} Conversation */

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

/** @param {Uint8Array} bytes A copy that the engine has handed over, and so the whole of its buffer. */
const bufferOf = (bytes) => /** @type {ArrayBuffer} */ (bytes.buffer);

class Worker {
  #host = Host.create();
  #glyphs = new Glyphs(this.#host, () => post({ kind: "glyphs" }));
  /** @type {Map<number, Conversation>} */
  #lines = new Map();

  /** @param {ToWorker} message */
  async receive(message) {
    const { id } = message;
    if (message.kind === "open") this.#lines.set(id, this.#converse(message.name));
    if (message.kind === "say") {
      for (const said of this.#lines.get(id)?.hear(message.said) ?? []) post({ kind: "said", id, said });
    }
    if (message.kind === "close") {
      this.#lines.get(id)?.close();
      this.#lines.delete(id);
    }
    if (message.kind !== "call") return;
    try {
      post({ kind: "answer", id, answer: await this.#answer(message.name, message.json, message.file) });
    } catch (error) {
      if (typeof error !== "string") throw error;
      post({ kind: "refusal", id, json: error });
    }
  }

  /**
   * @param {CallName} name
   * @param {string} json
   * @param {ArrayBuffer} [file]
   */
  #answer(name, json, file = new ArrayBuffer(0)) {
    const host = this.#host;
    const answers = {
      start: () => host.start(),
      // No command line has named one.
      file: () => file,
      open: () => host.open(json, new Uint8Array(file)),
      view: () => this.#glyphs.drawWith(() => host.view(json)),
      mend: () => host.mend(json),
      contents: () => host.contents(json),
      grade: () => host.grade(json),
      course: () => host.course(json),
      drill: () => host.drill(json),
      pdf: () => this.#glyphs.printWith(() => bufferOf(host.pdf(json))),
      mid: () => bufferOf(host.midi(json)),
      wav: () => bufferOf(host.wav(json)),
    };
    return answers[name]();
  }

  /**
   * @param {LineName} name
   * @returns {Conversation}
   */
  #converse(name) {
    const host = this.#host;
    if (name === "live") {
      const live = Listening.create();
      return {
        hear: (said) => (typeof said === "string" ? live.obey(host, said) : live.hear(said)),
        close: () => live.free(),
      };
    }
    /** @type {Playing | undefined} */
    let playing;
    /** @param {Said} said */
    const hear = (said) => {
      if (playing) return [/** @type {Float32Array<ArrayBuffer>} */ (playing.nextBlock())];
      try {
        playing = Playing.create(host, String(said));
        return [playing.timing()];
      } catch (error) {
        if (typeof error !== "string") throw error;
        return [`{"refusal":${error}}`];
      }
    };
    return { hear, close: () => playing?.free() };
  }
}

const ready = load().then(() => new Worker());
// A failure is told in answer to the first message, which may not have come yet.
ready.catch(() => {});
onmessage = ({ data }) => {
  ready.then((worker) => worker.receive(data)).catch((error) => post({ kind: "broken", cause: String(error) }));
};
