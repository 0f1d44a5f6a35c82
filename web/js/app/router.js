/** Shows the screen that the address names: `#/song/ID` is the screen `song`, with ID as its argument. */

/**
 * @typedef {(argument: string, signal: AbortSignal) => Promise<HTMLElement | string>} Mount Builds a screen, or names
 *   the address to show in its place. The signal is aborted when the screen is left.
 */

/**
 * @typedef {object} Routes
 * @property {Map<string, Mount>} screens The one with no name is the default.
 * @property {() => Promise<void>} before
 * @property {(error: unknown) => HTMLElement} failed Stands in for a screen that could not be built.
 */

export class Router {
  #holder;
  #screens;
  #before;
  #failed;
  #life = new AbortController();

  /**
   * @param {HTMLElement} holder
   * @param {Routes} routes
   */
  constructor(holder, { screens, before, failed }) {
    this.#holder = holder;
    this.#screens = screens;
    this.#before = before;
    this.#failed = failed;
  }

  start() {
    addEventListener("hashchange", () => this.refresh());
    return this.refresh();
  }

  /**
   * @param {string} address
   * @returns {Promise<void>} Once the screen is there.
   */
  go(address) {
    if (location.hash !== address) history.pushState(null, "", address);
    return this.refresh();
  }

  /** @param {string} address What the screen that is there has become. */
  rename(address) {
    history.replaceState(null, "", address);
  }

  /** @returns {Promise<void>} */
  async refresh() {
    this.#life.abort();
    this.#life = new AbortController();
    const { signal } = this.#life;
    const [, name = "", argument = ""] = location.hash.split("/");
    await this.#before();
    if (signal.aborted) return;
    const screen = await (this.#screens.get(name) ?? this.#screens.get(""))?.(argument, signal).catch(this.#failed);
    if (signal.aborted || !screen) return;
    if (typeof screen === "string") {
      this.rename(screen);
      return this.refresh();
    }
    // A screen reader, and the Tab key, then start from the top of the new screen.
    screen.tabIndex = -1;
    this.#holder.replaceChildren(screen);
    (screen.querySelector("textarea[autofocus]") ? screen.querySelector("textarea") : screen)?.focus();
  }
}
