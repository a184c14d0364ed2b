// The option that marks where the last move ended.

import { readMove } from "../board/names.js";
import { board, table } from "./shown.js";

/** @param {import("../types.js").Session} session */
export function installLastMove(session) {
  function mark() {
    for (const card of table.querySelectorAll(".last-move")) card.classList.remove("last-move");
    const { settings, last_step, won } = session.state;
    const move = last_step.at(-1);
    if (!settings.last_move || !move || won) return;
    const { target, size } = readMove(move);
    for (const { element } of board.pieces[target].slice(-size)) element.classList.add("last-move");
  }
  mark();
  session.on("state", mark);
}
