// The figures for one set of rules or for all, with their charts.

import { button } from "../dialog.js";
import { h } from "../dom.js";
import { formatMoney, formatNumber, formatScore, formatTime, rulesName, t } from "../i18n.js";
import { chart } from "./chart.js";

/** @import { Point } from "./chart.js" */
/** @import { Screen } from "./index.js" */

/**
 * @typedef {Record<"played" | "won" | "lost" | "streak" | "longest_wins" | "longest_losses", number>
 *   & Record<"best_time" | "fewest_moves" | "best_score", number | null>} Tally
 */

/**
 * @typedef {object} Summary as store/statistics.py makes it
 * @property {string} key of the set of rules, or "" for all
 * @property {{key: string, rules: import("../types.js").Rules, played: number, won: number,
 *   lost: number}[]} sets
 * @property {Tally} unassisted
 * @property {Tally} assisted
 * @property {Tally} practice
 * @property {Tally} total
 * @property {Record<"winnable" | "unwinnable" | "undecided" | "unchecked", number>} losses
 * @property {Point[]} win_rate
 * @property {number} recent_games
 * @property {Point[]} recent_rate
 * @property {Point[]} winnings
 * @property {Point[]} balance
 */

const NONE = "–";

/** @param {number} share */
const percent = (share) => `${formatNumber(Math.round(1000 * share) / 10)}%`;

/** @param {{won: number, lost: number}} games */
const rate = ({ won, lost }) => (won + lost ? percent(won / (won + lost)) : NONE);

/**
 * @param {string} name becomes `data-table`
 * @param {[Node | string, ...string[]][]} rows
 * @param {string[]} [columns] keys of texts
 */
function table(name, rows, columns = []) {
  const heads = columns.map((key) => h("th", { scope: "col" }, t(key)));
  const lines = rows.map(([head, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, head), ...cells.map((cell) => h("td", {}, cell))),
  );
  return h(
    "table",
    { "data-table": name },
    heads.length > 0 && h("thead", {}, h("tr", {}, h("td"), ...heads)),
    h("tbody", {}, ...lines),
  );
}

/** Only games that have ended, and each of them once. @param {Summary} summary */
function totals({ total, unassisted, assisted }) {
  const { won, lost } = total;
  const figures = { played: won + lost, won, lost, rate: rate(total) };
  const tiles = Object.entries(figures).map(([name, value]) =>
    h(
      "div",
      { "data-total": name },
      h("dt", {}, t(`stats.${name}`)),
      h("dd", {}, typeof value === "number" ? formatNumber(value) : value),
    ),
  );
  const wins = t("stats.wins-by-help", { alone: unassisted.won, helped: assisted.won });
  return [h("dl", { class: "totals" }, ...tiles), assisted.won > 0 && h("p", {}, wins)];
}

/** Help ends a run of wins, but a win with help is no loss. @param {Summary} summary */
function bests({ key, sets, unassisted: own, assisted, total, practice }) {
  const scoring = sets.find((set) => set.key === key)?.rules.scoring ?? "none";
  /** @type {[string, number | null, (value: number) => string][]} */
  const figures = [
    [
      "streak",
      own.streak > 0 ? own.streak : Math.min(total.streak, 0) || null,
      (n) => t(n > 0 ? "stats.wins" : "stats.losses", { count: Math.abs(n) }),
    ],
    ["longest-wins", own.longest_wins, formatNumber],
    ["longest-losses", total.longest_losses, formatNumber],
    ["best-time", own.best_time, formatTime],
    ["fewest-moves", own.fewest_moves, formatNumber],
    ["best-score", own.best_score, (score) => formatScore(score, scoring)],
  ];
  /** @type {[string, string][]} */
  const rows = figures.flatMap(([name, value, write]) =>
    value === null ? [] : [[t(`stats.${name}`), write(value)]],
  );
  const practised = t("stats.practice-note", { played: practice.played, won: practice.won });
  return [
    table("figures", rows),
    assisted.played > 0 && h("p", { class: "note" }, t("stats.assisted-note")),
    practice.played > 0 && h("p", { class: "note", "data-practice": true }, practised),
  ];
}

/** @param {Screen} screen */
function byRules({ summary, go }) {
  /** @type {[Node, ...string[]][]} */
  const rows = summary.sets.map((set) => [
    button(rulesName(set.rules), () => go({ rules: set.key }), { class: "link" }),
    formatNumber(set.won + set.lost),
    rate(set),
  ]);
  const listed = table("sets", rows, ["stats.played", "stats.rate"]);
  return h("section", {}, h("h3", {}, t("stats.by-rules")), listed);
}

/** @param {Screen} screen */
function couldHaveWon({ summary: { losses, total }, go }) {
  const { winnable: count, undecided, unchecked } = losses;
  const wording = undecided + unchecked === 0 ? "exactly" : count ? "at-least" : "unknown";
  const parts = Object.entries(losses).flatMap(([name, games]) =>
    games ? [`${t(`stats.${name}`)} ${formatNumber(games)}`] : [],
  );
  const showThem = () => go({ tab: "history", kind: "winnable", start: 0 });
  return h(
    "section",
    { "data-could": wording },
    h("h3", {}, t("stats.could")),
    h("p", {}, t(`stats.could.${wording}`, { count, lost: total.lost })),
    parts.length > 1 && h("p", { class: "note" }, parts.join(" · ")),
    count > 0 && h("p", { class: "note" }, t("stats.could.note")),
    count > 0 && button(t("stats.could.show"), showThem, { id: "stats-winnable" }),
  );
}

/** @param {Summary} summary */
function charts({ win_rate, recent_rate, recent_games, balance, winnings }) {
  if (win_rate.length < 2) return [];
  const rates = [
    { name: t("stats.chart.overall"), points: win_rate },
    { name: t("stats.chart.recent", { count: recent_games }), points: recent_rate },
  ];
  // While every Vegas game is cumulative and the balance never reset, the two would be the same.
  const same = JSON.stringify(balance) === JSON.stringify(winnings);
  const money = Object.entries(same ? { balance } : { balance, winnings }).map(([kind, points]) => {
    const line = { name: t(`stats.chart.${kind}-line`), points };
    return points.length > 1 && chart(kind, t(`stats.chart.${kind}`), [line], formatMoney);
  });
  return [chart("rate", t("stats.rate"), rates, percent, 1), ...money];
}

/** @param {Screen} screen */
export function summaryTab(screen) {
  const { summary } = screen;
  if (!(summary.total.won + summary.total.lost))
    return [h("p", { class: "stats-empty" }, t("stats.empty"))];
  const numbers = h(
    "div",
    {},
    ...totals(summary),
    ...bests(summary),
    !summary.key && byRules(screen),
  );
  const pictures = h("div", {}, summary.total.lost > 0 && couldHaveWon(screen), ...charts(summary));
  return [h("div", { class: "stats-summary" }, numbers, pictures)];
}
