// The panel of a won game: its figures, how they compare, and the result to share.

import { button, iconButton } from "../dialog.js";
import { h } from "../dom.js";
import {
  formatMoney,
  formatNumber,
  formatScore,
  formatTime,
  labelName,
  rulesName,
  t,
} from "../i18n.js";
import { slots } from "../slots.js";
import { newGame } from "./games.js";
import { dealLink, offerText } from "./share.js";

/** @import { Session, State } from "../types.js" */
/** @import { Child } from "../dom.js" */
/** @typedef {"seconds" | "moves" | "score"} Figure */

/**
 * @typedef {object} Records as session/records.py makes them
 * @property {Figure[]} beaten
 * @property {number} streak
 * @property {number} hints
 * @property {number} undos
 */

/** @type {(label: string, value: string, remark?: Child) => HTMLElement} */
const cell = (label, value, remark) => h("div", {}, h("dt", {}, label), h("dd", {}, value, remark));

/**
 * @param {State} state
 * @param {Records} [records]
 */
function figures({ seconds, moves, score, rules, cumulative, balance }, records) {
  /** @type {(name: Figure, value: string) => Child} */
  const figure = (name, value) => {
    const isBest = records?.beaten.includes(name);
    const remark = isBest && h("small", { "data-record": name }, t("win.record"));
    return cell(t(`status.${name}`), value, remark);
  };
  return h(
    "dl",
    {},
    figure("seconds", formatTime(seconds)),
    figure("moves", formatNumber(moves)),
    rules.scoring !== "none" && figure("score", formatScore(score, rules.scoring)),
    cumulative && cell(t("status.balance"), formatMoney(balance)),
  );
}

/** @param {State} state */
function timedSum({ rules: { timed, scoring }, score_parts }) {
  if (!timed || scoring === "none") return null;
  const { points, penalty, bonus } = score_parts;
  const [play, time] = [points - penalty, bonus].map((part) => formatScore(part, scoring));
  return t("win.timed", { play, time });
}

/**
 * @param {State} state
 * @param {Records} [records]
 */
function standing({ mode, assisted }, records) {
  if (mode !== "counted") return t(`status.${mode}-why`);
  if (assisted) return t("status.assisted-why");
  if (!records) return null;
  const { streak, hints } = records;
  const parts = [streak > 1 && t("win.streak", { streak }), hints && t("win.hints", { hints })];
  return parts.filter(Boolean).join(" ");
}

/**
 * Only figures, and a link that holds the deal's number. A game without a number gets no link,
 * since that would spell out its cards.
 * @param {State} state
 * @param {Records} records
 */
function resultText(state, { hints, undos }) {
  const { deal, label, rules, mode, assisted } = state;
  const name = deal === null ? t("stats.own-deal") : t("stats.deal", { deal });
  const help = [
    mode === "practice" ? t("status.practice") : assisted && t("status.assisted"),
    t("stats.hints", { count: hints }),
    t("stats.undos", { count: undos }),
  ];
  const result = [
    t("win.in", { time: formatTime(state.seconds) }),
    t("stats.moves", { count: state.moves }),
    rules.scoring !== "none" && `${t("status.score")} ${formatScore(state.score, rules.scoring)}`,
  ];
  const lines = [
    [t("title"), label?.includes(":") ? labelName(label) : name],
    [rulesName(rules)],
    result,
    help,
    ...(deal === null ? [] : [[dealLink(state)]]),
  ];
  return lines.map((parts) => parts.filter(Boolean).join(" · ")).join("\n");
}

/**
 * @param {Session} session
 * @param {Records | undefined} records
 * @param {() => void} close
 * @returns {Child[]}
 */
export function winContent(session, records, close) {
  const { state } = session;
  /** @type {(text: string | null, name: string) => Child} */
  const note = (text, name) => text && h("p", { class: "note", [`data-${name}`]: true }, text);
  const share = () =>
    records &&
    offerText({
      title: t("win.share"),
      label: t("win.share-label"),
      text: resultText(state, records),
    });
  const again = () => session.state.uid === state.uid && newGame(session);
  return [
    h("h2", {}, t("win.title")),
    iconButton("close", t("close"), close),
    figures(state, records),
    note(timedSum(state), "timed"),
    note(standing(state, records), "standing"),
    h(
      "div",
      { class: "win-offers" },
      button(t("win.share"), share, { id: "win-share", disabled: !records }),
      ...slots.win.map((offer) => offer(state)),
    ),
    h(
      "div",
      { class: "win-next" },
      ...slots.invitation.map((line) => line(state)),
      button(t("win.again"), again, { id: "win-again", class: "primary" }),
    ),
  ];
}
