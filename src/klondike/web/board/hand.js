// What the player means by a click, a drop or a key, turned into moves. Each is judged against the
// position when its turn comes, so quick input is neither lost nor misapplied.

import { t } from "../i18n.js";
import { announce } from "../messages.js";
import { isColumn } from "./layout.js";
import { cardName, readMove } from "./names.js";
import { passesText } from "./places.js";

/** @import { Board } from "./board.js" */
/** @import { Piece } from "./piece.js" */

/**
 * @typedef {object} Referee who says what may be done on a board, and does it
 * @property {() => string[]} legal
 * @property {(choose: () => string | null, clicked: boolean) => Promise<boolean>} play asks for the
 *   move when its turn comes. For a card that was only clicked, it may choose a better place
 * @property {() => boolean} [allowsTrick]
 * @property {() => unknown} [sendHome] what a right click does
 * @property {(pile: string, index: number) => boolean} [pick] may claim a click or Enter on a card,
 *   counted from the bottom, or on an empty place (-1)
 */

export class Hand {
  /**
   * @param {Board} board
   * @param {Referee} referee
   */
  constructor(board, referee) {
    this.board = board;
    this.referee = referee;
  }

  /**
   * The cards that come along with this one, itself first, or none if it cannot be picked up.
   * @param {Piece} piece
   */
  runFrom(piece) {
    const run = this.board.pieces[piece.pile]?.slice(piece.index) ?? [];
    return run[0] === piece && piece.card && (isColumn(piece.pile) || run.length === 1) ? run : [];
  }

  /**
   * The legal moves of a card with those on it, by the pile that they lead to.
   * @param {Piece} piece
   */
  movesOf(piece) {
    const count = this.runFrom(piece).length;
    /** @type {Map<string, string>} */
    const moves = new Map();
    for (const move of this.referee.legal()) {
      const { source, target, size } = readMove(move);
      if (source === piece.pile && size === count && target !== source) moves.set(target, move);
    }
    return moves;
  }

  /**
   * The move that puts a card on the first of some piles that takes it. As on Windows, a card that
   * is offered to any foundation goes to its own.
   * @param {Piece} piece
   * @param {string[]} targets
   */
  moveOnto(piece, targets) {
    const moves = this.movesOf(piece);
    const isHome = (/** @type {string} */ pile) => !!this.board.view.piles[pile].suit;
    const homes = targets.some(isHome) ? [...moves.keys()].filter(isHome) : [];
    return moves.get([...targets, ...homes].find((name) => moves.has(name)) ?? "") ?? null;
  }

  /**
   * @param {string} pile
   * @param {Piece} [piece]
   */
  picks(pile, piece) {
    return this.referee.pick?.(pile, piece?.index ?? -1) ?? false;
  }

  /** @param {boolean} [single] the one-card trick */
  drawCards(single = false) {
    return this.referee.play(() => {
      const { view, places } = this.board;
      const trick = single && this.referee.allowsTrick?.() && view.piles.stock.down > 0;
      if (this.referee.legal().includes("d")) return trick ? "d1" : "d";
      announce(view.piles.w.up.length ? passesText(view) : t("stock.empty"));
      places.stock.spot.animate({ opacity: [1, 0.3, 1] }, 300);
      return null;
    }, false);
  }

  /**
   * A click: turn the card up, or send it to its best place.
   * @param {Piece} piece
   */
  activate(piece) {
    const { pile, card } = piece;
    if (!card) {
      const turn = `t${pile}`;
      const onTop = () => this.board.pieces[pile]?.at(-1) === piece;
      return this.referee.play(
        () => (onTop() && this.referee.legal().includes(turn) ? turn : null),
        false,
      );
    }
    return this.referee.play(() => {
      if (piece.pile !== pile) return null;
      const move = this.moveOnto(piece, ["f1"]) ?? [...this.movesOf(piece).values()][0];
      if (move) return move;
      for (const each of this.runFrom(piece)) each.shake();
      announce(t("say.no-move", { card: cardName(card) }));
      return null;
    }, true);
  }

  /**
   * Put a card down on the first of some piles that takes it, or else back where it was.
   * @param {Piece} piece
   * @param {string[]} targets
   */
  async drop(piece, targets) {
    const [pile, run] = [piece.pile, this.runFrom(piece)];
    const choose = () => (piece.pile === pile ? this.moveOnto(piece, targets) : null);
    const done = await this.referee.play(choose, false);
    this.board.putBack(run);
    return done;
  }
}
