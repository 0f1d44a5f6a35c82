/** Runs the state machine, and does what it asks with the speaker and the microphone. */

import { audio } from "./audio.js";
import { initialState, step } from "./machine.js";
import { Microphone } from "./microphone.js";
import { playSound } from "./speaker.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { SongRequest, Way } from "../engine/shapes.js" */
/** @import { Effect, PlayEvent, State } from "./machine.js" */

/**
 * @typedef {object} Audience The screen that shows the play.
 * @property {() => SongRequest} request The song that is on the sheet, with the settings of its sound.
 * @property {(state: State, shouldFollow: boolean) => void} show
 * @property {(way: Way | null) => void} heard
 * @property {(samples: Float32Array) => void} sampled
 * @property {(isOn: boolean) => void} listening
 * @property {(error: unknown) => void} failed
 */

export class Conductor {
  #engine;
  #audience;
  #microphone;
  #state;
  #round = new AbortController();

  /**
   * @param {Engine} engine
   * @param {string} mode
   * @param {Audience} audience
   */
  constructor(engine, mode, audience) {
    this.#engine = engine;
    this.#audience = audience;
    this.#state = initialState(mode);
    this.#microphone = new Microphone(engine, {
      told: (news) => {
        if (news.type === "heard") audience.heard(news);
        else if (news.type === "quiet") audience.heard(null);
        else this.send(news);
      },
      sampled: audience.sampled,
      switched: (isOn) => {
        if (isOn) this.#nameSong();
        else this.send({ type: "deafened" });
        audience.listening(isOn);
      },
      lost: audience.failed,
    });
  }

  get state() {
    return this.#state;
  }

  /** @param {PlayEvent} event */
  send(event) {
    const { state, effects } = step(this.#state, event);
    this.#state = state;
    const shouldFollow = effects.some(({ type }) => type === "follow");
    this.#audience.show(state, shouldFollow);
    if (event.type === "load") this.#nameSong();
    for (const effect of effects) {
      if (effect.type === "halt") this.#round.abort();
      if (effect.type === "begin") this.#begin(effect);
    }
  }

  toggleMicrophone() {
    if (!this.#microphone.isOn) return void this.#microphone.start().catch(this.#audience.failed);
    this.#microphone.stop();
  }

  close() {
    this.send({ type: "stop" });
    this.#microphone.stop();
  }

  /** The engine names what it hears by the holes of this song's harmonica. */
  #nameSong() {
    if (this.#microphone.isOn) this.#microphone.order({ type: "song", song: this.#audience.request() });
  }

  /** @param {Effect & { type: "begin" }} begin */
  #begin(begin) {
    this.#round = new AbortController();
    const { signal } = this.#round;
    this.#play(begin, signal).catch((error) => {
      if (signal.aborted) return;
      this.send({ type: "failed", round: begin.round });
      this.#audience.failed(error);
    });
  }

  /**
   * @param {Effect & { type: "begin" }} begin
   * @param {AbortSignal} signal
   */
  async #play({ round, mode, span }, signal) {
    const context = await audio();
    if (signal.aborted) return;
    const isCoached = mode !== "hear";
    /** @type {SongRequest} */
    const song = { ...this.#audience.request(), notes: [span.first, span.end], mute: isCoached };
    /** @param {import("../engine/shapes.js").Order} order */
    const coach = (order) => {
      this.send({ type: "coached", round });
      this.#microphone.order(order);
      signal.addEventListener("abort", () => this.#microphone.order({ type: "stop" }));
    };
    if (isCoached) await this.#microphone.start();
    if (signal.aborted) return;
    if (mode === "wait") return coach({ type: "wait", song });

    const sound = await this.#engine.play(song, context.sampleRate);
    if (signal.aborted) return sound.close();
    const playback = await playSound(context, sound, signal);
    if (signal.aborted) return;
    if (isCoached) coach({ type: "timed", song, delay: -playback.heard() });

    let shown = 0;
    const follow = () => {
      if (signal.aborted) return;
      const now = playback.heard();
      // In a rest the cursor moves on, so that the player can get ready.
      const due = sound.times.findIndex(([, end], note) => note >= shown && end > now);
      if (due > shown) {
        shown = due;
        this.send({ type: "reached", round, note: span.first + due });
      }
      requestAnimationFrame(follow);
    };
    follow();
    await playback.ended;
    // A coached round ends when the engine has judged its last note.
    if (!isCoached) this.send({ type: "ended", round });
  }
}
