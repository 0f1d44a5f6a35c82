/** The microphone with its switch and its meter, for the screens that listen with no song. */

import { stayAwake } from "../../play/awake.js";
import { Microphone } from "../../play/microphone.js";
import { iconButton } from "../../ui/controls.js";
import { make, setText } from "../../ui/dom.js";
import { Meter } from "../../ui/meter.js";
import { say } from "../../words/words.js";

/** @import { App } from "../../app/app.js" */
/** @import { News, Order } from "../../engine/shapes.js" */

/**
 * @typedef {object} Listener
 * @property {Order[]} orders They are given each time that the microphone comes on.
 * @property {(news: News) => void} told
 * @property {(isOn: boolean) => void} [switched]
 */

export class MicrophoneSwitch {
  #fail;

  /**
   * @param {App} app
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(app, { orders, told, switched }, signal) {
    const meter = new Meter();
    const keepAwake = stayAwake(signal);
    const toggle = () => (this.microphone.isOn ? this.microphone.stop() : this.start());
    const control = iconButton("microphone", say("startListening"), toggle, { id: "switch", class: "primary" });
    this.#fail = (/** @type {unknown} */ error) => void (signal.aborted || app.notices.fail("play", error));
    this.microphone = new Microphone(app, {
      told: (news) => {
        if (news.type === "heard") keepAwake();
        told(news);
      },
      sampled: (samples) => meter.show(samples),
      switched: (isOn) => {
        if (isOn) app.notices.clear("play");
        for (const order of orders) this.microphone.order(order);
        control.classList.toggle("primary", !isOn);
        setText(control.lastElementChild ?? control, say(isOn ? "stopListening" : "startListening"));
        meter.element.hidden = !isOn;
        meter.reset();
        switched?.(isOn);
      },
      lost: this.#fail,
    });
    meter.element.hidden = true;
    this.element = make("div", { class: "switch" }, control, meter.element);
    signal.addEventListener("abort", () => this.microphone.stop());
  }

  async start() {
    await this.microphone.start().catch(this.#fail);
  }
}
