// The guide: a few habits, each on a position, with what it is worth and a drill.

import { Study } from "../coach/study.js";
import { paragraphs, said } from "../coach/words.js";
import { button } from "../dialog.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { toast } from "../messages.js";
import { explain } from "../trouble.js";
import { openPractice } from "./puzzles.js";

/** @import { Paragraph, Words } from "../coach/words.js" */
/** @import { Session } from "../types.js" */

/** @typedef {{id: string, worth: Words, story: Paragraph[], lines: Record<string, string[]>}} Told */
/** @typedef {Told & import("../coach/study.js").Scene} Habit */

/** @type {(session: Session, guide: {habits: Habit[], note: Words}, first?: string) => void} */
function showGuide(session, { habits, note }, first) {
  const study = new Study("guide", t("guide.title"));
  const buttons = habits.map((habit) =>
    h(
      "button",
      { type: "button", onclick: () => choose(habit) },
      h("span", {}, t(`guide.${habit.id}`)),
      h("b", {}, `+${said(habit.worth)}`),
    ),
  );

  /** @param {Habit} habit */
  function choose(habit) {
    const chosen = buttons[habits.indexOf(habit)];
    const practise = () => openPractice(session, { habit: habit.id, done: 0 });
    const drill = button(t("practice.drill"), practise, { "data-drill": true });
    study.panel.querySelector("[data-habit]")?.remove();
    for (const each of buttons) each.ariaExpanded = String(each === chosen);
    chosen.after(h("div", { "data-habit": habit.id }, ...paragraphs(habit.story), drill));
    study.dialog.keep(habit.id);
    study.show(habit, "anew");
    study.mark(habit.lines.bad, "bad");
    study.mark(habit.lines.good, "good");
    chosen.scrollIntoView({ block: "start" });
  }

  fill(
    study.panel,
    h("ol", { class: "study-list" }, ...buttons.map((each) => h("li", {}, each))),
    h("p", { class: "note" }, said(note)),
  );
  choose(habits.find(({ id }) => id === first) ?? habits[0]);
}

/** @type {(session: Session, habit?: string) => Promise<void>} */
export async function openGuide(session, habit) {
  try {
    const guide = await session.read("coach/guide");
    if (!document.querySelector('[data-dialog="guide"]')) showGuide(session, guide, habit);
  } catch (error) {
    toast(explain(error));
  }
}
