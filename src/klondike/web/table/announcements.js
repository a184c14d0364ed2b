// Tells a screen reader what each change did.

import { cardName, pileName } from "../board/names.js";
import { formatScore, rulesName, t } from "../i18n.js";
import { announce } from "../messages.js";
import { board, goesOn, onDrawn } from "./shown.js";

/** @import { Change } from "../board/board.js" */

const MOST_LISTED = 5;

/** @param {Change[]} changes */
function sentences(changes) {
  const { view } = board;
  const said = [];
  const turned = [];
  const arrivals = new Set();
  for (const { piece, from } of changes.toReversed()) {
    if (piece.pile === "w" && from === "stock" && !arrivals.has("w")) {
      said.push(t("say.drew", { card: cardName(piece.card ?? "") }));
      arrivals.add("w");
    }
  }
  for (const { piece, from } of changes) {
    const { card, pile } = piece;
    if (arrivals.has(pile)) continue;
    if (from !== pile && !view.piles[pile].suit) arrivals.add(pile);
    const names = card && { card: cardName(card), pile: pileName(pile, view) };
    if (names && from === pile) turned.push(t("say.turned", names));
    else if (names) said.push(t("say.moved", names));
    else if (pile === "stock") said.push(t("say.to-stock"));
  }
  said.push(...turned);
  const top = view.piles.w.up.at(-1);
  if (top && !arrivals.has("w") && changes.some(({ from }) => from === "w")) {
    said.push(t("say.waste-shows", { card: cardName(top) }));
  }
  return said.length > MOST_LISTED ? [t("say.many", { count: changes.length })] : said;
}

/** @param {import("../types.js").Session} session */
export function installAnnouncements(session) {
  /** @type {Change[]} */
  let latest = [];
  onDrawn((changes) => {
    latest = [...changes];
  });
  session.on("position", (now, before, cause) => {
    if (!goesOn(now, before, cause)) {
      announce(t("say.dealt", { rules: rulesName(now.rules) }));
      return;
    }
    const said = sentences(latest.splice(0));
    if (cause === "undo" || cause === "redo") said.unshift(t(`say.${cause}`));
    if (now.score !== before.score) {
      said.push(t("say.score", { score: formatScore(now.score, now.rules.scoring) }));
    }
    if (said.length) announce(said.join(" "));
  });
}
