// Mouse, pen and touch. A press is matched against where cards rest, not where they are flying.

import { isSecondClick, sharedArea } from "../dom.js";
import { readMove } from "./names.js";

/** @import { Board } from "./board.js" */
/** @import { Point } from "./layout.js" */
/** @import { Piece } from "./piece.js" */

/** A hand that wobbles less than this is still clicking. */
const WOBBLE = { mouse: 5, touch: 10 };
const DOUBLE_TAP_MS = 320;

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Piece} piece
 * @property {string} pile
 * @property {Point} start
 * @property {Point} grip where on the card it is held
 * @property {Piece[]} run the cards being dragged, once the pointer has moved far enough
 * @property {boolean} repeat whether it is the second half of a double click
 */

/** @type {(board: Board, event: MouseEvent) => Point} */
function pointOf(board, event) {
  const { left, top } = board.element.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(board: Board, corner: Point, point: Point, slack: number) => boolean} */
const covers = ({ layout }, corner, { x, y }, slack) =>
  Math.abs(x - corner.x - layout.width / 2) <= layout.width / 2 + slack &&
  Math.abs(y - corner.y - layout.height / 2) <= layout.height / 2 + slack;

/**
 * @param {Board} board
 * @param {Point} point
 * @param {Piece} [touched] the card whose element took the press
 */
function pieceAt(board, point, touched) {
  const all = Object.values(board.pieces).flat();
  // A screen reader presses the middle of a card, even where another covers it.
  if (touched && !all.some(({ flying }) => flying)) return touched;
  const near = (/** @type {number} */ slack) =>
    all.findLast(({ at }) => covers(board, at, point, slack));
  return near(0) ?? near(3);
}

/**
 * The piles that a dragged card overlaps, the most overlapped first.
 * @param {Board} board
 * @param {Piece} piece
 */
function overlapped(board, piece) {
  const { width, height, places } = board.layout;
  const { x, y } = piece.seenAt(board.element.getBoundingClientRect());
  const card = new DOMRect(x, y, width, height);
  const areas = Object.entries(places).map(([name, place]) => {
    const pile = new DOMRect(place.x, place.y, width, board.box(name).bottom - place.y);
    return { name, area: sharedArea(card, pile) };
  });
  return areas
    .filter(({ area }) => area > 0)
    .sort((one, other) => other.area - one.area)
    .map(({ name }) => name);
}

/**
 * @param {Board} board
 * @param {string | null} move that dropping the dragged card would make
 */
function markTarget({ element, pieces, places }, move) {
  const marked = element.querySelector(".drop-target");
  const pile = move && readMove(move).target;
  const target = pile ? (pieces[pile].at(-1)?.element ?? places[pile].spot) : null;
  if (marked === target) return;
  marked?.classList.remove("drop-target");
  target?.classList.add("drop-target");
}

/** @param {MouseEvent} event */
const isTrick = (event) => event.ctrlKey && event.altKey && event.shiftKey;

/** @param {import("./hand.js").Hand} hand */
export function listenToPointer(hand) {
  const { board } = hand;
  const { element, signal } = board;
  /** @type {Press | null} */
  let press = null;
  let lastTap = { x: 0, y: 0, time: Number.NEGATIVE_INFINITY };
  let lastPointerType = "mouse";

  function release() {
    const released = press;
    press = null;
    markTarget(board, null);
    element.classList.remove("dragging");
    return released;
  }

  const cancel = () => board.putBack(release()?.run ?? []);

  /** @param {PointerEvent} event */
  function onDown(event) {
    lastPointerType = event.pointerType;
    if (event.button !== 0 || !event.isPrimary) return;
    cancel();
    const start = pointOf(board, event);
    const touched = Object.values(board.pieces)
      .flat()
      .find((piece) => piece.element === event.target);
    const piece = pieceAt(board, start, touched);
    const places = Object.entries(board.layout.places);
    const pile = piece?.pile ?? places.find(([, place]) => covers(board, place, start, 3))?.[0];
    if (!pile) return;
    if (!piece || pile === "stock") {
      if (!hand.picks(pile, piece) && pile === "stock") hand.drawCards(isTrick(event));
      return;
    }
    // A card that only seems to lie here is already on its way; the one under it was not meant.
    if (touched?.waiting && touched.pile !== pile) return;
    const repeat =
      event.pointerType !== "mouse" &&
      event.timeStamp - lastTap.time < DOUBLE_TAP_MS &&
      distance(start, lastTap) < 2 * WOBBLE.touch;
    const grip = { x: start.x - piece.at.x, y: start.y - piece.at.y };
    press = { pointer: event.pointerId, piece, pile, start, grip, run: [], repeat };
  }

  /** @param {PointerEvent} event */
  function onMove(event) {
    if (press?.pointer !== event.pointerId) return;
    const { piece, start, grip } = press;
    const point = pointOf(board, event);
    if (!press.run.length) {
      const wobble = event.pointerType === "mouse" ? WOBBLE.mouse : WOBBLE.touch;
      if (distance(point, start) < wobble) return;
      press.run = hand.runFrom(piece);
      if (!press.run.length) return;
      element.classList.add("dragging");
    }
    const offset = { x: point.x - grip.x - piece.at.x, y: point.y - grip.y - piece.at.y };
    for (const each of press.run) each.drag(offset);
    markTarget(board, hand.moveOnto(piece, overlapped(board, piece)));
  }

  /** @param {PointerEvent} event */
  function onUp(event) {
    if (press?.pointer !== event.pointerId) return;
    onMove(event);
    const { piece, run, repeat, start } = press;
    release();
    if (run.length) {
      hand.drop(piece, overlapped(board, piece));
    } else if (repeat) {
      lastTap.time = Number.NEGATIVE_INFINITY;
    } else {
      lastTap = { ...start, time: event.timeStamp };
      if (!hand.picks(piece.pile, piece)) hand.activate(piece);
    }
  }

  element.addEventListener("pointerdown", onDown);
  // Only this event carries the system's own count of clicks.
  element.addEventListener("mousedown", (event) => {
    if (press && lastPointerType === "mouse") press.repeat = isSecondClick(event);
  });
  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // A finger resting on a card raises this event too, as does Ctrl+click on a Mac.
    if (lastPointerType !== "mouse" || isTrick(event)) return;
    cancel();
    hand.referee.sendHome?.();
  });
  addEventListener("pointermove", onMove, { signal });
  addEventListener("pointerup", onUp, { signal });
  addEventListener("pointercancel", cancel, { signal });
  addEventListener("blur", cancel, { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && cancel(), { signal });
  board.onDrawn(() => {
    if (!press) return;
    const { piece, pile, run } = press;
    const now = hand.runFrom(piece);
    const same = !run.length || (run.length === now.length && run.at(-1) === now.at(-1));
    if (piece.pile !== pile || !piece.element.isConnected || !same) cancel();
  });
}
