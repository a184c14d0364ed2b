// A control for each rule, made from the rules' own declarations.

import { h } from "../dom.js";
import { hasEffect, RULES, t, valueName } from "../i18n.js";
import { choices, fieldset, toggle } from "./fields.js";

/**
 * Rules that change nothing beside the others' values are left out.
 * @param {Record<string, any>} values by the rules' names
 * @param {(changes: Record<string, any>) => unknown} onChange
 * @param {(rule: import("../types.js").Declaration) => boolean} isWanted
 */
export function ruleFields(values, onChange, isWanted) {
  const shown = RULES.filter((rule) => isWanted(rule) && hasEffect(rule, values));
  const fields = shown.map((rule) => {
    const { name, label, help } = rule;
    const change = (/** @type {unknown} */ value) => onChange({ [name]: value });
    if (!rule.choices.length) return toggle(name, t(label), values[name], change, t(help));
    const usual = rule.choices.map(({ value }) => value);
    const show = (/** @type {unknown} */ value) => valueName(rule, value, "label");
    return fieldset(t(label), choices(name, usual, values[name], show, change));
  });
  return h("div", {}, ...fields);
}
