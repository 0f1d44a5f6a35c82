/** What the list of songs says about how hard each is, and how well the learner has played it. */

import { requestFor } from "../app/requests.js";
import { progressId } from "../library/song.js";
import { make } from "../ui/dom.js";
import { say } from "../words/words.js";

/** @import { App } from "../app/app.js" */
/** @import { Song } from "../library/song.js" */

/** Characters. A longer text is a book, and reading it for one tune's grade would hold up the list. */
const LONGEST_GRADED = 100_000;

export class Grades {
  #app;
  #signal;
  /** @type {Map<string, Promise<number>>} By request. A song that cannot be read has 0. */
  #known = new Map();
  /** @type {Promise<unknown>} They are asked for in turn, so that opening a song need not wait for them all. */
  #queue = Promise.resolve();

  /**
   * @param {App} app
   * @param {AbortSignal} signal
   */
  constructor(app, signal) {
    this.#app = app;
    this.#signal = signal;
  }

  /** @param {Song} song */
  of(song) {
    const request = requestFor(this.#app, song);
    if (request.text.length > LONGEST_GRADED) return Promise.resolve(0);
    const key = JSON.stringify(request);
    const ask = () => (this.#signal.aborted ? 0 : this.#app.engine.grade(request).catch(() => 0));
    const grade = this.#known.get(key) ?? this.#queue.then(ask);
    if (!this.#known.has(key)) this.#queue = grade;
    this.#known.set(key, grade);
    return grade;
  }

  /**
   * It is filled in when the engine has answered.
   * @param {Song} song
   */
  badge(song) {
    const { progress } = this.#app;
    const badge = make("span", { class: "grade" });
    void this.of(song).then((grade) => {
      if (grade === 0) return;
      const isInReach = grade <= progress.grade;
      const best = progress.values.songs[progressId(song)];
      const words = [say("grade", { grade }), say(isInReach ? "inReach" : "forLater")];
      if (best?.timed) words[1] = say("bestTimed", { score: best.timed, speed: best.speed });
      else if (best?.waited) words[1] = say("bestWaited", { score: best.waited });
      badge.classList.toggle("reach", isInReach);
      badge.textContent = words.join(" · ");
    });
    return badge;
  }
}
