// Dealing one of a day's deals. The solver may first have to find the harder one.

import { askCoach } from "../coach/asking.js";
import { button } from "../dialog.js";
import { t } from "../i18n.js";
import { hideBanner, showBanner, toast } from "../messages.js";
import { mayAbandon } from "../screens/games.js";
import { explain } from "../trouble.js";

/** @import { Session } from "../types.js" */
/** @typedef {"easy" | "daily"} Kind with a colon and the date, the label of its game */

// Grows when a wait ends, so that a late answer deals nothing.
let turn = 0;

export function stopWaiting() {
  turn++;
  hideBanner("daily");
}

/**
 * The game on the table stays playable meanwhile.
 * @param {Session} session
 * @param {string} date
 */
async function found(session, date) {
  stopWaiting();
  const [asked, cancel] = [turn, button(t("cancel"), stopWaiting)];
  try {
    const showWait = () => showBanner("daily", t("daily.finding"), cancel);
    return !!(await askCoach(session, "daily", { date }, () => asked === turn, showWait));
  } catch (error) {
    toast(explain(error));
    return false;
  } finally {
    if (asked === turn) stopWaiting();
  }
}

/**
 * @param {Session} session
 * @param {Kind} kind
 * @param {string} date
 * @param {() => void} [onAgreed] called once nothing stands in the way
 */
export async function playDay(session, kind, date, onAgreed) {
  const onTable = session.state.label === `${kind}:${date}` && !session.state.won;
  if (!onTable && !(await mayAbandon(session))) return;
  onAgreed?.();
  const [{ revision }, easy] = [session.state, kind === "easy"];
  if (onTable || !(easy || (await found(session, date)))) return;
  // The player agreed to leave the game as it stood then. If they have played on, ask again.
  if (session.state.revision === revision || (await mayAbandon(session))) {
    session.send("coach/daily/play", { date, easy });
  }
}
