// The options: first what Windows had and the look, and the rest folded away. Rules apply to the
// next deal, and everything else at once.

import { addCommand } from "../commands.js";
import { BACKS, cardBack } from "../deck/index.js";
import { button, confirm, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { formatMoney, RULES, t } from "../i18n.js";
import { slots } from "../slots.js";
import { choices, fieldset, toggle } from "./fields.js";
import { newGame } from "./games.js";
import { ruleFields } from "./rule-fields.js";

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../types.js" */

const FELTS = ["green", "blue", "wine", "slate", "sand"];

/** @param {Session} session */
function balanceLine(session) {
  const balance = formatMoney(session.state.balance);
  async function reset() {
    const text = t("balance.text", { balance });
    if (await confirm(t("balance.title"), text, t("balance.reset")))
      session.send("game/reset-balance");
  }
  const resetter = button(t("balance.reset"), reset, { id: "reset-balance" });
  return h("div", { class: "beside" }, t("options.balance", { balance }), resetter);
}

/**
 * @param {Session} session
 * @returns {Record<string, Child[]>} the fields of each part of the screen
 */
function parts(session) {
  const { settings, balance } = session.state;
  /** @param {string} name */
  const change = (name) => (/** @type {any} */ value) => session.changeSettings({ [name]: value });
  /** @type {(name: string, note?: string, text?: string) => Child} */
  const onOff = (name, note, text = `options.${name}`) =>
    toggle(name, t(text), !!settings[name], change(name), note && t(note));
  /** @type {(name: string, values: readonly string[], picture?: (value: string) => Child) => Child} */
  const oneOf = (name, values, picture) => {
    const show = (/** @type {string} */ value) =>
      picture
        ? [picture(value), h("span", { class: "unseen" }, t(`${name}.${value}`))]
        : t(`${name}.${value}`);
    return fieldset(
      t(`options.${name}`),
      choices(name, values, String(settings[name]), show, change(name)),
    );
  };
  /** @param {string} group */
  const rules = (group) =>
    ruleFields(settings, session.changeSettings, (rule) => rule.group === group);
  return {
    windows: [
      rules("windows"),
      balance !== 0 && balanceLine(session),
      onOff("clock"),
      onOff("muted"),
      onOff("stock_at_top"),
    ],
    look: [
      oneOf("back", BACKS, (back) => h("span", { class: "sample" }, cardBack(back))),
      oneOf("felt", FELTS, (felt) => h("span", { class: "swatch", "data-felt": felt })),
      oneOf("speed", ["slow", "normal", "fast"]),
      oneOf("language", ["auto", "en", "ko"]),
    ],
    "more-look": [
      oneOf("theme", ["auto", "light", "dark"]),
      onOff("last_move"),
      onOff("left_handed"),
      onOff("large_index", "options.large_index-note"),
      onOff("four_colour", "options.four_colour-note"),
    ],
    help: [
      onOff("autoplay", "options.autoplay-note"),
      oneOf("click_prefers", ["home", "column"]),
      ...slots.switches.map(({ name, text, note }) => onOff(name, note, text)),
    ],
    "more-rules": [rules("more")],
  };
}

/**
 * @param {Session} session
 * @param {string[]} [unfolded] the parts that are open
 */
function openOptions(session, unfolded = []) {
  const open = new Set(unfolded);
  const dialog = openDialog("options", () => {
    for (const stop of stops) stop();
  });

  /** @type {(name: string, fields: Child[]) => HTMLElement} */
  function fold(name, fields) {
    const ontoggle = () => {
      if (details.open) open.add(name);
      else open.delete(name);
      dialog.keep([...open]);
    };
    const summary = h("summary", { id: `options-${name}` }, t(`options.${name}`));
    const details = h("details", { open: open.has(name), ontoggle }, summary, ...fields);
    return details;
  }

  function dealNow() {
    dialog.close();
    newGame(session);
  }

  function render() {
    const { windows, look, ...folded } = parts(session);
    const { rules, settings } = session.state;
    const differs = RULES.some(({ name }) => settings[name] !== rules[name]);
    const folds = Object.entries(folded).map(([name, fields]) => fold(name, fields));
    const next = [
      h("span", { class: "note" }, t("options.next-note")),
      button(t("options.deal-now"), dealNow, { id: "options-deal", class: "primary" }),
    ];
    const columns = [h("div", {}, ...windows), h("div", {}, ...look, ...folds)];
    dialog.show(t("command.options"), columns, differs ? next : []);
  }

  const stops = [
    session.on("settings", render),
    session.on("position", render),
    // An option that could not be saved goes back to what it was.
    session.on("failure", (_error, action) => action === "settings" && render()),
  ];
  dialog.keep(unfolded);
  render();
}

/** @param {Session} session */
export function installOptions(session) {
  addCommand({
    id: "options",
    text: "command.options",
    icon: "options",
    keys: ["O"],
    order: 520,
    place: "wide",
    run: () => openOptions(session),
    reopen: (unfolded) => openOptions(session, unfolded),
  });
}
