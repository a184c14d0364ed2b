// Controls for choosing.

import { h } from "../dom.js";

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

/** @type {(legend: string, field: Child) => HTMLElement} */
export const fieldset = (legend, field) => h("fieldset", {}, h("legend", {}, legend), field);
