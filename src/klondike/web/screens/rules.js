// The illustrated rules, for any variant and scoring.

import { cardName } from "../board/names.js";
import { addCommand } from "../commands.js";
import { cardBack, cardFace } from "../deck/index.js";
import { openDialog } from "../dialog.js";
import { h, isTouchScreen } from "../dom.js";
import { RULES, t, valueName } from "../i18n.js";
import { slots } from "../slots.js";
import { choices } from "./fields.js";

/** @import { Child } from "../dom.js" */
/** @import { Rules, Session } from "../types.js" */

/** @type {Record<string, string>} */
const VARIANT_PICTURES = {
  classic: "AC AD AH AS",
  double: "AH AH AS AS",
  "double-wrap": "QD KD AD 2D",
  half: "AH KH AS KS",
  joker: "9S XB 7C",
  "joker-color": "9S XR 7C",
};
const VARIANTS = RULES.filter(({ name }) => name === "variant").flatMap(({ choices }) =>
  choices.map(({ value }) => String(value)),
);
const HOUSE_RULES = RULES.filter(({ name, group }) => group === "more" && name !== "variant");
const SCORE_ROWS = {
  standard: ["home", "waste", "turn", "back", "recycle-one", "recycle-three", "clock", "bonus"],
  vegas: ["stake", "home", "back", "passes", "bonus"],
};

/**
 * @param {string} cards with `?` for a face-down one
 * @param {"across" | "down"} direction
 */
function picture(cards, direction) {
  const names = cards.split(" ");
  const label = names
    .filter((card) => card !== "?")
    .map(cardName)
    .join(", ");
  return h(
    "div",
    { class: `picture ${direction}`, role: "img", "aria-label": label },
    ...names.map((card) => h("span", {}, card === "?" ? cardBack() : cardFace(card))),
  );
}

/** @type {(name: string, illustration: Child) => HTMLElement} */
const basic = (name, illustration) =>
  h(
    "div",
    { class: "illustrated" },
    illustration,
    h("div", {}, h("h4", {}, t(`rules.${name}`)), h("p", {}, t(`rules.${name}-text`))),
  );

/**
 * The basics tell the usual rules, so this names those that the game on the table changes.
 * @param {Rules} rules
 */
function differences(rules) {
  const changed = HOUSE_RULES.filter((rule) => !rule.taste && rules[rule.name] !== rule.default);
  const names = changed.map((rule) => valueName(rule, rules[rule.name], "tag")).join(" · ");
  return names ? h("p", { class: "note" }, t("rules.differences", { names })) : null;
}

/** @param {keyof typeof SCORE_ROWS} scoring */
function scoreTable(scoring) {
  const rows = SCORE_ROWS[scoring].map((event) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, t(`event.${event}`)),
      h("td", {}, t(event === "bonus" ? "points.bonus" : `points.${scoring}-${event}`)),
    ),
  );
  return h(
    "div",
    {},
    h("table", {}, h("caption", {}, t(`scoring.${scoring}`)), h("tbody", {}, ...rows)),
    h("p", { class: "note" }, t(`rules.${scoring}`)),
  );
}

/** @param {Rules} rules */
function openRules(rules) {
  const dialog = openDialog("rules");
  /** @param {string} variant */
  function render(variant) {
    const cards = VARIANT_PICTURES[variant] ?? VARIANT_PICTURES.classic;
    const jokers = cards.includes("X");
    dialog.show(t("command.rules"), [
      h("p", { class: "lead" }, t("rules.goal")),
      differences(rules),
      h(
        "div",
        { class: "basics" },
        basic("foundations", picture("AH 2H 3H", "across")),
        basic("columns", picture("9S 8H 7C", "down")),
        basic("stock", picture("? 4D JC 6S", "across")),
        basic(isTouchScreen() ? "touch" : "controls", picture("KS QD", "down")),
      ),
      h("h3", {}, t("options.variant")),
      choices("rules", VARIANTS, variant, (name) => t(`variant.${name}`), render),
      h(
        "div",
        { class: "illustrated" },
        picture(cards, jokers ? "down" : "across"),
        h("div", {}, h("p", {}, t(`rules.${variant}`)), jokers && h("p", {}, t("rules.jokers"))),
      ),
      ...slots.rules.map((extra) => extra({ ...rules, variant })),
      h("h3", {}, t("options.scoring")),
      h("div", { class: "score-tables" }, scoreTable("standard"), scoreTable("vegas")),
      h("p", { class: "note" }, t("rules.none")),
      h("p", { class: "note" }, t("rules.no-move")),
      h("p", { class: "note" }, t("rules.name")),
    ]);
  }
  render(rules.variant);
}

/** @param {Session} session */
export function installRules(session) {
  addCommand({
    id: "rules",
    text: "command.rules",
    icon: "rules",
    keys: ["F1"],
    order: 530,
    place: "wide",
    run: () => openRules(session.state.rules),
  });
}
