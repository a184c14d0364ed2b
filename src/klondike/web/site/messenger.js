// KakaoTalk and LINE open links in a browser of their own, which keeps its storage to itself and
// cannot save a file. Each has a way to hand an address over to the real browser.

import { showStage } from "./cover.js";
import { openDatabase, outcome } from "./database.js";
import { home } from "./release.js";

const LINE_FIELD = "openExternalBrowser";

export const inMessenger = /\b(KAKAOTALK|Line\/)/.test(navigator.userAgent);

/** @param {string} address @returns {string} what opens it outside this messenger */
function outsideLink(address) {
  if (/KAKAOTALK/.test(navigator.userAgent))
    return `kakaotalk://web/openExternal?url=${encodeURIComponent(address)}`;
  const url = new URL(address);
  url.searchParams.set(LINE_FIELD, "1");
  return url.href;
}

async function hasRecordHere() {
  const database = await openDatabase(home);
  const count = outcome(database.transaction("blocks").objectStore("blocks").count());
  database.close();
  return (await count) > 0;
}

/** Resolves at once, unless the player is sent outside: then only if they choose to play here. */
export async function leaveMessenger() {
  // Someone who has played here would find an empty record outside. index.js offers them the way.
  if (!inMessenger || (await hasRecordHere().catch(() => false))) return;
  const before = /** @type {any} */ (document.documentElement.dataset.loading);
  const outside = outsideLink(location.href);
  document.getElementById("outside")?.setAttribute("href", outside);
  showStage("messenger");
  // A LINE that ignores the field loads the page again, with it.
  if (outside !== location.href) location.replace(outside);
  await new Promise((stay) => document.getElementById("stay")?.addEventListener("click", stay));
  showStage(before);
}
