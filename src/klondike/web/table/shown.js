// The board on the table. It shows the game in progress, or for a while some other view.

import { Board } from "../board/board.js";
import { byId } from "../dom.js";
import { t } from "../i18n.js";

/** @import { State, View } from "../types.js" */

export const table = byId("table");
export const board = new Board(table, { isGame: true });

/** @type {View | null} */
let borrowed = null;
/** The game in progress. @type {View} */
let live;

/** Whether the table shows something other than the game in progress, and takes no moves. */
export const isShowing = () => borrowed !== null;

/** @type {Board["onDrawn"]} */
export const onDrawn = (listener) => board.onDrawn(listener);

/** @param {Parameters<Board["draw"]>[1]} how */
function draw(how) {
  document.body.classList.toggle("showing", isShowing());
  board.draw(borrowed ?? live, how);
}

/**
 * Show any view, read-only and with the clock stopped, or with null the game in progress again.
 * @param {View | null} other
 */
export function showView(other) {
  const switching = !other !== !borrowed;
  borrowed = other;
  draw(switching ? "anew" : "move");
}

/**
 * Whether the same cards play on. Undoing a win does, though as a practice game with a new name.
 * @type {(now: State, before: State, cause: string) => boolean}
 */
export const goesOn = (now, before, cause) =>
  cause === "undo" || (now.uid === before.uid && cause !== "restart");

/** @param {View} view which is on the table already if it was previewed */
function move(view) {
  if (JSON.stringify(view) === JSON.stringify(live)) return;
  live = view;
  draw("move");
}

/** @param {import("../types.js").Session} session */
export function installTable({ state, on, onPreview }) {
  live = state.view;
  onDrawn(() => {
    table.setAttribute("aria-label", t("table"));
    for (const edge of /** @type {const} */ (["left", "right", "bottom"])) {
      byId("messages").style.setProperty(`--${edge}`, `${board.layout.reserved?.[edge] ?? 0}px`);
    }
  });
  draw(state.moves === 0 ? "deal" : "anew");
  onPreview(move);
  on("position", (now, before, cause) => {
    if (now.uid !== before.uid) borrowed = null;
    if (goesOn(now, before, cause)) return move(now.view);
    live = now.view;
    draw(now.moves === 0 ? "deal" : "anew");
  });
}
