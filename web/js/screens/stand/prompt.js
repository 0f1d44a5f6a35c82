/** The line under the sheet that counts the player in, and says what they played and which way to move. */

import { isListening } from "../../play/machine.js";
import { make, setText } from "../../ui/dom.js";
import { say } from "../../words/words.js";

/** @import { State } from "../../play/machine.js" */

export class Prompt {
  #count = make("strong", { id: "count" });
  #words = make("span", { id: "guidance", role: "status" });
  element = make("p", { id: "prompt", hidden: true }, this.#count, this.#words);

  /**
   * @param {State} state
   * @param {boolean} isMicrophoneOn
   */
  show(state, isMicrophoneOn) {
    const { count, guidance, mode, round, coached } = state;
    const isReady = round !== null && coached.includes(round);
    this.element.classList.toggle("ready", isReady);
    this.element.hidden = !isListening(state) && count === 0;
    this.element.classList.toggle("guiding", guidance !== "" && count === 0);
    setText(this.#count, count > 0 ? String(count) : "");
    if (count > 0) return setText(this.#words, say("getReady"));
    if (!isMicrophoneOn) return setText(this.#words, say("askingForMicrophone"));
    if (!isReady) return setText(this.#words, say("getReady"));
    setText(this.#words, guidance || say(mode === "wait" ? "listeningWait" : "listeningTimed"));
  }
}
