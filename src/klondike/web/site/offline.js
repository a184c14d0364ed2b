// Having the service worker keep this release, and fetch the next.

import { getPacks } from "./packs.js";
import { release } from "./release.js";
import { LastingError, pause } from "./retry.js";

const PAUSE_MS = 20_000;

async function register() {
  // A new service worker finds these in the cache, and does not download them again.
  if (!navigator.serviceWorker.controller) await getPacks(release.coach);
  const registration = await navigator.serviceWorker.register("service-worker.js");
  const { active, installing } = registration;
  if (active) return registration;
  await new Promise((resolve, reject) => {
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant") reject(new Error("the files could not be kept"));
    });
    navigator.serviceWorker.ready.then(resolve);
  });
  return registration;
}

/** @returns {Promise<boolean>} true when the game can be opened without a network */
export async function keepForOffline() {
  if (!navigator.serviceWorker) return false;
  try {
    const registration = await register();
    const { active } = await navigator.serviceWorker.ready;
    active?.postMessage(release.id);
    // A page on a phone's home screen may go for weeks without being loaded again.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && navigator.onLine) registration.update().catch(() => {});
    });
    return true;
  } catch (error) {
    return !(error instanceof LastingError) && pause(PAUSE_MS).then(keepForOffline);
  }
}
