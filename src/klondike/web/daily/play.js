// Dealing one of a day's deals. The solver may first have to find the harder one.

import { askCoach } from "../coach/asking.js";
import { t } from "../i18n.js";
import { hideBanner, showInFront, toast } from "../messages.js";
import { mayAbandon } from "../screens/games.js";
import { explain } from "../trouble.js";

/** @typedef {"easy" | "daily"} Kind with a colon and the date, the label of its game */

/**
 * @param {import("../types.js").Session} session
 * @param {Kind} kind
 * @param {string} date
 * @param {() => boolean} [isWanted] false once the player has stopped waiting
 * @returns {Promise<boolean>} whether that deal is now on the table
 */
export async function playDay(session, kind, date, isWanted = () => true) {
  if (session.state.label === `${kind}:${date}` && !session.state.won) return true;
  const easy = kind === "easy";
  const showWait = () => showInFront("daily", t("daily.finding"));
  try {
    if (!(easy || (await askCoach(session, "daily", { date }, isWanted, showWait)))) return false;
  } catch (error) {
    toast(explain(error));
    return false;
  } finally {
    hideBanner("daily");
  }
  return (await mayAbandon(session)) && session.send("coach/daily/play", { date, easy });
}
