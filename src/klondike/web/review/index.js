// The review: of the game on the table, or of a stored one.

import { addCommand } from "../commands.js";
import { button, confirm } from "../dialog.js";
import { t } from "../i18n.js";
import { toast } from "../messages.js";
import { slots } from "../slots.js";
import { explain } from "../trouble.js";
import { goBack } from "./play-on.js";
import { progressTab } from "./progress.js";
import { closeReview, gameName, openReview } from "./screen.js";
import { watchShortest } from "./shortest.js";

/** @import { Session } from "../types.js" */

/**
 * With nothing played on the table, an earlier game is named and offered, never just shown.
 * @param {Session} session
 */
async function reviewOrOffer(session) {
  const { state, request } = session;
  if (state.moves) return openReview(session, state);
  try {
    const { game } = await request("coach/review/latest");
    if (!game) return toast(t("review.nothing-played"));
    const text = `${t("review.nothing-played")} ${t("review.offer", { game: gameName(game) })}`;
    if (await confirm(t("review.command"), text, t("review.title")))
      await openReview(session, game);
  } catch (error) {
    toast(explain(error));
  }
}

/** @param {Session} session */
export function install(session) {
  addCommand({
    id: "review",
    text: () => (session.state.won ? "review.won-command" : "review.command"),
    icon: "search",
    keys: ["L"],
    order: 330,
    group: "coach",
    run: () => reviewOrOffer(session),
    reopen: (place) => openReview(session, place),
  });
  addCommand({
    id: "go-back",
    text: "review.go-back",
    icon: "undo",
    order: 335,
    group: "coach",
    enabled: ({ moves, won }) => moves > 0 && !won,
    run: () => goBack(session),
  });
  addCommand({
    id: "shortest",
    text: "review.shortest",
    icon: "play",
    order: 336,
    group: "coach",
    enabled: ({ won }) => won,
    run: () => watchShortest(session, session.state.uid),
  });
  slots.statistics.push({
    id: "progress",
    text: "progress.tab",
    content: (screen) => progressTab(session, screen),
  });
  slots.gameActions.push((game) => {
    const attributes = {
      id: `review-${game.uid}`,
      "data-action": "review",
      "aria-describedby": `game-${game.uid}`,
    };
    return button(t("review.title"), () => openReview(session, game), attributes);
  });
  slots.win.push(
    (game) => button(t("review.title"), () => openReview(session, game), { id: "win-review" }),
    ({ uid }) =>
      button(t("review.shortest-button"), () => watchShortest(session, uid), {
        id: "win-shortest",
      }),
  );
  session.on("position", closeReview);
}
