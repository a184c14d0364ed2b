// The moves of the game in progress: on the cards, and by command.

import { Hand } from "../board/hand.js";
import { listenToKeys } from "../board/keyboard.js";
import { readMove } from "../board/names.js";
import { listenToPointer } from "../board/pointer.js";
import { addCommand } from "../commands.js";
import { board } from "./shown.js";

/** @param {import("../types.js").Session} session */
export function installMoves(session) {
  /** @type {import("../board/hand.js").Referee["play"]} */
  function play(choose, clicked) {
    return session.send(clicked ? "game/click" : "game/play", () => {
      const move = choose();
      if (!move) return null;
      const { source, size } = readMove(move);
      return clicked ? { source, size } : { moves: move };
    });
  }

  function sendAllHome() {
    const possible = () => session.state.legal.some((move) => /-f|^t/.test(move));
    return session.send("game/home", () => (possible() ? {} : null));
  }

  const hand = new Hand(board, {
    legal: () => session.state.legal,
    play,
    allowsTrick: () => session.state.rules.draw > 1,
    sendHome: sendAllHome,
  });
  listenToPointer(hand);
  listenToKeys(hand);
  addCommand({
    id: "undo",
    text: "command.undo",
    icon: "undo",
    keys: ["Ctrl+Z", "U", "Z"],
    order: 200,
    repeats: true,
    place: "bar",
    enabled: (state) => state.can_undo,
    run: () => session.send("game/undo", () => (session.state.can_undo ? {} : null)),
  });
  addCommand({
    id: "redo",
    text: "command.redo",
    icon: "redo",
    keys: ["Ctrl+Y", "Ctrl+Shift+Z", "Y"],
    order: 210,
    repeats: true,
    place: "bar",
    enabled: (state) => state.can_redo,
    run: () => session.send("game/redo", () => (session.state.can_redo ? {} : null)),
  });
  addCommand({
    id: "home",
    text: "command.home",
    icon: "home",
    keys: ["A"],
    order: 220,
    group: "more",
    enabled: (state) => !state.won,
    run: sendAllHome,
  });
  addCommand({
    id: "finish",
    text: "command.finish",
    icon: "finish",
    keys: ["E"],
    order: 400,
    place: "offer",
    enabled: (state) => state.can_finish,
    run: () => session.send("game/finish", () => (session.state.can_finish ? {} : null)),
  });
}
