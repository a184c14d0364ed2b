// Hint: the next thing to do and its purpose, with the rest of the plan on request.

import { addCommand, runCommand } from "../commands.js";
import { button, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { hideBanner } from "../messages.js";
import { advise } from "./advice.js";
import { rememberUse } from "./asking.js";
import { askAboutPosition, offers, say } from "./banner.js";
import { habitLink } from "./study.js";
import { said } from "./words.js";

/** @import { Session } from "../types.js" */
/** @import { Words } from "./words.js" */
/** @typedef {import("./advice.js").Advice & {plan: Words[], prospect: Words, habit: string | null}} Hint */

/** @param {Hint} hint */
function showPlan({ plan, note, prospect, habit }) {
  const dialog = openDialog("plan");
  const whyNot = () => {
    dialog.close();
    runCommand("why-not");
  };
  dialog.show(
    t("coach.plan"),
    [
      h("ol", {}, ...plan.map((step) => h("li", {}, said(step)))),
      note && h("p", {}, said(note)),
      h("p", { class: "note" }, said(prospect)),
      habit && habitLink(habit),
    ],
    [button(t("coach.why-not"), whyNot, { "data-offer": "why-not" })],
  );
}

/**
 * @param {Session} session
 * @param {boolean} again whether it only renews the advice on show, and so is not counted
 * @param {() => HTMLElement} [extra] a button in place of the one for the plan
 */
export async function showHint(session, again, extra) {
  rememberUse();
  /** @type {{advice: Hint | null} | null} */
  const answer = await askAboutPosition(session, "hint", { again });
  if (!answer) return;
  const { advice } = answer;
  if (!advice) return say("nothing", t("coach.nothing"), { buttons: offers("review", "new") });
  // The hint is the way out that was offered.
  if (!session.state.stuck) hideBanner("stuck");
  const why = () => button(t("coach.why"), () => showPlan(advice), { "data-offer": "plan" });
  const renew = () => showHint(session, true, extra);
  advise(session, advice, { kind: "hint", extra: extra ?? why, renew });
}

/** @param {Session} session */
export function installHint(session) {
  addCommand({
    id: "hint",
    text: "coach.hint",
    icon: "hint",
    keys: ["H"],
    order: 300,
    place: "bar",
    enabled: ({ won }) => !won,
    run: () => showHint(session, false),
  });
}
