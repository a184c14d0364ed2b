// The games played, newest first. Each can be watched, retried or reviewed.

import { replayScreen } from "../coach/replay.js";
import { button } from "../dialog.js";
import { h } from "../dom.js";
import { formatDate, formatScore, formatTime, labelName, rulesName, t } from "../i18n.js";
import { toast } from "../messages.js";
import { mayAbandon } from "../screens/games.js";
import { slots } from "../slots.js";
import { explain } from "../trouble.js";
import { dealName, pager } from "./lists.js";

/** @import { Screen } from "./index.js" */

/**
 * @typedef {object} StoredGame
 * @property {string} uid
 * @property {string | null} deal
 * @property {string | null} label
 * @property {import("../types.js").Rules} rules
 * @property {number} updated
 * @property {"won" | "abandoned" | "playing"} outcome
 * @property {import("../types.js").State["mode"]} mode
 * @property {boolean} restarted whether the record is of an earlier, longer attempt
 * @property {number} hints
 * @property {number} undos
 * @property {number} assisted
 * @property {number} moves
 * @property {number} seconds
 * @property {number} score
 * @property {"win" | "loss" | "unknown" | null} verdict
 */

const KINDS = ["all", "won", "lost", "winnable"];
const VERDICTS = { win: "stats.winnable", loss: "stats.unwinnable", unknown: "stats.undecided" };

/**
 * @param {StoredGame} game
 * @param {Screen} screen
 */
function actions(game, { session, close }) {
  const { uid } = game;
  const deeds = {
    async watch() {
      const name = dealName(game.deal);
      const { study, play } = replayScreen("watch", name);
      try {
        const { views } = await session.read("stats/views", { uid });
        const moves = views.slice(1).map(() => "");
        if (study.dialog.element.isConnected) play({ title: { en: name, ko: name }, moves, views });
      } catch (error) {
        study.dialog.close();
        toast(explain(error));
      }
    },
    async retry() {
      if ((await mayAbandon(session)) && (await session.send("stats/retry", { uid }))) close();
    },
  };
  return Object.entries(deeds).map(([name, deed]) =>
    button(t(`stats.${name}`), deed, {
      id: `${name}-${uid}`,
      "data-action": name,
      "aria-describedby": `game-${uid}`,
    }),
  );
}

/**
 * @param {StoredGame} game
 * @param {Screen} screen
 */
function row(game, screen) {
  const { rules, outcome, verdict } = game;
  const counted = game.mode === "counted";
  const tags = [
    labelName(game.label),
    counted ? game.assisted && t("status.assisted") : t(`status.${game.mode}`),
    game.restarted && t("stats.restarted"),
    outcome === "abandoned" && verdict && t(VERDICTS[verdict]),
  ];
  const details = [
    formatDate(game.updated),
    rulesName(rules),
    t("stats.moves", { count: game.moves }),
    formatTime(game.seconds),
    game.hints && t("stats.hints", { count: game.hints }),
    game.undos && t("stats.undos", { count: game.undos }),
    rules.scoring !== "none" && `${t("status.score")} ${formatScore(game.score, rules.scoring)}`,
  ];
  const heading = h(
    "p",
    { id: `game-${game.uid}` },
    h(
      "b",
      { class: "outcome" },
      t(`stats.outcome.${outcome === "abandoned" && !counted ? "left" : outcome}`),
    ),
    ` ${dealName(game.deal)} `,
    ...tags.map((tag) => !!tag && h("span", { class: "tag" }, tag)),
  );
  return h(
    "li",
    { "data-game": game.uid, "data-outcome": outcome, "data-mode": game.mode },
    h("div", {}, heading, h("p", { class: "note" }, details.filter(Boolean).join(" · "))),
    h(
      "div",
      { class: "actions" },
      ...actions(game, screen),
      ...slots.gameActions.map((action) => action(game, screen)),
    ),
  );
}

/** @param {Screen} screen */
export async function historyTab(screen) {
  const { session, choice, summary, go } = screen;
  const query = { rules: summary.key, kind: choice.kind, start: choice.start };
  /** @type {{games: StoredGame[], total: number, page_size: number}} */
  const { games, total, page_size } = await session.read("stats/history", query);
  const kinds = h(
    "select",
    {
      id: "stats-kind",
      "aria-label": t("stats.kind"),
      onchange: () => go({ kind: kinds.value, start: 0 }),
    },
    ...KINDS.map((value) =>
      h("option", { value, selected: value === choice.kind }, t(`stats.kind.${value}`)),
    ),
  );
  return [
    h("div", { class: "stats-controls" }, kinds, pager(screen, total, page_size)),
    total
      ? h("ul", { class: "history" }, ...games.map((game) => row(game, screen)))
      : h("p", { class: "stats-empty" }, t("stats.no-such-games")),
  ];
}
