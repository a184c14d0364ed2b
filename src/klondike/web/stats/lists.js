// What the history and the ledger share.

import { button } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

/** @param {string | null} deal */
export const dealName = (deal) => (deal === null ? t("stats.own-deal") : t("stats.deal", { deal }));

/**
 * @param {import("./index.js").Screen} screen
 * @param {number} total
 * @param {number} size of a page
 */
export function pager({ choice: { start }, go }, total, size) {
  if (total <= size) return null;
  const lastStart = Math.floor((total - 1) / size) * size;
  /** @type {(name: string, sign: string, wanted: number) => HTMLElement} */
  const turn = (name, sign, wanted) => {
    const [to, label] = [Math.min(Math.max(wanted, 0), lastStart), t(`stats.page.${name}`)];
    const attributes = { id: `stats-${name}`, "aria-label": label, title: label };
    return button(sign, () => go({ start: to }), { ...attributes, disabled: to === start });
  };
  const place = t("stats.page", { from: start + 1, to: Math.min(start + size, total), total });
  return h(
    "div",
    { class: "pager" },
    turn("newest", "«", 0),
    turn("newer", "‹", start - size),
    h("span", { role: "status" }, place),
    turn("older", "›", start + size),
    turn("oldest", "»", lastStart),
  );
}
