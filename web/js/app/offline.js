/** Has the static site kept on the device, and offers each new version. The user chooses when to take one. */

import { button } from "../ui/controls.js";
import { say } from "../words/words.js";

/** @import { App } from "./app.js" */

/** Whether the site would open with no network. */
export async function isKeptOffline() {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  return registration?.active?.state === "activated";
}

/** @param {App} app */
export async function keepOffline({ notices, store }) {
  const workers = navigator.serviceWorker;
  // Plain HTTP and some private windows have none. The settings then say that the page needs the network.
  const registration = await workers?.register("service-worker.js").catch(() => undefined);
  if (!registration) return;
  let isWanted = false;
  const update = async () => {
    await store.settled();
    isWanted = true;
    if (registration.waiting) registration.waiting.postMessage("take over");
    else location.reload();
  };
  const offer = () =>
    notices.show("update", () => ({
      text: say("newVersion"),
      controls: [button(say("update"), update)],
      lasts: "page",
    }));
  const offerWhenReady = () => {
    const check = () => registration.waiting && registration.active && offer();
    registration.installing?.addEventListener("statechange", () => workers.controller && check());
    check();
  };
  registration.addEventListener("updatefound", offerWhenReady);
  offerWhenReady();

  let hadVersion = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    // Otherwise another tab has taken the new version, and this one may be in the middle of a song.
    if (isWanted) location.reload();
    else if (hadVersion) offer();
    hadVersion = true;
  });
  // A page on a phone's home screen is seldom loaded anew.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}
