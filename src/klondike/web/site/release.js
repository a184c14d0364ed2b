// What the build says of this release (see site/building.py), and leaving it for a fresh page.

import { embedded } from "../dom.js";
import { recall, remember } from "../remembered.js";

/** @typedef {{path: string, size: number, sha256: string}} Pack */

const LEAST_MS_BETWEEN_RELOADS = 30_000;

/** @type {{id: string, table: Pack[], coach: Pack[], workers: string}} */
export const release = embedded("release");

/** Names all that this site stores, apart from any other copy's on the same host. */
export const home = `klondike ${new URL(".", location.href).pathname}`;

/** False just after a reload of our own, so that one which does not help is not repeated. */
export const mayReload = () =>
  Math.abs(Date.now() - Number(recall("reloaded"))) > LEAST_MS_BETWEEN_RELOADS;

export function reload() {
  remember("reloaded", String(Date.now()));
  location.reload();
}

/** The service worker would serve this release's index again, so it has to go first. */
export async function loadNewestRelease() {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => null);
  if (registration?.scope === new URL(".", location.href).href) await registration.unregister();
  reload();
}
