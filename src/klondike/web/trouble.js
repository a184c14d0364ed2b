// Telling the player what went wrong, in their language.

import { button } from "./dialog.js";
import { topDialog } from "./dom.js";
import { t } from "./i18n.js";
import { clearToasts, findBanner, hideBanner, showBanner, showInFront, toast } from "./messages.js";
import { recall, remember } from "./remembered.js";
import { RequestError } from "./session.js";

const LONGEST_QUOTE = 40;

/** @param {unknown} error what `request` threw */
export function explain(error) {
  if (!(error instanceof RequestError)) throw error;
  const { field = "", value = "" } = error.details;
  const quote = value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value;
  return t(`error.${error.code}`, { field, value: quote });
}

/**
 * @param {string} name
 * @param {string} text
 * @param {() => void} [onDismiss]
 */
function showUntilDismissed(name, text, onDismiss) {
  const dismiss = () => {
    hideBanner(name);
    onDismiss?.();
  };
  showBanner(name, text, button(t("close"), dismiss));
}

/** @type {(error: RequestError, action: string) => void} */
function report(error, action) {
  const { code } = error;
  if (code === "illegal") return;
  const away = code === "offline" || code === "forbidden";
  const text = explain(error);
  if (away) showBanner("offline", text);
  if (away && action === "tick") return;
  if (action === "settings") toast(`${t("error.option")} ${text}`);
  else if (topDialog() || !(away || code === "storage" || code === "link")) toast(text);
  else if (!away) showUntilDismissed(code, text);
}

/** @param {import("./types.js").Notice} notice */
function noticeText({ kind, path, kept, lost }) {
  const damage = kept || lost ? ["kept", lost ? "lost" : "lost-none"] : ["nothing-read"];
  const parts = kind === "set-aside" ? [...damage, "original"] : [kind];
  return parts.map((part) => t(`notice.${part}`, { kept, lost, path })).join(" ");
}

/** @param {import("./types.js").State} state */
function showNotices(state) {
  for (const notice of state.notices) {
    const key = `dismissed ${JSON.stringify(notice)}`;
    if (findBanner(notice.kind) || recall(key)) continue;
    hideBanner("storage");
    showUntilDismissed(notice.kind, noticeText(notice), () => remember(key, "1"));
  }
}

/** @param {import("./types.js").Session} session */
export function installTrouble(session) {
  const { on } = session;
  on("failure", report);
  on("slow", (slow) => {
    if (slow && !findBanner("offline")) showInFront("slow", t("error.slow"));
    else hideBanner("slow");
  });
  on("position", (now, before) => {
    hideBanner("storage");
    // What was said of one game may not be true of the next.
    if (now.uid !== before.uid) clearToasts();
  });
  on("state", (now) => {
    if (findBanner("offline")) toast(t("back-online"));
    hideBanner("offline");
    showNotices(now);
  });
  showNotices(session.state);
}
