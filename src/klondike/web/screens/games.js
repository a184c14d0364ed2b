// Leaving a game for another, or for its own start. None is thrown away without asking.

import { addCommand } from "../commands.js";
import { confirm } from "../dialog.js";
import { formatMoney, t } from "../i18n.js";
import { toast } from "../messages.js";

/** @import { Session, State } from "../types.js" */

const PRACTISING = ["undo", "restart", "back"];

/** @param {State} game in progress */
export function costOfLeaving({ mode, cumulative }) {
  if (mode !== "counted") return t("abandon.uncounted");
  return t(cumulative ? "abandon.stake" : "abandon.loss");
}

/**
 * Whether the game that the player sees may be replaced. If it is in progress, they are asked.
 * @param {Session} session
 * @param {string} [title]
 */
export async function mayAbandon(session, title = t("abandon.title")) {
  const seen = session.state.uid;
  await session.settled();
  const { state } = session;
  if (state.uid !== seen) return false;
  if (!state.in_progress) return true;
  return confirm(title, costOfLeaving(state), t("abandon.yes"), t("abandon.no"));
}

/** @param {Session} session which deals by its options as they are */
export async function newGame(session) {
  const seen = session.state.uid;
  if (!(await mayAbandon(session))) return false;
  return session.send("game/new", () => (session.state.uid === seen ? {} : null));
}

/** @param {Session} session */
async function restart(session) {
  await session.settled();
  const { won, mode, moves } = session.state;
  const text = t(`restart.${won ? "won" : mode === "counted" ? "text" : "uncounted"}`);
  const no = t(won ? "cancel" : "abandon.no");
  const agreed = !moves || (await confirm(t("restart.title"), text, t("command.restart"), no));
  return agreed && session.send("game/restart");
}

/**
 * Follow up "game/open", which opens a game at once unless another is in progress.
 * @param {Session} session
 * @param {{query: string} | {text: string}} game
 * @param {State} answer
 */
export async function followOpening(session, game, { already, must_ask, moves }) {
  if (already) toast(t(moves ? "deal.already-begun" : "deal.already"));
  const title = "query" in game ? t("abandon.link") : undefined;
  if (must_ask && (await mayAbandon(session, title))) {
    await session.send("game/open", { ...game, abandon: true });
  }
}

/** @param {State} answer */
export function sayForfeit({ forfeited, balance, already, must_ask }) {
  if (!forfeited || already || must_ask) return;
  const stake = formatMoney(forfeited);
  toast(t("balance.forfeited", { stake, balance: formatMoney(balance) }), "stake");
}

/** @param {Session} session */
export function installGames(session) {
  session.on("position", (now, before, cause) => {
    sayForfeit(now);
    const practising =
      now.mode === "practice" && now.uid !== before.uid && PRACTISING.includes(cause);
    if (practising) toast(t("status.practice-why"), "practice");
  });
  addCommand({
    id: "restart",
    text: "command.restart",
    icon: "restart",
    keys: ["R"],
    order: 110,
    place: "wide",
    run: () => restart(session),
  });
}
