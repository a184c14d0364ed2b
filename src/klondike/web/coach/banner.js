// The coach's one banner. It speaks of the position on the table, and goes when that does.

import { cardSign } from "../board/names.js";
import { commandLabel, usable } from "../commands.js";
import { button, iconButton } from "../dialog.js";
import { byId, h, sharedArea } from "../dom.js";
import { t } from "../i18n.js";
import { findBanner, hideBanner, showBanner, toast } from "../messages.js";
import { clearHighlight } from "../table/highlight.js";
import { table } from "../table/shown.js";
import { explain } from "../trouble.js";
import { askCoach, waitText } from "./asking.js";

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../types.js" */

const SETTLING_MS = 450;

// Grows whenever the banner is taken away, so that a late answer cannot bring it back.
let turn = 0;
/** @type {((moves: string[]) => void) | undefined} */
let follower;
let timer = 0;

export function dismiss() {
  turn++;
  follower = undefined;
  hideBanner("coach");
  clearHighlight();
}

/** A banner over a card that it marks or names goes under the table, which shrinks for it. */
function keepOffItsCards() {
  const banner = findBanner("coach");
  if (!banner) return;
  const box = banner.getBoundingClientRect();
  const isCovered = (/** @type {Element} */ element) => {
    const card = element.getAttribute("data-card");
    const isNamed = card && banner.textContent?.includes(cardSign(card));
    const isMeant = isNamed || element.hasAttribute("data-highlight");
    return isMeant && sharedArea(box, element.getBoundingClientRect()) > 0;
  };
  const cards = table.querySelectorAll("[data-card], [data-highlight]");
  if ([...cards].some(isCovered)) byId("dock").append(banner);
}

/**
 * @param {string} kind becomes `data-says`
 * @param {string} text
 * @param {{note?: Child, buttons?: Child[], mark?: () => void, onPlayed?: typeof follower}} [more]
 *   `mark` marks the cards. With `onPlayed` a move does not take the banner away: that decides
 */
export function say(kind, text, { note, buttons = [], mark, onPlayed } = {}) {
  const mayBeMoving = !!findBanner("coach");
  follower = onPlayed;
  const actions = h("div", {}, ...buttons, iconButton("close", t("close"), dismiss));
  const banner = showBanner("coach", text, note && h("small", { class: "note" }, note), actions);
  banner.setAttribute("data-says", kind);
  mark?.();
  if (!mayBeMoving) keepOffItsCards();
  clearTimeout(timer);
  timer = setTimeout(keepOffItsCards, SETTLING_MS);
}

/** @param {string[]} ids of commands. Those that can be used now get a button */
export const offers = (...ids) =>
  usable(ids).map((each) => button(commandLabel(each), each.run, { "data-offer": each.id }));

/**
 * Ask about the position on the table, with the banner saying why it takes a while.
 * @param {Session} session
 * @param {string} name
 * @param {Record<string, unknown>} [more] arguments. With `again`, the banner stays meanwhile
 * @returns {Promise<any>} null if there is no answer to show
 */
export async function askAboutPosition(session, name, more = {}) {
  if (!more.again) dismiss();
  const [asked, { revision }] = [turn, session.state];
  const isWanted = () => turn === asked && session.state.revision === revision;
  let told = "";
  try {
    const answer = await askCoach(session, name, { revision, ...more }, isWanted, (wait) => {
      if (wait !== told) say(wait, waitText(wait));
      told = wait;
    });
    if (isWanted() && !(answer && more.again)) hideBanner("coach");
    return answer;
  } catch (error) {
    if (isWanted()) dismiss();
    toast(explain(error));
    return null;
  }
}

/** @param {Session} session */
export function installBanner({ on }) {
  on("position", (now, before, cause) => {
    const goesOn = cause === "play" && now.uid === before.uid && !now.won;
    if (follower && goesOn) follower(now.last_step);
    else dismiss();
  });
  on("settings", (now, before) => now.settings.language !== before.settings.language && dismiss());
}
