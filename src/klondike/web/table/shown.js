// The board on the table, which shows the game in progress.

import { Board } from "../board/board.js";
import { byId } from "../dom.js";
import { t } from "../i18n.js";

/** @import { State, View } from "../types.js" */

export const table = byId("table");
export const board = new Board(table, { isGame: true });

/** @type {Board["onDrawn"]} */
export const onDrawn = (listener) => board.onDrawn(listener);

/**
 * Whether the same cards play on. Undoing a win does, though as a practice game with a new name.
 * @type {(now: State, before: State, cause: string) => boolean}
 */
export const goesOn = (now, before, cause) =>
  cause === "undo" || (now.uid === before.uid && cause !== "restart");

/** @param {View} view which is on the table already if it was previewed */
function move(view) {
  if (JSON.stringify(view) !== JSON.stringify(board.view)) board.draw(view, "move");
}

/** @param {State} game */
const layOut = ({ view, moves }) => board.draw(view, moves === 0 ? "deal" : "anew");

/** @param {import("../types.js").Session} session */
export function installTable({ state, on }) {
  onDrawn(() => {
    table.setAttribute("aria-label", t("table"));
    for (const edge of /** @type {const} */ (["left", "right", "bottom"])) {
      byId("messages").style.setProperty(`--${edge}`, `${board.layout.reserved?.[edge] ?? 0}px`);
    }
  });
  // A newcomer's first cards lie behind the question about the level, so nobody sees them dealt.
  if (state.label && !state.level_chosen) board.draw(state.view, "anew");
  else layOut(state);
  on("preview", move);
  on("position", (now, before, cause) =>
    goesOn(now, before, cause) ? move(now.view) : layOut(now),
  );
}
