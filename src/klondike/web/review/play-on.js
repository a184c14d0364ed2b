// From a review back to the table, at one of its moments.

import { advise } from "../coach/advice.js";
import { mayLook, showAssisted } from "../coach/asking.js";
import { askAboutPosition, offers, say } from "../coach/banner.js";
import { showHint } from "../coach/hint.js";
import { said } from "../coach/words.js";
import { reopen } from "../commands.js";
import { button } from "../dialog.js";
import { t } from "../i18n.js";
import { mayAbandon } from "../screens/games.js";

/** @import { Session } from "../types.js" */
/** @import { Review } from "./types.js" */

/**
 * @param {Session} session
 * @param {Review} review
 * @param {number} moment
 * @param {number} revision of the table when the review was opened
 */
export async function playOn(session, { game, moments }, moment, revision, earlier = false) {
  const { uid, deal } = game;
  if (uid !== session.state.uid && !(await mayAbandon(session, t("review.leave-game")))) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (!(await session.send("coach/review/back", { uid, moves: moment, revision, earlier }))) return;
  const { better, advice } = moments[moment];
  const again = () => reopen({ name: "review", place: { uid, deal, moment, earlier: true } });
  const extra = () => button(t("review.again"), again, { "data-offer": "review" });
  if (advice)
    advise(session, { moves: better, next: better, words: advice }, { kind: "better", extra });
  else if (better.length) showHint(session, true, extra);
}

/** @param {Session} session whose game goes back to the last position that can be won */
export async function goBack(session) {
  if (!(await mayLook(session))) return;
  const { uid, moves, revision } = session.state;
  /** @type {Review | null} */
  const review = await askAboutPosition(session, "review", { uid });
  if (!review) return;
  showAssisted(session);
  const moment = review.verdicts.lastIndexOf("win", moves);
  if (moment < 0) say("loss", said(review.headline), { buttons: offers("new") });
  else if (moment === moves) say("win", t("coach.verdict.win"), { buttons: offers("hint") });
  else await playOn(session, review, moment, revision);
}
