// Advice on the table, which stays on show while the player follows it.

import { pileName, readMove } from "../board/names.js";
import { button } from "../dialog.js";
import { t } from "../i18n.js";
import { announce } from "../messages.js";
import { highlightMove } from "../table/highlight.js";
import { dismiss, say } from "./banner.js";
import { said } from "./words.js";

/** @import { Words } from "./words.js" */

/**
 * @typedef {object} Advice
 * @property {string[]} moves the whole plan, from the position on the table
 * @property {string[]} next those of them that `words` speaks of
 * @property {Words} words
 * @property {Words | null} [note]
 */

/**
 * @param {import("../types.js").Session} session
 * @param {Advice} advice
 * @param {{kind: string, extra?: () => HTMLElement, renew?: () => unknown}} how `kind` becomes
 *   `data-says`, `extra` makes another button, and `renew` gets the words for the next move
 */
export function advise(session, advice, how) {
  const { revision, view } = session.state;
  const { moves, next, words, note } = advice;
  const body = () => (session.state.revision === revision ? { moves: next.join(" ") } : null);
  const hint = how.kind === "hint" && moves[0];
  const playIt = button(t("coach.play-it"), () => session.send("game/play", body), {
    id: "play-it",
    "data-hint": hint,
  });

  /** @param {string[]} played may end with cards that went home by themselves */
  function onPlayed(played) {
    const strayedAt = played.findIndex((move, index) => move !== moves[index]);
    const followed = strayedAt < 0 ? played.length : strayedAt;
    if (!followed || followed === moves.length) return dismiss();
    playIt.removeAttribute("data-hint");
    if (strayedAt < 0 && followed < next.length) {
      advise(session, { words, moves: moves.slice(followed), next: next.slice(followed) }, how);
    } else if (!how.renew) dismiss();
    how.renew?.();
  }

  // While the player draws, the place for the awaited card is marked too.
  const leadsTo = next.length > 1 && next.at(-1)?.split("w-")[1];
  say(how.kind, said(words), {
    note: note && said(note),
    buttons: [how.extra?.(), playIt],
    mark: () => highlightMove(leadsTo ? `stock-${leadsTo}` : moves[0]),
    onPlayed,
  });
  const { source, target } = readMove(moves[0]);
  const places = { from: pileName(source, view), to: pileName(target, view) };
  if (source !== "stock") announce(t("coach.from-to", places));
}
