// A pile's own element: what shows where no card lies, and the words on the stock and foundations.

import { suitMark } from "../deck/index.js";
import { fill, h, setAttributes } from "../dom.js";
import { formatNumber, t } from "../i18n.js";
import { icon } from "../icons.js";
import { foundationNotes, pileSummary } from "./names.js";

/** @import { View } from "../types.js" */

/** @param {View} view */
export function passesText({ passes_left: left, piles }) {
  if (left === null) return t("stock.unlimited");
  if (left > 0) return t("stock.passes-left", { count: left });
  return t(piles.stock.down ? "stock.last-pass" : "stock.spent");
}

export class Place {
  #badge = h("span", { class: "pile-badge", "aria-hidden": "true" });
  #caption = h("span", { class: "stock-passes", "aria-hidden": "true" });

  /**
   * @param {string} name
   * @param {View} view
   * @param {boolean} isGame
   */
  constructor(name, view, isGame) {
    const { suit } = view.piles[name];
    this.name = name;
    this.spot = h("div", { class: "spot" }, suit && suitMark(suit));
    this.element = h(
      "div",
      { class: "pile", "data-place": name, "data-pile": isGame && name, role: "group" },
      this.spot,
      (name === "stock" || !!suit) && this.#badge,
      name === "stock" && this.#caption,
    );
  }

  /**
   * @param {View} view
   * @param {import("./layout.js").Point} at
   */
  update(view, { x, y }) {
    const pile = view.piles[this.name];
    Object.assign(this.element.style, { left: `${x}px`, top: `${y}px` });
    if (this.name === "stock") this.#caption.style.setProperty("--x", `${x}px`);
    this.element.setAttribute("aria-label", pileSummary(this.name, view));
    if (pile.suit) this.#write(foundationNotes(pile, "short").join("\n"));
    if (this.name === "stock") this.#updateStock(view);
  }

  /** @param {string} text */
  #write(text) {
    this.#badge.textContent = text;
    this.#badge.hidden = !text;
  }

  /** @param {View} view */
  #updateStock(view) {
    const { down } = view.piles.stock;
    const waste = view.piles.w.up.length;
    const spent = !down && (view.passes_left === 0 || !waste);
    setAttributes(this.element, {
      "data-count": down,
      "data-passes-left": view.passes_left,
      "data-spent": spent,
    });
    fill(this.spot, !down && icon(spent ? "blocked" : "recycle"));
    this.#write(down ? formatNumber(down) : "");
    const isLimited = view.passes_left !== null && down + waste > 0;
    this.#caption.textContent = isLimited ? passesText(view) : "";
  }
}
