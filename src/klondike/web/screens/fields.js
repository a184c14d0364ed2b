// Controls for choosing.

import { h } from "../dom.js";
import { changeSettings, state } from "../session.js";

/** @import { Child } from "../dom.js" */

/**
 * A checkbox.
 * @param {string} name
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 * @param {Child} [note]
 */
export function toggle(name, label, checked, onChange, note) {
  const onchange = () => onChange(input.checked);
  const input = h("input", { type: "checkbox", id: `option-${name}`, name, checked, onchange });
  const words = h("span", {}, label, note && h("small", {}, note));
  return h("label", { class: "switch" }, input, words);
}

/**
 * A row of radio buttons. A chosen value that is not among the usual ones, as a flag may have set
 * it, is shown too.
 * @template Value
 * @param {string} name
 * @param {readonly Value[]} usual
 * @param {Value} chosen
 * @param {(value: Value) => Child | Child[]} show
 * @param {(value: Value) => unknown} onChange
 */
export function choices(name, usual, chosen, show, onChange) {
  const options = [...new Set([...usual, chosen])].map((value) => {
    const input = h("input", {
      type: "radio",
      id: `option-${name}-${value}`,
      name,
      value: String(value),
      checked: value === chosen,
      onchange: () => onChange(value),
    });
    return h("label", { class: "choice" }, input, h("span", {}, ...[show(value)].flat()));
  });
  return h("div", { class: "choices" }, ...options);
}

/** @typedef {string | number | boolean | null} Value */

/**
 * A checkbox.
 * @param {string} name of the setting
 * @param {string} label
 * @param {{note?: string, disabled?: boolean}} [more]
 */
export function switchField(name, label, { note, disabled } = {}) {
  const input = h("input", {
    type: "checkbox",
    id: `option-${name}`,
    name,
    disabled,
    checked: !!state.settings[name],
    onchange: () => changeSettings({ [name]: input.checked }),
  });
  const words = h("span", {}, label, note && h("small", {}, note));
  return h("label", { class: "switch" }, input, words);
}

/**
 * A row of radio buttons.
 * @param {string} name of the setting
 * @param {string} legend
 * @param {[Value, ...Child[]][]} choices each value, and what shows it
 */
export function choiceField(name, legend, choices) {
  const options = choices.map(([value, ...content]) => {
    const input = h("input", {
      type: "radio",
      id: `option-${name}-${value}`,
      name,
      value: String(value),
      checked: state.settings[name] === value,
      onchange: () => changeSettings({ [name]: value }),
    });
    return h("label", { class: "choice" }, input, h("span", {}, ...content));
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "choices" }, ...options));
}
