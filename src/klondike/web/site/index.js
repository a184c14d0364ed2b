// What only the site tells a player: whether the games are being kept, and what has not arrived.

import { runCommand } from "../commands.js";
import { button } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { findBanner, hideBanner, showBanner } from "../messages.js";
import { slots } from "../slots.js";
import { condition, setCondition, watchCondition } from "./condition.js";
import { inMessenger } from "./messenger.js";
import { keepForOffline } from "./offline.js";
import { loadNewestRelease } from "./release.js";
import { download, whenStarted } from "./transport.js";

/** Banners that the player has closed, which holds until the next game. */
const closed = new Set();

/**
 * @param {string} name
 * @param {string | false | null} key of its text, if it is to show
 * @param {() => Node} [makeButton]
 */
function keepBanner(name, key, makeButton) {
  if (!key) return hideBanner(name);
  if (closed.has(key) || findBanner(name)?.firstElementChild?.textContent === t(key)) return;
  const close = () => {
    closed.add(key);
    hideBanner(name);
    if (name === "moves-lost") setCondition({ movesLost: false });
  };
  showBanner(name, t(key), makeButton?.(), button(t("close"), close));
}

function showCondition() {
  const { storage, download: missing, movesLost } = condition;
  keepBanner("unsaved", storage && `site.storage.${storage}`, () =>
    button(t("site.storage.export"), () => download("stats/export.json")),
  );
  const renew = () => button(t("site.download.reload"), loadNewestRelease);
  keepBanner(
    "download",
    missing && `site.download.${missing}`,
    missing === "outdated" ? renew : undefined,
  );
  keepBanner("moves-lost", movesLost && "site.moves-lost");
}

/** @param {import("../types.js").Session} session */
export function install(session) {
  watchCondition(showCondition);
  keepBanner("messenger", inMessenger && "site.messenger", () =>
    button(t("moving.title"), () => runCommand("moving")),
  );
  const licences = { href: "licences.txt", target: "_blank" };
  slots.rules.push(() => h("p", { class: "note" }, h("a", licences, t("site.licences"))));
  let asked = false;
  session.on("position", (state, previous) => {
    if (state.uid !== previous.uid) closed.clear();
    // Firefox puts this to the player, so it waits until there is something to keep.
    if (!asked && state.moves) navigator.storage?.persist?.().catch(() => {});
    asked ||= state.moves > 0;
  });
  whenStarted()
    .then(keepForOffline)
    .then((isKept) => {
      if (isKept) document.documentElement.dataset.offline = "ready";
    });
}
