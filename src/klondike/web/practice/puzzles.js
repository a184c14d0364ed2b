// Practice: find a better move than the one that was played.

import { askCoach, waitText } from "../coach/asking.js";
import { habitLink, Study, Tryout } from "../coach/study.js";
import { paragraphs, said } from "../coach/words.js";
import { dayName, today } from "../daily/days.js";
import { button } from "../dialog.js";
import { fill, h } from "../dom.js";
import { rulesName, t } from "../i18n.js";
import { explain } from "../trouble.js";

/** @import { Child } from "../dom.js" */
/** @import { Paragraph, Words } from "../coach/words.js" */

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {boolean} own whether it comes from the player's own game
 * @property {Words} name
 * @property {import("../types.js").Rules} rules
 * @property {string[]} played
 * @property {Paragraph[]} story
 * @property {import("../coach/study.js").Stop[]} tour
 */

/**
 * @typedef {object} Outcome
 * @property {"passed" | "missed" | "shown" | "unanswered"} outcome the last has only a story
 * @property {Paragraph[]} story
 * @property {Record<string, string[]>} lines by their tones
 * @property {string | null} habit
 * @property {string | null} due the day on which it comes back
 */

/**
 * @param {import("../types.js").Session} session
 * @param {{habit: string, done: number}} [drill] by default, the puzzles that are due
 */
export async function openPractice(session, drill) {
  const study = new Study("practice", t(drill ? `guide.${drill.habit}` : "practice.title"));
  const [words, buttons] = [
    h("div", { role: "status", tabindex: 0 }),
    h("div", { class: "study-buttons" }),
  ];
  const tryout = new Tryout(study, (moves) => attempt(() => answer(moves)));
  /** @type {Puzzle | null} */
  let puzzle = null;
  fill(study.panel, words, buttons);

  /** @type {(content: Child[], ...offered: HTMLElement[]) => void} */
  function show(content, ...offered) {
    const hadFocus = study.panel.contains(document.activeElement);
    fill(words, ...content);
    fill(buttons, ...offered);
    words.scrollTop = 0;
    const main = offered.find((each) => each.matches(".primary"));
    if (main) main.focus({ preventScroll: true });
    else if (hadFocus) study.panel.parentElement?.focus();
  }

  /** @param {string} text */
  const tell = (text) => words.textContent !== text && show([h("p", {}, text)]);

  /** @param {() => Promise<unknown>} deed */
  async function attempt(deed) {
    try {
      await deed();
    } catch (error) {
      const retry = button(t("review.retry"), () => attempt(next), { class: "primary" });
      show([h("p", { class: "problem" }, explain(error))], retry);
    }
  }

  /** @param {string[]} moves none to give up */
  async function answer(moves) {
    const asked = puzzle;
    if (!asked) return;
    tryout.rest();
    tell(waitText("thinking"));
    const body = { id: asked.id, moves: moves.join(" "), today: today() };
    /** @type {Outcome | null} */
    const found = await askCoach(
      session,
      "practice/answer",
      body,
      () => study.isOpen,
      (wait) => tell(waitText(wait)),
    );
    if (!found) return study.isOpen && next();
    const { outcome, story, lines, habit, due } = found;
    if (outcome === "unanswered") return pose(asked, [asked.story[0], ...story]);
    if (drill) drill.done++;
    study.mark(lines.bad, "bad");
    study.mark(lines.good, "good");
    show(
      [
        h("p", { class: "study-headline", "data-outcome": outcome }, t(`practice.${outcome}`)),
        ...paragraphs(story),
        habit && !drill && habitLink(habit),
        due && h("p", { class: "note" }, t("practice.returns", { day: dayName(due) })),
      ],
      button(t("practice.next"), () => attempt(next), {
        class: "primary",
        "data-next-puzzle": true,
      }),
    );
  }

  /** @param {Puzzle} chosen */
  function pose({ id, name, rules, played, tour, story: usual }, story = usual) {
    const begin = () => {
      tryout.begin(tour);
      study.mark(played, "bad");
    };
    const about = h(
      "p",
      { class: "note", "data-puzzle": id },
      `${said(name)} · ${rulesName(rules)}`,
    );
    show(
      [about, ...paragraphs(story)],
      button(t("practice.rewind"), begin),
      button(t("practice.give-up"), () => attempt(() => answer([])), { "data-give-up": true }),
    );
    begin();
  }

  async function next() {
    study.dialog.keep(drill);
    const found = await (drill
      ? session.request("coach/practice/drill", drill)
      : session.request("coach/practice", { today: today() }));
    if (!study.isOpen) return;
    const { unjudged, next_day: day } = found;
    // Games that were never reviewed may hold mistakes, and the player's own come first.
    if (unjudged && !found.puzzle?.own && (await judgeAGame(unjudged, !!found.puzzle)))
      return next();
    puzzle = found.puzzle;
    study.dialog.element.classList.toggle("bare", !puzzle);
    if (puzzle) return pose(puzzle);
    const later = day ? t("practice.later", { day: dayName(day) }) : t("practice.play");
    const done = t(drill ? "practice.drilled" : "practice.done");
    show(
      [
        h("p", { class: "study-headline", "data-all-done": true }, done),
        !drill && h("p", {}, later),
      ],
      button(t("close"), study.dialog.close, { class: "primary" }),
    );
  }

  /** @type {(count: number, hasOthers: boolean) => Promise<boolean>} whether one was judged */
  async function judgeAGame(count, hasOthers) {
    const judging = askCoach(session, "lessons/judge", { rules: "" }, () => study.isOpen);
    if (hasOthers) {
      judging.catch(() => {});
      return false;
    }
    tell(t("progress.judging", { count }));
    return !!(await judging)?.judged;
  }

  await attempt(next);
}
