/** Checks the microphone, lets the user choose one, and measures its delay. */

import { lessonAddress } from "../../app/app.js";
import { ownHarmonica } from "../../app/requests.js";
import { audio } from "../../play/audio.js";
import { playSound } from "../../play/speaker.js";
import { button, field, fillSelect, linkButton, select } from "../../ui/controls.js";
import { make, setText } from "../../ui/dom.js";
import { say } from "../../words/words.js";
import { pageScreen } from "../page.js";
import { nextLesson } from "./course.js";
import { makeDrill } from "./drill.js";
import { MicrophoneSwitch } from "./switch.js";

/** @import { App } from "../../app/app.js" */
/** @import { Done, News } from "../../engine/shapes.js" */

/** Milliseconds of listening after which it is time to say that nothing has been heard. */
const PATIENCE = 10_000;
/** The scale is played this much faster than a drill, since nobody has to follow it. */
const SCALE_SPEED = 1.5;
/** A right note that is late scores half, so this means that nearly all were heard. */
const HEARD_SCORE = 40;

class SoundCheck {
  #app;
  #signal;
  #listening;
  #heard = make("p", { id: "checked", role: "status" });
  #devices = select("device", (device) => this.#chooseDevice(device));
  #chooser = field(say("whichMicrophone"), this.#devices);
  #delay = make("p", { id: "delay", role: "status" });
  #measure = button(say("measure"), () => this.#measureDelay(), { id: "measure" });
  /** @type {AbortController | null} */
  #measuring = null;
  #timer = 0;

  /**
   * @param {App} app
   * @param {() => void} works Told when a note has been heard.
   * @param {AbortSignal} signal
   */
  constructor(app, works, signal) {
    this.#app = app;
    this.#signal = signal;
    this.works = works;
    const song = { ...ownHarmonica(app), text: "1", notation: "plain" };
    this.#listening = new MicrophoneSwitch(
      app,
      { orders: [{ type: "song", song }], told: (news) => this.#hear(news), switched: (isOn) => this.#switched(isOn) },
      signal,
    );
    this.#chooser.hidden = true;
    const about = make("p", {}, say("aboutListening"));
    const aboutDelay = make("p", { class: "quiet" }, say("aboutDelay"));
    this.check = make("section", { class: "card" }, about, this.#listening.element, this.#heard, this.#chooser);
    this.timing = make(
      "section",
      { class: "card" },
      make("h2", {}, say("delay")),
      aboutDelay,
      this.#measure,
      this.#delay,
    );
    this.#showDelay();
  }

  /** @param {boolean} isOn */
  #switched(isOn) {
    clearTimeout(this.#timer);
    this.#heard.className = "";
    setText(this.#heard, isOn ? say("playAnyHole") : "");
    if (!isOn) return this.#endMeasuring();
    this.#timer = setTimeout(() => setText(this.#heard, say("nothingHeard")), PATIENCE);
    void this.#listDevices();
  }

  /** A browser names its microphones only once one has been allowed. */
  async #listDevices() {
    const devices = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "audioinput");
    const choices = devices.map(({ deviceId, label }, index) => ({
      value: deviceId,
      name: label || String(index + 1),
    }));
    const chosen = choices.find(({ value }) => value === this.#app.preferences.values.microphone) ?? choices[0];
    fillSelect(this.#devices, choices, chosen?.value ?? "");
    this.#chooser.hidden = choices.length < 2;
  }

  /** @param {string} microphone */
  async #chooseDevice(microphone) {
    void this.#app.preferences.set({ microphone, delay: 0 });
    this.#listening.microphone.stop();
    this.#showDelay();
    await this.#listening.start();
  }

  /** @param {News} news */
  #hear(news) {
    if (news.type === "done") this.#measured(news);
    if (news.type !== "heard" || this.#measuring) return;
    clearTimeout(this.#timer);
    this.#heard.className = news.label ? "right" : "";
    setText(this.#heard, news.label ? say("heardHole", { hole: news.label }) : say("heardOtherNote"));
    this.works();
  }

  async #measureDelay() {
    const { engine, notices } = this.#app;
    const { microphone } = this.#listening;
    this.#measure.disabled = true;
    await this.#listening.start();
    if (!microphone.isOn) return this.#endMeasuring();
    this.#measuring = new AbortController();
    const { signal } = this.#measuring;
    clearTimeout(this.#timer);
    if (this.#heard.className === "") setText(this.#heard, "");
    setText(this.#delay, say("measuring"));
    try {
      const context = await audio();
      const song = {
        ...ownHarmonica(this.#app),
        text: (await makeDrill(this.#app, "delay")) ?? "",
        speed: SCALE_SPEED,
      };
      const sound = await engine.play(song, context.sampleRate);
      if (signal.aborted) return sound.close();
      const playback = await playSound(context, sound, signal);
      microphone.order({ type: "round", song, delay: -playback.heard() });
      await playback.ended;
    } catch (error) {
      this.#endMeasuring();
      if (!this.#signal.aborted) notices.fail("play", error);
    }
  }

  /** @param {Done} done */
  #measured({ lag, score }) {
    const isHeard = lag !== null && score >= HEARD_SCORE;
    if (isHeard) void this.#app.preferences.set({ delay: Math.max(1, lag) / 1000 });
    this.#endMeasuring();
    if (!isHeard) setText(this.#delay, say("delayUnheard"));
  }

  #endMeasuring() {
    this.#measuring?.abort();
    this.#measuring = null;
    this.#measure.disabled = false;
    this.#showDelay();
  }

  #showDelay() {
    const { delay } = this.#app.preferences.values;
    setText(this.#delay, delay > 0 ? say("delayIs", { milliseconds: Math.round(1000 * delay) }) : "");
  }
}

/**
 * @param {App} app
 * @param {string} visit It is `first` on the way from the welcome to the first lesson.
 * @param {AbortSignal} signal
 */
export async function mountSoundCheck(app, visit, signal) {
  const lesson = nextLesson(app, await app.engine.course(ownHarmonica(app)));
  const onward = linkButton(say("startLessons"), lesson ? lessonAddress(lesson.id) : "#/learn", { id: "next" });
  const { check, timing } = new SoundCheck(app, () => onward.classList.add("primary"), signal);
  const title = say("soundCheck");
  if (visit !== "first") return pageScreen({ title, home: "settings" }, check, timing);
  return pageScreen({ title, home: "welcome" }, check, timing, onward);
}
