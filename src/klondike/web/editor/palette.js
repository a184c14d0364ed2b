// The pack as buttons, grey where a card is used up. A narrow one shows a rank, and then its four
// cards, so that every key fits a thumb. A card can also be typed: 7 then H.

import { cardName, cardSign } from "../board/names.js";
import { keyName } from "../commands.js";
import { fill, h, setAttributes } from "../dom.js";
import { t } from "../i18n.js";

/** @param {string} card */
export const isRed = (card) => "DHR".includes(card[1]);

/** @param {string} rank */
const rankSign = (rank) => ({ T: "10", X: "★" })[rank] ?? rank;

export class Palette {
  #ranks = h("div", { class: "ranks" });
  #cards = h("div", { class: "cards" });
  element = h(
    "div",
    { class: "palette", role: "group", "aria-label": t("editor.palette") },
    this.#ranks,
    this.#cards,
  );
  /** @type {Map<string, HTMLButtonElement>} By card, and by rank. */
  #buttons = new Map();
  #pack = "";
  #rank = "";

  /**
   * @param {HTMLElement} dialog in which cards can be typed
   * @param {(card: string) => unknown} onPick
   * @param {HTMLElement} unknownKey
   */
  constructor(dialog, onPick, unknownKey) {
    this.onPick = onPick;
    this.unknownKey = unknownKey;
    dialog.addEventListener("keydown", (event) => {
      // While it is put away, the digits and D are the board's.
      if (!this.element.hidden && this.#type(keyName(event).replace("Shift+", ""))) {
        event.preventDefault();
      }
    });
  }

  /**
   * @param {Record<string, number>} left how many of each card of the pack are still to be named
   * @param {string} [rank] the one that is expected, which saves a tap
   */
  show(left, rank) {
    const cards = Object.keys(left);
    if (String(cards) !== this.#pack) this.#build(cards);
    for (const card of cards) {
      const count = left[card];
      const label = `${cardName(card)}, ${t("editor.left", { count })}`;
      setAttributes(this.#button(card), { "data-left": count, "aria-label": label });
    }
    if (rank) this.#open(rank);
  }

  /** @param {string} key */
  #button(key) {
    return /** @type {HTMLButtonElement} */ (this.#buttons.get(key));
  }

  /** @param {string[]} cards */
  #build(cards) {
    this.#pack = String(cards);
    this.#buttons.clear();
    const ranks = [...new Set(cards.map(([rank]) => rank))].map((rank) => {
      const label = rank === "X" && t("editor.jokers");
      const attributes = {
        "data-rank": rank,
        "aria-label": label,
        onclick: () => this.#open(rank),
      };
      return this.#add(rank, attributes, rankSign(rank));
    });
    const faces = cards.map((card) => {
      const look = `${isRed(card) ? "red" : ""} ${card[0] === "X" ? "joker" : ""}`;
      const attributes = { class: look, "data-pick": card, onclick: () => this.#pick(card) };
      return this.#add(card, attributes, cardSign(card));
    });
    fill(this.#ranks, ...ranks);
    fill(this.#cards, h("p", { class: "note" }, t("editor.rank-first")), ...faces, this.unknownKey);
    this.#open("");
  }

  /** @type {(key: string, attributes: Record<string, unknown>, text: string) => HTMLElement} */
  #add(key, attributes, text) {
    this.#buttons.set(key, h("button", { type: "button", ...attributes }, text));
    return this.#button(key);
  }

  /** @param {string} rank none closes it */
  #open(rank) {
    this.#rank = rank;
    this.element.classList.toggle("open", !!rank);
    for (const [key, element] of this.#buttons) {
      if (key.length === 1) element.ariaPressed = String(key === rank);
      else element.classList.toggle("offered", key[0] === rank);
    }
  }

  /** @param {string} card */
  #pick(card) {
    // The key is about to be hidden, and would take the focus with it.
    if (this.#button(card).matches(":focus")) this.#button(card[0]).focus();
    this.#open("");
    this.onPick(card);
  }

  /** @param {string} key */
  #type(key) {
    const rank = /^[01]$/.test(key) ? "T" : key;
    if (this.#rank && this.#buttons.has(this.#rank + key)) this.#pick(this.#rank + key);
    else if (rank.length === 1 && this.#buttons.has(rank)) this.#open(rank);
    else return false;
    return true;
  }
}
