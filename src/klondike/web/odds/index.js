// The measured odds, in the rules screen. docs/research/odds.md has their intervals.

import { h } from "../dom.js";
import { RULES, rulesName, t } from "../i18n.js";
import { slots } from "../slots.js";
import { MEASURED } from "./measured.js";

/** @import { Rules } from "../types.js" */

/**
 * The surveys of exactly these rules. Points and the clock have no bearing on the odds.
 * @param {Rules} rules
 */
function surveysOf(rules) {
  /** @type {Rules} */
  const game = {
    ...rules,
    timed: false,
    scoring: rules.scoring === "vegas" ? "vegas" : "standard",
  };
  const unusual = RULES.filter((rule) => !rule.taste && game[rule.name] !== rule.default).map(
    ({ name }) => `${name}=${game[name] === false ? 0 : game[name]}`,
  );
  return MEASURED.filter(([key]) => key === unusual.join("&"));
}

/** @param {(typeof MEASURED)[number]} survey */
function row([, player, won, dollars]) {
  const bar = h("span");
  bar.style.width = `${100 * won}%`;
  const mean = dollars !== null && `${dollars < 0 ? "−" : "+"}$${Math.abs(dollars).toFixed(2)}`;
  // Rounding must not promise that every deal is won, or none.
  const share = Math.round(100 * won) % 100 ? Math.round(100 * won) : Math.floor(1000 * won) / 10;
  return h(
    "li",
    { "data-player": player },
    h("span", {}, t(`odds.${player}`)),
    h("strong", {}, `${share}%`),
    h("div", { class: "odds-bar", "aria-hidden": "true" }, bar),
    mean && h("span", { class: "note" }, t("odds.dollars", { mean })),
  );
}

/** @param {Rules} rules */
function oddsSection(rules) {
  const surveys = surveysOf(rules);
  if (!surveys.length) return null;
  return h(
    "section",
    { class: "odds", "aria-labelledby": "odds-title" },
    h("h3", { id: "odds-title" }, t("odds.title")),
    h("p", { class: "note" }, t("odds.of", { rules: rulesName({ ...rules, timed: false }) })),
    h("ul", {}, ...surveys.map(row)),
  );
}

export function install() {
  slots.rules.push(oddsSection);
}
