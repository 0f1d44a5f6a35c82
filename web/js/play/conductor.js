/** Runs the state machine, and does what it asks with the speaker and the microphone. */

import { audio } from "./audio.js";
import { initialState, isListening, step } from "./machine.js";
import { Microphone } from "./microphone.js";
import { countAt, noteAt } from "./position.js";
import { Recorder } from "./recorder.js";
import { playSound } from "./speaker.js";

/** @import { App } from "../app/app.js" */
/** @import { News, SongRequest, Timing, Way } from "../engine/shapes.js" */
/** @import { Begin, Judged, PlayEvent, State } from "./machine.js" */

/**
 * @typedef {object} Audience The screen that shows the play.
 * @property {() => SongRequest} request The song that is on the sheet, with the settings of its sound.
 * @property {string} lesson The id of the lesson whose exercise that is, if it is one.
 * @property {(state: State, shouldFollow: boolean) => void} show
 * @property {(judged: Judged) => void} judged
 * @property {(way: Way | null) => void} heard
 * @property {(samples: Float32Array) => void} sampled
 * @property {(isOn: boolean) => void} listening
 * @property {(error: unknown) => void} failed
 */

/** Seconds for which the microphone may still hear the page's own sound, beyond any delay that has been measured. */
const USUAL_ECHO = 0.3;

export class Conductor {
  #app;
  #audience;
  #microphone;
  #state;
  #round = new AbortController();
  #recorder = new Recorder();
  #rate = 0;
  /** When the speaker last had a sound, on the audio clock. */
  #lastSound = -Infinity;

  /**
   * @param {App} app
   * @param {string} mode
   * @param {Audience} audience
   */
  constructor(app, mode, audience) {
    this.#app = app;
    this.#audience = audience;
    this.#state = initialState(mode);
    this.#microphone = new Microphone(app, {
      told: (news) => this.#hear(news),
      sampled: (samples) => {
        if (isListening(this.#state)) this.#recorder.add(samples);
        audience.sampled(samples);
      },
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

  get hasTake() {
    return this.#recorder.hasTake;
  }

  /** @param {PlayEvent} event */
  send(event) {
    const { state, effects } = step(this.#state, event);
    if (state.result && state.result !== this.#state.result) this.#recorder.keep();
    if (event.type === "done" && event.again) this.#recorder.start(this.#rate, true);
    this.#state = state;
    const shouldFollow = effects.some(({ type }) => type === "follow");
    this.#audience.show(state, shouldFollow);
    if (event.type === "load") this.#nameSong();
    for (const effect of effects) {
      if (effect.type === "halt") this.#round.abort();
      if (effect.type === "begin") this.#begin(effect);
      if (effect.type === "judged") this.#audience.judged(effect);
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

  /** @param {News} news */
  #hear(news) {
    if (news.type === "pitch" || news.type === "tuning" || news.type === "guess") return;
    if (news.type === "quiet") return this.#audience.heard(null);
    if (news.type !== "heard") return this.send(news);
    if (isListening(this.#state)) this.#recorder.noteHeard();
    this.#audience.heard(news);
  }

  /** The engine names what it hears by the holes of this song's harmonica. */
  #nameSong() {
    if (this.#microphone.isOn) this.#microphone.order({ type: "song", song: this.#audience.request() });
  }

  /** @param {Begin} begin */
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
   * @param {Begin} begin
   * @param {AbortSignal} signal
   */
  async #play(begin, signal) {
    const { round, mode, span, from, isLooped, run } = begin;
    const context = await audio();
    if (signal.aborted) return;
    if (!run) signal.addEventListener("abort", () => (this.#lastSound = context.currentTime));
    if (mode === "take") {
      await this.#recorder.play(context, signal);
      return this.send({ type: "ended", round });
    }
    /** @type {SongRequest} */
    const song = { ...this.#audience.request(), notes: [span.first, span.end], from, looped: isLooped, mute: !!run };
    if (mode === "demonstration") song.countIn = song.countIn && this.#state.mode === "timed";
    this.#rate = context.sampleRate;
    if (run) {
      this.#recorder.start(this.#rate, run.attempts.length === 0);
      await this.#microphone.start();
      // The end of a demonstration is not the player's first try.
      const echo = this.#lastSound + USUAL_ECHO + this.#app.preferences.values.delay - context.currentTime;
      if (mode === "wait" && echo > 0) await new Promise((resolve) => setTimeout(resolve, 1000 * echo));
    }
    if (signal.aborted) return;
    if (mode === "wait") return this.#coach(begin, { song, delay: null }, signal);

    const sound = await this.#app.engine.play(song, context.sampleRate);
    if (signal.aborted) return sound.close();
    const playback = await playSound(context, sound, signal);
    if (signal.aborted) return;
    this.#coach(begin, { song, delay: this.#app.preferences.values.delay - playback.heard() }, signal);
    this.#follow(begin, { timing: sound.timing, now: playback.heard }, signal);
    await playback.ended;
    // A coached round ends when the engine has judged its last note.
    if (!run) this.send({ type: "ended", round });
  }

  /**
   * @param {Begin} begin
   * @param {{ song: SongRequest, delay: number | null }} order
   * @param {AbortSignal} signal
   */
  #coach({ round, run }, { song, delay }, signal) {
    if (!run) return;
    const { begun, attempts } = run;
    this.send({ type: "coached", round, speed: song.speed ?? 1 });
    this.#microphone.order({ type: "round", song, delay, begun, attempts, lesson: this.#audience.lesson });
    signal.addEventListener("abort", () => this.#microphone.order({ type: "stop" }));
  }

  /**
   * Moves the cursor with the sound.
   * @param {Begin} begin
   * @param {{ timing: Timing, now: () => number }} sound
   * @param {AbortSignal} signal
   */
  #follow({ round, span, from }, { timing, now }, signal) {
    const frame = () => {
      if (signal.aborted) return;
      const note = span.first + noteAt(timing, now(), from - span.first);
      const count = countAt(timing, now(), from - span.first);
      if (note !== this.#state.cursor) this.send({ type: "reached", round, note });
      if (count !== this.#state.count) this.send({ type: "counted", round, count });
      requestAnimationFrame(frame);
    };
    frame();
  }
}
