// Draws the view that it is handed, in any element. It knows no rules and no game, and every
// animation comes from comparing a view with the one before.

import { setAttributes } from "../dom.js";
import { cardOffsets, isColumn, layOut } from "./layout.js";
import { Marks } from "./marks.js";
import { cardName } from "./names.js";
import { facesOf, pair } from "./pairing.js";
import { motionAllowed, Piece } from "./piece.js";
import { Place } from "./places.js";

/** @import { View } from "../types.js" */
/** @typedef {{piece: Piece, from: string, was: string | null}} Change a card moved or turned */

const DEAL_MS = 520;
const LONGEST_PROCESSION_MS = 1800;

/** @param {View} view */
const shapeOf = (view) =>
  `${Object.keys(view.piles)} ${Object.values(view.piles).flatMap(facesOf).length}`;

/**
 * When each card sets off: row by row in a deal, and lowest first on the way home.
 * @param {{piece: Piece, name: string, index: number}[]} travellers
 * @param {View} view
 * @param {boolean} dealing
 * @returns {Map<Piece, number>}
 */
function timetable(travellers, view, dealing) {
  /** @type {(list: typeof travellers, start: number, step: number) => [Piece, number][]} */
  const inTurn = (list, start, step) =>
    list
      .toSorted((one, other) => one.index - other.index)
      .map(({ piece }, turn) => [piece, start + turn * step]);
  if (dealing) return new Map(inTurn(travellers, 0, DEAL_MS / travellers.length));
  const homing = travellers.filter(({ name, piece }) => view.piles[name].suit && !piece.dragged);
  const drawn = travellers.filter(({ name }) => name === "w");
  const homeStep = Math.min(110, LONGEST_PROCESSION_MS / homing.length);
  return new Map([
    ...inTurn(homing, homing.length < travellers.length ? 140 : 0, homeStep),
    ...inTurn(drawn, 0, Math.min(35, 150 / drawn.length)),
  ]);
}

export class Board {
  /** The cards of each pile, from the bottom. @type {Record<string, Piece[]>} */
  pieces = {};
  /** @type {Record<string, Place>} */
  places = {};
  /** @type {View} */
  view = { piles: {}, fan: 0, passes_left: null };
  marks = new Marks(this);
  /** @type {((changes: Change[]) => void)[]} */
  #listeners = [];
  #life = new AbortController();
  /** Aborts when the board is closed. */
  signal = this.#life.signal;
  #size = "";

