// The tab of the statistics that shows whether the player is getting better.

import { askCoach } from "../coach/asking.js";
import { habitLink } from "../coach/study.js";
import { runCommand } from "../commands.js";
import { button } from "../dialog.js";
import { fill, h } from "../dom.js";
import { formatNumber, t } from "../i18n.js";
import { chart } from "../stats/chart.js";
import { explain } from "../trouble.js";

/** @import { Child } from "../dom.js" */

/**
 * @typedef {object} Progress
 * @property {import("../stats/chart.js").Point[]} accuracy of each game that was judged
 * @property {[string, number][]} faults each kind of mistake and its count, the commonest first
 * @property {{games: number, you: number, coach: number, only_you: number}} versus
 * @property {{games: number, hints: number, undos: number}} help
 * @property {{id: string, count: number} | null} habit the one that is broken most
 * @property {number} unjudged
 */

const AVERAGED = 10;

/** @param {Progress["accuracy"]} points */
function accuracyChart(points) {
  const write = (/** @type {number} */ value) => `${Math.round(100 * value)}%`;
  const title = t("review.accuracy");
  if (points.length < 2) {
    const text = points.length ? write(points[0].value) : "–";
    return h("p", {}, t("progress.few", { accuracy: text }));
  }
  const means = points.map((point, index) => {
    const last = points.slice(Math.max(index + 1 - AVERAGED, 0), index + 1);
    return { ...point, value: last.reduce((sum, { value }) => sum + value, 0) / last.length };
  });
  const lines = [
    { name: t("progress.mean", { count: AVERAGED }), points: means },
    { name: t("progress.each"), points },
  ];
  return chart("accuracy", title, lines, write, 1);
}

/** @type {(name: string, rows: [string, string][]) => HTMLElement} */
const table = (name, rows) =>
  h(
    "table",
    { "data-table": name },
    h("caption", {}, t(`progress.${name}`)),
    ...rows.map(([label, value]) =>
      h("tr", {}, h("th", { scope: "row" }, label), h("td", {}, value)),
    ),
  );

/** @param {Progress} progress @returns {Child[]} */
function sections({ accuracy, faults, versus, help, habit }) {
  /** @param {number} count */
  const used = (count) =>
    t("progress.used", { count, each: Math.round((10 * count) / help.games) / 10 });
  /** @param {number} count */
  const ofDeals = (count) => t("progress.of", { count, games: versus.games });
  return [
    habit &&
      h("div", {}, h("p", {}, t("progress.habit", { count: habit.count })), habitLink(habit.id)),
    h("div", {}, accuracyChart(accuracy), h("p", { class: "note" }, t("progress.note"))),
    faults.length > 0 &&
      table(
        "faults",
        faults.map(([kind, count]) => [t(`progress.fault.${kind}`), formatNumber(count)]),
      ),
    versus.games > 0 &&
      table("versus", [
        [t("progress.you"), ofDeals(versus.you)],
        [t("progress.coach"), ofDeals(versus.coach)],
        [t("progress.only-you"), formatNumber(versus.only_you)],
      ]),
    table("help", [
      [t("progress.hints"), used(help.hints)],
      [t("progress.undos"), used(help.undos)],
    ]),
  ];
}

/**
 * @param {import("../types.js").Session} session
 * @param {import("../stats/index.js").Screen} screen
 */
export async function progressTab(session, { summary, close }) {
  const query = { rules: summary.key };
  const body = h("div", { class: "stats-summary progress" });
  const status = h("p", { class: "note", role: "status" });

  /** @param {Progress} progress */
  function show(progress) {
    fill(body, ...sections(progress));
    status.textContent = progress.unjudged
      ? t("progress.judging", { count: progress.unjudged })
      : "";
    body.ariaBusy = String(progress.unjudged > 0);
  }

  /** The coach goes through the games only while someone is looking. */
  async function judgeTheRest() {
    try {
      while ((await askCoach(session, "lessons/judge", query, () => body.isConnected))?.judged) {
        show(await session.read("coach/lessons", query));
      }
    } catch (error) {
      status.textContent = explain(error);
    }
  }

  /** @type {Progress} */
  const first = await session.read("coach/lessons", query);
  if (!first.help.games) return [h("p", { class: "stats-empty" }, t("progress.none"))];
  show(first);
  if (first.unjudged) setTimeout(judgeTheRest);
  const practise = () => {
    close();
    runCommand("practice");
  };
  return [body, status, button(t("progress.practise"), practise, { id: "progress-practise" })];
}
