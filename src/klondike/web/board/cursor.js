// The keyboard's cursor. It moves over the piles, and the element under it holds the focus.

import { setAttributes } from "../dom.js";
import { t } from "../i18n.js";
import { announce } from "../messages.js";
import { isColumn } from "./layout.js";
import { cardName, pileName, pileSummary } from "./names.js";
import { passesText } from "./places.js";

/** @import { Piece } from "./piece.js" */

export class Cursor {
  pile = "stock";
  /** How many cards lie on the one under the cursor. */
  depth = 0;
  /** @type {Piece | null} */
  held = null;
  hasFocus = false;

  /** @param {import("./hand.js").Hand} hand */
  constructor(hand) {
    this.hand = hand;
    this.board = hand.board;
  }

  /** The cards of a pile that the cursor can rest on, from the top. @param {string} pile */
  reachable(pile) {
    if (pile === "stock") return [];
    const { down, up } = this.board.view.piles[pile];
    // Where cards are picked, as in an editor, the face-down ones can be picked too.
    const inColumn = Math.max(up.length + (this.hand.referee.pick ? down : 0), 1);
    return this.board.pieces[pile].slice(isColumn(pile) ? -inColumn : -1).reverse();
  }

  /** Make a button of all that the cursor can reach, and put the focus on the one it is at. */
  refresh() {
    const { places, element: table } = this.board;
    if (!places.stock) return;
    if (!places[this.pile]) this.moveTo("stock");
    this.depth = Math.max(Math.min(this.depth, this.reachable(this.pile).length - 1), 0);
    const lifted = this.held ? this.hand.runFrom(this.held) : [];
    const stale = new Set(table.querySelectorAll(".pile [tabindex]"));
    for (const [pile, { spot }] of Object.entries(places)) {
      const cards = this.reachable(pile);
      for (const [depth, piece] of (cards.length ? cards : [undefined]).entries()) {
        const element = piece?.element ?? spot;
        const current = pile === this.pile && depth === this.depth;
        stale.delete(element);
        setAttributes(element, {
          role: "button",
          tabindex: current ? 0 : -1,
          "aria-label": this.#labelOf(pile, piece),
          "aria-hidden": null,
          "aria-pressed": !!piece && lifted.includes(piece) && "true",
        });
        if (current && this.hasFocus && element !== document.activeElement)
          element.focus({ preventScroll: true });
      }
    }
    for (const element of stale) {
      setAttributes(element, { tabindex: null, "aria-pressed": null });
      if (element.matches(".spot")) setAttributes(element, { role: null, "aria-label": null });
    }
  }

  /** @type {(pile: string, piece?: Piece) => string} */
  #labelOf(pile, piece) {
    const { view } = this.board;
    if (pile === "stock") return `${pileSummary(pile, view)}, ${passesText(view)}`;
    if (!piece?.card || view.piles[pile].suit) return pileSummary(pile, view);
    return `${cardName(piece.card)}, ${pileName(pile, view)}`;
  }

  /** @param {string} pile */
  moveTo(pile, depth = 0) {
    if (this.board.places[pile]) [this.pile, this.depth] = [pile, depth];
  }

  /**
   * @param {EventTarget | null} target
   * @returns {boolean} whether it is on this board
   */
  moveToElement(target) {
    const element = target instanceof Element ? target.closest("[tabindex]") : null;
    const pile = element?.closest("[data-place]")?.getAttribute("data-place");
    if (!pile || !this.board.element.contains(element)) return false;
    const depth = this.reachable(pile).findIndex((piece) => piece.element === element);
    this.moveTo(pile, Math.max(depth, 0));
    return true;
  }

  /** @param {number} step to the next pile on the screen, row by row */
  moveAcross(step) {
    const spots = Object.entries(this.board.layout.places);
    spots.sort(([, one], [, other]) => one.y - other.y || one.x - other.x);
    const at = spots.findIndex(([name]) => name === this.pile);
    this.moveTo(spots[(at + step + spots.length) % spots.length][0]);
  }

  /** @param {number} step along a column's face-up cards, and off its end to the nearest pile */
  moveUpOrDown(step) {
    const depth = this.depth - step;
    if (!this.held && depth >= 0 && depth < this.reachable(this.pile).length) {
      this.depth = depth;
      return;
    }
    const { places } = this.board.layout;
    const here = places[this.pile];
    const far = (/** @type {typeof here} */ { x, y }) => Math.hypot(x - here.x, y - here.y);
    const beyond = Object.entries(places).filter(([, { y }]) => (y - here.y) * step > 0);
    const [nearest] = beyond.sort(([, one], [, other]) => far(one) - far(other));
    if (nearest) this.moveTo(nearest[0]);
  }

  letGo() {
    if (this.held) announce(t("say.put-back"));
    this.held = null;
  }

  /** @param {string[]} targets */
  async putDown(targets) {
    const { hand, held: piece } = this;
    if (!piece?.card || targets.includes(piece.pile)) return this.letGo();
    // Holding a column's top card also stands for whichever run of that column fits.
    const candidates = hand.runFrom(piece).length === 1 ? this.reachable(piece.pile) : [piece];
    const fitting = candidates.find((each) => hand.moveOnto(each, targets));
    if (!fitting) return announce(t("say.not-there", { card: cardName(piece.card) }));
    this.held = null;
    if (await hand.drop(fitting, targets)) this.moveTo(fitting.pile);
  }

  /** @param {boolean} lift whether to pick the card up, or to send it to its best place */
  press(lift) {
    const { hand, pile } = this;
    if (this.held) return this.putDown([pile]);
    const piece =
      pile === "stock" ? this.board.pieces.stock.at(-1) : this.reachable(pile)[this.depth];
    if (!lift && hand.picks(pile, piece)) return;
    if (pile === "stock") return hand.drawCards();
    if (!piece) return;
    if (!lift || !piece.card) return hand.activate(piece);
    this.held = piece;
    announce(t("say.holding", { card: cardName(piece.card), count: hand.runFrom(piece).length }));
  }

  toFoundation() {
    const { piles } = this.board.view;
    const foundations = Object.keys(piles).filter((name) => piles[name].suit);
    if (this.held && !foundations.includes(this.held.pile)) return this.putDown(foundations);
    this.moveTo(foundations[(foundations.indexOf(this.pile) + 1) % foundations.length]);
  }

  /** @param {string} column */
  toColumn(column) {
    if (!this.board.places[column]) return;
    this.moveTo(column);
    return this.held && this.putDown([column]);
  }
}
