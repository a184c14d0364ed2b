// "Why not this move?": the player's own idea beside the coach's best few.

import { addCommand } from "../commands.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { explain } from "../trouble.js";
import { askCoach, waitText } from "./asking.js";
import { askAboutPosition, offers, say } from "./banner.js";
import { Study, Tryout } from "./study.js";
import { paragraphs, said } from "./words.js";

/** @import { Session } from "../types.js" */
/** @import { Paragraph, Words } from "./words.js" */
/** @typedef {{moves: string[], words: Words, prospect: Words}} Plan */

/** @type {Study | null} */
let open = null;

/** @param {Session} session */
async function whyNot(session) {
  const { revision } = session.state;
  const answer = await askAboutPosition(session, "options");
  if (!answer) return;
  /** @type {Plan[]} */
  const plans = answer.options;
  if (!plans.length) return say("nothing", t("coach.nothing"), { buttons: offers("review") });
  const study = new Study("why-not", t("coach.why-not"));
  open = study;
  const verdict = h("div", { role: "status" });
  /** @param {string} text */
  const tell = (text) => verdict.textContent !== text && fill(verdict, h("p", {}, text));

  const tryout = new Tryout(study, async (moves) => {
    try {
      tell(waitText("thinking"));
      const body = { revision, moves: moves.join(" ") };
      /** @type {{grade: string, story: Paragraph[]} | null} */
      const found = await askCoach(session, "compare", body, () => study.isOpen);
      if (!found) return study.dialog.close();
      fill(verdict, h("div", { "data-grade": found.grade }, ...paragraphs(found.story)));
      study.panel.scrollTop = 0;
      point(plans[0]);
      if (found.grade !== "same") study.mark(moves, found.grade === "worse" ? "bad" : "good");
    } catch (error) {
      tell(explain(error));
      tryout.begin();
    }
  });

  /** @param {Plan} plan */
  function point(plan) {
    tryout.begin(answer.tour);
    study.mark(plan.moves, "good");
  }

  const rows = plans.map((plan) => {
    const content = [h("span", {}, said(plan.words)), h("b", {}, said(plan.prospect))];
    return h("li", {}, h("button", { type: "button", onclick: () => point(plan) }, ...content));
  });
  fill(
    study.panel,
    verdict,
    h("h3", {}, t("coach.why-not.best")),
    h("ol", { class: "study-list" }, ...rows),
  );
  tell(t("coach.why-not.prompt"));
  point(plans[0]);
}

/** @param {Session} session */
export function installWhyNot(session) {
  addCommand({
    id: "why-not",
    text: "coach.why-not",
    icon: "M12 20v-7M12 13 6 6M12 13l6-7M5 10V5h5M19 10V5h-5",
    keys: ["X"],
    order: 305,
    group: "coach",
    enabled: ({ won }) => !won,
    run: () => whyNot(session),
  });
  session.on("position", () => open?.dialog.close());
}
