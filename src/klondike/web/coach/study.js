// A screen with a board of its own and a panel beside it, for reviews, puzzles and the guide.

import { Board } from "../board/board.js";
import { takeInput } from "../board/input.js";
import { readMove } from "../board/names.js";
import { reopen } from "../commands.js";
import { button, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { showTalon, talonStrip } from "./seen-stock.js";

/** @import { Tone } from "../board/marks.js" */
/** @import { View } from "../types.js" */
/** @import { TalonCard } from "./seen-stock.js" */

/** @typedef {{view: View, talon?: TalonCard[]}} Scene */
/**
 * @typedef {Scene & {legal: string[], next: number | null}} Stop a position that draws among known
 *   cards lead to. `next` is the stop after one more, or null if that would show a new card
 */

export class Study {
  panel = h("div", { class: "study-panel" });
  #strip = talonStrip();

  /**
   * @param {string} name becomes `data-dialog`
   * @param {string} title
   * @param {() => void} [onClose]
   */
  constructor(name, title, onClose) {
    this.dialog = openDialog(name, () => {
      this.board.close();
      onClose?.();
    });
    const felt = h("div");
    this.dialog.element.classList.add("full", "study");
    this.dialog.show(title, [h("div", { class: "study-table" }, felt, this.#strip), this.panel]);
    this.board = new Board(felt);
    this.#strip.hidden = true;
  }

  get isOpen() {
    return this.dialog.element.open;
  }

  /** @param {string} text in place of all that the panel holds */
  tell(text) {
    if (this.panel.textContent !== text) fill(this.panel, h("p", { role: "status" }, text));
  }

  /**
   * @param {Scene} scene
   * @param {"move" | "anew"} [how]
   */
  show({ view, talon }, how) {
    this.#strip.hidden = !talon;
    if (talon) showTalon(this.#strip, talon);
    this.board.marks.clear();
    this.board.draw(view, how);
  }

  /** @param {string[]} cards wherever they show, on the board or in the stock's strip */
  markCards(cards) {
    this.board.marks.cards(cards, "bad");
    for (const card of cards) {
      this.#strip.querySelector(`[data-seen="${card}"]`)?.classList.add("marked");
    }
  }

  /**
   * Draw a line's first card move. If draws come before it, the arrow starts at the stock.
   * @param {string[]} moves
   * @param {Tone} tone
   */
  mark(moves, tone) {
    const { marks, pieces } = this.board;
    const first = moves.find((move) => move !== "d");
    const { source, target } = readMove(first ?? "d");
    if (first === moves[0] || source !== "w") return marks.move(moves[0], { tone, arrow: true });
    marks.move(`stock-${target}`, { tone, arrow: true });
    marks.at(target, pieces[target].length - 1, tone);
  }
}

/** Lets the player try one idea on a study's board: any draws, and then a card move. */
export class Tryout {
  /** @type {Stop[]} */
  #tour = [];
  /** @type {Stop | null} */
  #stop = null;
  #draws = 0;

  /**
   * @param {Study} study
   * @param {(moves: string[]) => unknown} onIdea the board is back at the start, and takes no moves
   */
  constructor(study, onIdea) {
    this.study = study;
    takeInput(study.board, {
      legal: () => this.#stop?.legal ?? [],
      onMove: (move) => {
        const next = move === "d" ? (this.#stop?.next ?? null) : null;
        if (next !== null) return this.#goTo(next);
        const moves = [...Array(this.#draws).fill("d"), move];
        this.rest();
        onIdea(moves);
      },
    });
  }

  /** @param {Stop[]} tour */
  begin(tour = this.#tour) {
    const how = tour === this.#tour ? "move" : "anew";
    this.#tour = tour;
    this.#goTo(0, how);
  }

  rest() {
    this.#goTo(0);
    this.#stop = null;
  }

  /**
   * @param {number} draws going round the stock comes back to a stop that fewer draws reach
   * @param {"move" | "anew"} [how]
   */
  #goTo(draws, how) {
    [this.#draws, this.#stop] = [draws, this.#tour[draws]];
    this.study.show(this.#stop, how);
  }
}

/** @param {string} habit its button opens the guide there */
export const habitLink = (habit) =>
  button(
    t("guide.habit", { name: t(`guide.${habit}`) }),
    () => reopen({ name: "guide", place: habit }),
    { class: "habit-link", "data-habit-link": habit },
  );
