// The panel of a won game: its figures, how they compare, and the result to share.

import { labelName } from "../coach/words.js";
import { runCommand } from "../commands.js";
import { button, iconButton } from "../dialog.js";
import { h } from "../dom.js";
import { formatMoney, formatNumber, formatScore, formatTime, rulesName, t } from "../i18n.js";
import { state } from "../session.js";
import { slots } from "../slots.js";
import { dealLink, offerText } from "./share.js";

/** @import { Child } from "../dom.js" */
/** @typedef {"seconds" | "moves" | "score"} Figure */

/**
 * @typedef {object} Records as session/records.py makes them
 * @property {Record<Figure, number | null>} bests of the other unassisted games
 * @property {Figure[]} beaten
 * @property {number} wins
 * @property {number} streak
 * @property {number} hints
 * @property {number} undos
 */

/**
 * @typedef {object} Findings what has been learned about the win so far
 * @property {Records} [records]
 * @property {{own: number, length: number, proved: boolean} | "looking" | "not-found"} [shortest]
 *   `own` is this win's length
 */

/** @type {Record<Figure, (value: number) => string>} */
const WRITE = {
  seconds: formatTime,
  moves: formatNumber,
  score: (value) => formatScore(value, state.rules.scoring),
};

/** @type {(label: string, value: string, kind?: string, remark?: Child) => HTMLElement} */
const row = (label, value, kind, remark) =>
  h("div", { class: kind }, h("dt", {}, label), h("dd", {}, remark, value));

/**
 * @param {Figure} name
 * @param {Records} [records]
 */
function figure(name, records) {
  const best = records?.bests[name] ?? null;
  const beaten = records?.beaten.includes(name);
  const text = beaten
    ? t("win.record")
    : best !== null && t("win.best", { best: WRITE[name](best) });
  const remark = text && h("small", { "data-record": beaten && name }, text);
  return row(
    t(`status.${name}`),
    WRITE[name](state[name]),
    name === "score" ? "total" : "",
    remark,
  );
}

/** @param {Records} [records] */
function scoreRows(records) {
  const { rules, score_parts: parts } = state;
  if (rules.scoring === "none") return [];
  const timedParts = [
    row(t(`win.points-${rules.scoring}`), WRITE.score(parts.points), "parts"),
    rules.scoring === "standard" && row(t("win.penalty"), WRITE.score(0 - parts.penalty)),
    row(t("win.bonus"), `+${WRITE.score(parts.bonus)}`),
  ];
  return [...(rules.timed ? timedParts : []), figure("score", records)];
}

/** @param {Records} [records] */
function standing(records) {
  if (state.mode !== "counted") return t(`status.${state.mode}-why`);
  if (state.assisted) return t("status.assisted-why");
  if (!records) return null;
  const { wins, streak } = records;
  if (wins === 1) return t("win.first");
  return t(streak > 1 ? "win.count-and-streak" : "win.count", { wins, streak });
}

/** @param {Findings} findings */
function shortestText({ shortest }) {
  if (!shortest) return null;
  if (typeof shortest === "string") return t(`win.${shortest}`);
  const { own, length: best, proved } = shortest;
  if (own <= best) return t(proved ? "win.perfect" : "win.unbeaten", { own });
  return t(proved ? "win.shortest" : "win.shortest-known", { own, best });
}

/**
 * Only figures, and a link that holds the deal's number. A game without a number gets no link,
 * since that would spell out its cards.
 * @param {Records} records
 */
function resultText({ hints, undos }) {
  const { deal, label, rules, mode, assisted } = state;
  const name = deal === null ? t("stats.own-deal") : t("stats.deal", { deal });
  const help = [
    mode === "practice" ? t("status.practice") : assisted && t("status.assisted"),
    t("stats.hints", { count: hints }),
    t("stats.undos", { count: undos }),
  ];
  const figures = [
    t("win.in", { time: formatTime(state.seconds) }),
    t("stats.moves", { count: state.moves }),
    rules.scoring !== "none" && `${t("status.score")} ${WRITE.score(state.score)}`,
  ];
  const lines = [
    [t("title"), label?.startsWith("daily:") ? labelName(label) : name],
    [rulesName(rules)],
    figures,
    help,
    ...(deal === null ? [] : [[dealLink()]]),
  ];
  return lines.map((parts) => parts.filter(Boolean).join(" · ")).join("\n");
}

/** @param {Records} records */
function shareResult(records) {
  const note = t(state.deal === null ? "win.share-no-link" : "win.share-note");
  offerText({
    title: t("win.share"),
    note,
    label: t("win.share-label"),
    text: resultText(records),
  });
}

/**
 * @param {Findings} findings
 * @param {() => void} close
 * @returns {Child[]}
 */
export function winContent(findings, close) {
  const { records } = findings;
  /** @type {(text: string | null, name: string) => Child} */
  const note = (text, name) => text && h("p", { class: "note", [`data-${name}`]: true }, text);
  const share = () => records && shareResult(records);
  return [
    h("h2", { id: "win-title" }, t("win.title")),
    iconButton("close", t("close"), close),
    h(
      "dl",
      {},
      figure("seconds", records),
      figure("moves", records),
      ...scoreRows(records),
      state.cumulative && row(t("status.balance"), formatMoney(state.balance)),
    ),
    note(standing(records), "standing"),
    note(shortestText(findings), "shortest"),
    h(
      "div",
      { class: "win-offers" },
      button(t("win.share"), share, { id: "win-share", disabled: !records }),
      ...slots.win.map((line) => line(state)),
    ),
    ...slots.invitation.map((line) => line(state)),
    button(t("win.again"), () => runCommand("new"), { id: "win-again", class: "primary" }),
  ];
}