  /**
   * @param {HTMLElement} element which the board fills, and which must get its size from CSS
   * @param {{isGame?: boolean}} [options] only the game's own board has `data-pile`, `data-card`
   *   and `data-in`, by which outside programs read it. All have `data-place` and `data-face`
   */
  constructor(element, { isGame = false } = {}) {
    this.element = element;
    this.isGame = isGame;
    this.layout = this.#measure();
    element.classList.add("board");
    const redraw = () => this.places.stock && this.draw(this.view, "layout");
    const observer = new ResizeObserver(() => this.#size !== this.#sizeNow() && redraw());
    observer.observe(element);
    this.signal.addEventListener("abort", () => observer.disconnect());
    document.addEventListener("appearance", redraw, { signal: this.signal });
  }

  /** Stop listening to the page. */
  close() {
    this.#life.abort();
  }

  /** @param {(changes: Change[]) => void} listener called after every drawing */
  onDrawn(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Where a card rests, measured from the board's corner, or the place of an empty pile.
   * @param {string} pile
   * @param {number} [depth] 1 for the top card
   */
  box(pile, depth = 1) {
    const { x, y } = this.pieces[pile].at(-depth)?.at ?? this.layout.places[pile];
    return new DOMRect(x, y, this.layout.width, this.layout.height);
  }

  /**
   * @param {View} view
   * @param {"move" | "deal" | "anew" | "layout"} [how] cards glide to their places after a "move",
   *   come from the stock in a "deal", appear "anew" for another game, and jump for a new "layout"
   */
  draw(view, how = "move") {
    const fresh = how === "deal" || how === "anew" || shapeOf(view) !== shapeOf(this.view);
    const animated = motionAllowed() && how === (fresh ? "deal" : "move");
    this.view = view;
    const layout = this.#fit();
    const frame = this.element.getBoundingClientRect();
    if (fresh) this.#gather();
    this.pieces = pair(this.pieces, view);

    const slots = Object.entries(this.pieces).flatMap(([name, pieces]) => {
      const [offsets, faces] = [cardOffsets(name, view, layout), facesOf(view.piles[name])];
      return pieces.map((piece, index) => {
        const [offset, above, card] = [offsets[index], offsets[index + 1], faces[index]];
        const covered = above?.x === offset.x && above?.y === offset.y;
        return { piece, name, index, offset, covered, card, seen: piece.seenAt(frame) };
      });
    });
    const travellers = slots.filter(({ piece, name }) => piece.pile !== name);
    const delays = timetable(travellers, view, how === "deal");

    for (const [name, place] of Object.entries(this.places))
      place.update(view, layout.places[name]);
    /** @type {Change[]} */
    const changes = [];
    for (const { piece, name, index, offset, covered, card, seen } of slots) {
      const at = { x: layout.places[name].x + offset.x, y: layout.places[name].y + offset.y };
      const travels = piece.pile !== name;
      const delay = delays.get(piece) ?? 0;
      const layer = travels || piece.flying ? piece.index + 1 : null;
      const shifts = travels || at.x !== piece.at.x || at.y !== piece.at.y || index !== piece.index;
      if (!fresh && (travels || card !== piece.card)) {
        changes.push({ piece, from: piece.pile, was: piece.card });
      }
      Object.assign(piece, { pile: name, index, at });
      this.#attach(piece);
      if (shifts || fresh) {
        Object.assign(piece.element.style, { left: `${offset.x}px`, top: `${offset.y}px` });
        piece.drag(null);
        if (animated) piece.fly(seen, { delay, layer });
      }
      const peek = card ? null : (view.piles[name].peek?.[index] ?? null);
      piece.show(card, peek, animated ? delay + (travels ? 0 : 60) : null);
      this.#describe(piece, covered);
    }
    this.marks.refresh();
    for (const listener of this.#listeners) listener(changes);
  }

  /** @param {Piece[]} dropped cards that were dragged, and now glide back unless they have moved */
  putBack(dropped) {
    const frame = this.element.getBoundingClientRect();
    for (const piece of dropped.filter(({ dragged }) => dragged)) {
      const seen = piece.seenAt(frame);
      piece.drag(null);
      if (motionAllowed()) piece.fly(seen, { delay: 0, layer: piece.index });
    }
  }

  #sizeNow() {
    return `${this.element.clientWidth} ${this.element.clientHeight}`;
  }

  #measure() {
    const is = (/** @type {string} */ wish) => document.documentElement.dataset[wish] === "true";
    const wishes = {
      leftHanded: is("leftHanded"),
      largeIndex: is("largeIndex"),
      stockAtTop: is("stockAtTop"),
    };
    return layOut(this.element.getBoundingClientRect(), this.view, wishes);
  }

  #fit() {
    this.layout = this.#measure();
    this.#size = this.#sizeNow();
    const { width, height, large } = this.layout;
    this.element.style.setProperty("--card-width", `${width}px`);
    this.element.style.setProperty("--card-height", `${height}px`);
    setAttributes(this.element, { "data-large-index": String(large) });
    return this.layout;
  }

  /** Fresh places, with the whole pack face down on the stock. */
  #gather() {
    const { view, isGame } = this;
    const names = Object.keys(view.piles);
    const ordered = [...names.filter((name) => !isColumn(name)), ...names.filter(isColumn)];
    for (const { element } of Object.values(this.places)) element.remove();
    this.places = Object.fromEntries(ordered.map((name) => [name, new Place(name, view, isGame)]));
    const pack = Object.values(view.piles).flatMap((pile) => facesOf(pile).map(() => new Piece()));
    for (const piece of pack) piece.at = this.layout.places.stock;
    this.pieces = { ...Object.fromEntries(names.map((name) => [name, []])), stock: pack };
    this.element.prepend(...ordered.map((name) => this.places[name].element));
  }

  /**
   * Keep a pile's elements in the order of its cards, which may slide in under others. One that is
   * already in order stays where it is, as moving it would drop the focus.
   * @param {Piece} piece
   */
  #attach({ element, pile, index }) {
    const place = this.places[pile].element;
    const below = this.pieces[pile][index - 1]?.element;
    const tooEarly =
      below && below.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING;
    if (element.parentNode !== place || tooEarly) place.append(element);
  }

  /**
   * @param {Piece} piece
   * @param {boolean} covered whether another card lies squarely on it
   */
  #describe({ element, card, peek, pile }, covered) {
    const face = card ?? peek;
    element.classList.toggle("covered", covered);
    setAttributes(element, {
      "data-face": card,
      "data-peek": peek,
      "data-card": this.isGame && card,
      "data-in": this.isGame && card && pile,
      role: face && "img",
      "aria-label": face && cardName(face),
      "aria-hidden": (!face || covered) && "true",
    });
  }
}
