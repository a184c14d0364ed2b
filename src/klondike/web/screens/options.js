// The options. Rules apply to the next deal; everything else applies at once.

import { addCommand } from "../commands.js";
import { BACKS, cardBack } from "../deck/index.js";
import { button, confirm, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { drawName, formatMoney, t } from "../i18n.js";
import * as shared from "../session.js";
import { on, onFailure, send, state } from "../session.js";
import { slots } from "../slots.js";
import { choiceField, switchField } from "./fields.js";
import { newGame } from "./games.js";

/** @import { Child } from "../dom.js" */

export const VARIANTS = ["classic", "double", "double-wrap", "half", "joker", "joker-color"];
const FELTS = ["green", "blue", "wine", "slate", "sand"];

/** @type {ReturnType<typeof openDialog> | null} */
let dialog = null;

/**
 * A choice among values whose texts are `<name>.<value>`.
 * @type {(name: string, values: string[], picture?: (value: string) => Child) => HTMLElement}
 */
const named = (name, values, picture) =>
  choiceField(
    name,
    t(`options.${name}`),
    values.map((value) => [value, picture?.(value), t(`${name}.${value}`)]),
  );

/**
 * A choice among the usual numbers, and any other that a flag has set.
 * @type {(name: string, usual: (number | null)[], label: (value: number | null) => string) => HTMLElement}
 */
function numbered(name, usual, label) {
  const values = new Set([...usual, /** @type {number | null} */ (state.settings[name])]);
  return choiceField(
    name,
    t(`options.${name}`),
    [...values].map((value) => [value, label(value)]),
  );
}

/** @param {number | null} count */
const passesName = (count) =>
  count ? String(count) : t(count === 0 ? "passes.unlimited" : "passes.usual");

/** @type {(name: string, more?: Parameters<typeof switchField>[2]) => HTMLElement} */
const toggle = (name, more) => switchField(name, t(`options.${name}`), more);

/** @type {(field: HTMLElement, note: string) => HTMLElement} */
function explained(field, note) {
  field.append(h("p", { class: "note" }, t(note)));
  return field;
}

async function resetBalance() {
  const text = t("balance.text", { balance: formatMoney(state.balance) });
  if (await confirm(t("balance.title"), text, t("balance.reset"))) await send("game/reset-balance");
}

function rulesSection() {
  const { scoring } = state.settings;
  return [
    h("p", { class: "note" }, t("options.next-note")),
    named("variant", VARIANTS),
    numbered("draw", [1, 3], (count) => drawName(count ?? 0)),
    named("scoring", ["standard", "vegas", "none"]),
    toggle("timed", { note: t("options.timed-note") }),
    h(
      "div",
      { class: "beside" },
      toggle("cumulative", {
        disabled: scoring !== "vegas",
        note: t("options.balance", { balance: formatMoney(state.balance) }),
      }),
      button(t("balance.reset"), resetBalance, { id: "reset-balance", disabled: !state.balance }),
    ),
    numbered("passes", [null, 1, 2, 3, 5, 0], passesName),
    named("spaces", ["king", "any"]),
    named("undo", ["unlimited", "one", "off"]),
    toggle("turn_by_hand"),
    ...slots.ruleOptions.map((field) => field()),
  ];
}

function playSection() {
  return [
    toggle("autoplay", { note: t("options.autoplay-note") }),
    explained(named("click_prefers", ["home", "column"]), "options.click_prefers-note"),
    ...slots.playOptions.map((field) => field()),
    ...slots.switches.map(({ name, text, note }) => switchField(name, t(text), { note: t(note) })),
    toggle("left_handed"),
    toggle("muted"),
  ];
}

function lookSection() {
  return [
    named("language", ["auto", "en", "ko"]),
    named("theme", ["auto", "light", "dark"]),
    named("felt", FELTS, (felt) => h("span", { class: "swatch", "data-felt": felt })),
    named("back", [...BACKS], (back) =>
      h("span", { class: "sample", "data-back": back }, cardBack()),
    ),
    toggle("four_colour", { note: t("options.four_colour-note") }),
    toggle("large_index", { note: t("options.large_index-note") }),
  ];
}

/** @type {(title: string, fields: Child[]) => HTMLElement} */
const section = (title, fields) => h("section", {}, h("h3", {}, t(title)), ...fields);

function render() {
  if (!dialog) return;
  const { close } = dialog;
  const differs = Object.entries(state.rules).some(([name, rule]) => state.settings[name] !== rule);
  const dealNow = () => {
    close();
    newGame(shared);
  };
  dialog.show(
    t("command.options"),
    [
      section("options.next", rulesSection()),
      h("div", {}, section("options.play", playSection()), section("options.look", lookSection())),
    ],
    [
      button(t("done"), close, { id: "options-done", class: differs ? "" : "primary" }),
      differs && button(t("options.deal-now"), dealNow, { id: "options-deal", class: "primary" }),
    ],
  );
}

export function installOptions() {
  on("settings", render);
  on(
    "state",
    (now, before) => (now.balance !== before.balance || now.uid !== before.uid) && render(),
  );
  // An option that could not be saved goes back to what it was.
  onFailure((_error, action) => action === "settings" && render());
  addCommand({
    id: "options",
    text: "command.options",
    icon: "options",
    keys: ["O"],
    order: 520,
    place: "wide",
    anytime: true,
    run: () => {
      dialog = openDialog("options", () => {
        dialog = null;
      });
      render();
    },
  });
}
