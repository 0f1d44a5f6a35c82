/** Keeps the screen on. Someone who is playing has no hand free to touch it. */

/** Milliseconds after the last touch or note. A phone that has been left behind may then sleep. */
const PATIENCE = 15 * 60 * 1000;

/**
 * @param {AbortSignal} signal
 * @returns {() => void} To be called at each sign of life.
 */
export function stayAwake(signal) {
  /** @type {Promise<WakeLockSentinel | undefined> | null} */
  let lock = null;
  let timer = 0;
  const release = () => {
    clearTimeout(timer);
    void lock?.then((held) => held?.release());
    lock = null;
  };
  const renew = () => {
    if (signal.aborted || document.hidden || !("wakeLock" in navigator)) return;
    clearTimeout(timer);
    timer = setTimeout(release, PATIENCE);
    // A browser may refuse until the page has been touched, or to save its battery. The next sign of life asks again.
    lock ??= navigator.wakeLock.request("screen").catch(() => void (lock = null));
  };
  // The browser takes the lock away from a hidden page.
  document.addEventListener("visibilitychange", () => (document.hidden ? release() : renew()), { signal });
  addEventListener("pointerup", renew, { signal });
  signal.addEventListener("abort", release);
  renew();
  return renew;
}
