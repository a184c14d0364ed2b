// The site on the home screen. Safari deletes a site's storage after seven idle days, but not that
// of a home-screen app, which starts empty.

import { addCommand } from "../commands.js";
import { button } from "../dialog.js";
import { h, isTouchScreen } from "../dom.js";
import { t } from "../i18n.js";
import { hideBanner, showBanner } from "../messages.js";
import { recall, remember } from "../remembered.js";
import { paste } from "./receiving.js";
import { copyButton, showWithLink } from "./sending.js";

/** @import { Session } from "../types.js" */

const HOUSE = "M4 11l8-7 8 7M6 10v10h12V10";
const REMINDED = "reminded at games";
const GAMES_WORTH_KEEPING = 3;
/** A player who says "later" is asked again once the record is this many times as long. */
const GROWTH = 5;

/** Only Safari, and every other browser on an iPhone, has this property. */
const isApple = () => "standalone" in navigator;
const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

/** @type {{prompt: () => unknown} | null} Chrome's offer to install, which can be used once. */
let offer = null;

/** @param {Session} session */
function showSteps(session) {
  hideBanner("installing");
  const steps = isApple() ? ["copy", isTouchScreen() ? "share" : "dock", "paste"] : ["menu"];
  showWithLink(session, "installing", (link) => [
    h("p", {}, t(isApple() ? "installing.why-safari" : "installing.why")),
    h(
      "ol",
      { class: "steps" },
      ...steps.map((step) =>
        h("li", {}, step === "copy" ? copyButton(link) : t(`installing.${step}`)),
      ),
    ),
  ]);
}

/** @param {Session} session */
function installOrShowSteps(session) {
  if (!offer) return showSteps(session);
  hideBanner("installing");
  offer.prompt();
  offer = null;
}

/** @type {(text: string, yes: HTMLElement) => void} */
function remind(text, yes) {
  yes.classList.add("primary");
  const later = button(t("daily.later"), () => hideBanner("installing"));
  showBanner("installing", text, yes, later);
}

/** @param {Session} session */
async function remindIfWorthKeeping(session) {
  const { uid } = session.state;
  const options = { patient: true };
  const { total } = await session.read("stats/history", {}, options).catch(() => ({}));
  const due = Math.max(GAMES_WORTH_KEEPING, GROWTH * Number(recall(REMINDED)));
  if (!(total >= due) || session.state.uid !== uid || session.state.moves) return;
  remember(REMINDED, String(total));
  const show = button(t("installing.how"), () => installOrShowSteps(session));
  remind(t("installing.reminder"), show);
}

/** @param {Session} session */
export function installReminders(session) {
  if (!document.querySelector('link[rel="manifest"]')) return;
  session.on("position", (now) => now.moves > 0 && hideBanner("installing"));
  if (isInstalled()) {
    const take = () => paste(session).then(() => hideBanner("installing"));
    if (!session.state.level_chosen) remind(t("installing.bring"), button(t("moving.paste"), take));
    return;
  }
  addEventListener("beforeinstallprompt", (event) => {
    offer = /** @type {any} */ (event);
  });
  addCommand({
    id: "installing",
    text: "installing.title",
    icon: HOUSE,
    order: 415,
    group: "more",
    run: () => installOrShowSteps(session),
    reopen: () => showSteps(session),
  });
  // Between games, so that it interrupts none.
  session.on("position", (now, before) => {
    if (now.uid !== before.uid && (isTouchScreen() || isApple())) remindIfWorthKeeping(session);
  });
}
