// The wait for a deal at a level, under rules for which the solver has to find one first.

import { askCoach, waitText } from "../coach/asking.js";
import { button } from "../dialog.js";
import { labelName, t } from "../i18n.js";
import { findBanner, hideBanner, showBanner, toast } from "../messages.js";
import { explain } from "../trouble.js";
import { mayAbandon } from "./games.js";

/** @param {import("../types.js").Session} session */
export function installDealing(session) {
  // Grows when a wait ends. Unlike the coach's answers, a wait outlasts moves.
  let turn = 0;

  function stopWaiting() {
    turn++;
    hideBanner("dealing");
  }

  function cancel() {
    stopWaiting();
    session.request("coach/deal/cancel").catch(() => {});
  }

  /** The game on the table stays playable meanwhile. */
  async function collect() {
    stopWaiting();
    const [asked, agreedAt] = [turn, session.state.revision];

    /** @param {boolean} unproved */
    async function take(unproved) {
      stopWaiting();
      await session.settled();
      // The player agreed to leave the game as it stood then. If they have played on, ask again.
      const agrees = session.state.revision === agreedAt || (await mayAbandon(session));
      if (agrees) session.send("coach/deal/take", { unproved });
      else cancel();
    }

    /** @param {string} text */
    function say(text) {
      if (findBanner("dealing")?.firstElementChild?.textContent === text) return;
      const any = button(t("coach.deals.take-any"), () => take(true), { "data-any-deal": true });
      showBanner("dealing", text, any, button(t("cancel"), cancel));
    }

    /** @param {"preparing" | "thinking"} wait */
    const onWait = (wait) =>
      say(wait === "preparing" ? waitText(wait) : t("coach.deals.searching"));
    const search = await askCoach(session, "deal", {}, () => turn === asked, onWait).catch(
      (error) => toast(explain(error)),
    );
    if (search?.found) await take(false);
    else if (search) say(t("coach.deals.none"));
    else if (turn === asked) stopWaiting();
  }

  session.on("failure", ({ code }) => {
    if (code !== "dealing") return;
    hideBanner("toast");
    collect();
  });
  session.on("position", ({ uid, label, settings, moves }, before, cause) => {
    if (uid === before.uid) return;
    stopWaiting();
    const missed = ["new", "take"].includes(cause) && label && label !== settings.deals && !moves;
    if (missed) toast(t("coach.deals.nearest", { name: labelName(label) }));
  });
  if (session.state.deal_owed) collect();
}
