/** What comes of playing a song well: its best run is kept, its holes fade, and its speed rises. */

import { MOST_FADE } from "../../library/progress.js";
import { SPEEDS, progressId } from "../../library/song.js";
import { say } from "../../words/words.js";

/** @import { App } from "../../app/app.js" */
/** @import { View } from "../../engine/shapes.js" */
/** @import { Draft } from "../../library/draft.js" */
/** @import { Judged } from "../../play/machine.js" */
/** @import { Stand } from "../stand/stand.js" */

/** Under this score the holes come back a step. */
const SHAKY_SCORE = 75;
/** The speed rises to the song's own tempo, and no further. */
const FULL_SPEED = 100;

/**
 * Keeps a run of a whole song, if it is the best.
 * @param {App} app
 * @param {{ id: string, view: View | null }} song
 * @param {Judged} judged
 */
export function keepBest({ progress }, { id, view }, { done, run, isWholeSong }) {
  if (!isWholeSong || !done.finished || done.played < done.notes) return;
  // Notes with no hole give a song the top grade, but they were not played.
  const grade = view?.notes.every(({ hole }) => hole !== null) ? view.grade : 0;
  const speed = run.hasWaited ? null : Math.round(100 * run.speed);
  void progress.noteRun(id, { score: done.score, notes: done.notes, grade, speed });
}

export class Learning {
  #app;
  #draft;
  #stand;
  #fade = 0;

  /**
   * @param {App} app
   * @param {Draft} draft
   * @param {Stand} stand
   */
  constructor(app, draft, stand) {
    this.#app = app;
    this.#draft = draft;
    this.#stand = stand;
  }

  /** Takes the song up as it was left. A loop's fading lasts only as long as the loop. */
  recall() {
    this.#fade = this.#app.progress.values.songs[progressId(this.#draft.song)]?.fade ?? 0;
    this.#showFade();
  }

  /** @param {Judged} judged */
  judge(judged) {
    const { done, run, isWholeSong } = judged;
    const { preferences, progress, notices } = this.#app;
    if (!done.finished || done.played < done.notes) return;
    const id = progressId(this.#draft.song);
    const { score, clean } = done;
    keepBest(this.#app, { id, view: this.#stand.view }, judged);

    if (preferences.values.fading) {
      this.#fade = Math.max(0, Math.min(MOST_FADE, this.#fade + Number(clean) - Number(score < SHAKY_SCORE)));
      if (isWholeSong) void progress.setFade(id, this.#fade);
      this.#showFade();
    }
    const percent = Math.min(FULL_SPEED, this.#draft.song.settings.speed + SPEEDS.step);
    if (!preferences.values.rising || !clean || run.hasWaited || percent <= this.#draft.song.settings.speed) return;
    void this.#draft.choose({ speed: percent });
    notices.show("faster", () => ({ text: say("faster", { percent }), lasts: "moment" }));
    if (done.again) this.#stand.conductor.send({ type: "again" });
  }

  #showFade() {
    this.#stand.setFade(this.#app.preferences.values.fading ? this.#fade : 0);
  }
}
