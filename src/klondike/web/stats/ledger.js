// The Vegas balance, explained to the dollar.

import { h } from "../dom.js";
import { formatDate, formatMoney, t } from "../i18n.js";
import { dealName, pager } from "./lists.js";

/**
 * @typedef {object} Entry
 * @property {number} time
 * @property {"game" | "unplayed" | "reset" | "carried"} kind
 * @property {number} amount
 * @property {number} balance after it
 * @property {string | null} deal
 */

/** @param {Entry} entry */
function row({ time, kind, amount, balance, deal }) {
  const what = t(`ledger.${kind}`, { deal: dealName(deal) });
  return h(
    "tr",
    { "data-entry": kind },
    h("th", { scope: "row" }, what, h("small", { class: "note" }, formatDate(time))),
    h("td", { "data-amount": amount }, `${amount > 0 ? "+" : ""}${formatMoney(amount)}`),
    h("td", {}, formatMoney(balance)),
  );
}

/** @param {import("./index.js").Screen} screen */
export async function ledgerTab(screen) {
  /** @type {{entries: Entry[], total: number, page_size: number, balance: number}} */
  const ledger = await screen.session.read("stats/ledger", { start: screen.choice.start });
  if (!ledger.total) return [h("p", { class: "stats-empty" }, t("ledger.empty"))];
  const balance = h("b", {}, `${t("status.balance")} ${formatMoney(ledger.balance)}`);
  const heads = ["ledger.what", "ledger.amount", "status.balance"].map((key) =>
    h("th", { scope: "col" }, t(key)),
  );
  return [
    h("div", { class: "stats-controls" }, balance, pager(screen, ledger.total, ledger.page_size)),
    h(
      "table",
      { "data-table": "ledger" },
      h("thead", {}, h("tr", {}, ...heads)),
      h("tbody", {}, ...ledger.entries.map(row)),
    ),
    h("p", { class: "note" }, t("ledger.note")),
  ];
}
