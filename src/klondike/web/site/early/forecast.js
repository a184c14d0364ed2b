// What the session will answer to the commonest actions, worked out on the compiled board.
// It is null wherever that is not plain, as for a win or a stake. See site/early.py.

import { built, hasBoard, look, readMove } from "./board.js";

/** @import { State } from "../../types.js" */
/** @import { Game } from "./board.js" */

/** @typedef {{release: string, state: State, steps: string[], cursor: number}} Snapshot */
/** @typedef {{name: string, values: object, seconds: number, uid?: string}} Entry for the session */
/** @typedef {{snapshot: Snapshot, entry?: Entry, extras?: object, isMove?: boolean}} Forecast */
/** @typedef {Record<string, any>} Values */

/** @param {Values} rules or the options, which hold them. The balance changes no move. */
const gameOf = (rules) =>
  built.games.find(({ state }) =>
    Object.entries(state.rules).every(([name, is]) => name === "cumulative" || rules[name] === is),
  );

/** @param {string} pile */
const isColumn = (pile) => /^\d/.test(pile);

/** @param {string[]} steps */
const movesOf = (steps) => steps.flatMap((step) => step.split(" "));

/** @param {number} count */
const randomBelow = (count) => Math.floor(Math.random() * count);

/**
 * @param {Snapshot} snapshot
 * @param {string} name
 * @param {Values} values
 * @returns {Forecast | null}
 */
export function forecast(snapshot, name, values) {
  const { state } = snapshot;
  if (!hasBoard()) return null;
  if (name === "state" || name === "tick") return { snapshot };
  if (name === "settings") {
    const settings = { ...state.settings, ...values.changes };
    const level_chosen = state.level_chosen || "deals" in values.changes;
    const entry = { name, values, seconds: state.seconds };
    return { snapshot: { ...snapshot, state: { ...state, settings, level_chosen } }, entry };
  }
  if (name === "game/new") return values.deal ? null : newGame(snapshot);
  if (name === "game/open") return values.query ? openLink(snapshot, values) : null;
  const game = gameOf(state.rules);
  return game && state.deal !== null && !state.won ? change(snapshot, game, name, values) : null;
}

/** @type {(snapshot: Snapshot) => Forecast | null} */
function newGame(snapshot) {
  const level = String(snapshot.state.settings.deals);
  const game = gameOf(snapshot.state.settings);
  const graded = built.deals[game?.lists[level] ?? ""];
  if (!game || !(graded || level === "any")) return null;
  const deal = graded ? graded[randomBelow(graded.length)] : randomBelow(built.randomDeals);
  const label = graded ? level : null;
  return dealAnew(snapshot, game, String(deal), label, "game/new", { deal, label });
}

/** @type {(snapshot: Snapshot, values: Values) => Forecast | null} */
function openLink(snapshot, { query, abandon }) {
  const { state } = snapshot;
  const fields = Object.fromEntries(new URLSearchParams(query));
  const named = { ...built.linkDefaults, ...fields };
  const game = built.games.find(
    ({ link, state: { rules } }) =>
      Object.entries(link).every(([name, text]) => named[name] === text) &&
      built.taste.every(
        (name) => !(name in fields) && /** @type {Values} */ (rules)[name] === state.settings[name],
      ),
  );
  if (!game || !/^(0|[1-9]\d{0,17})$/.test(fields.deal ?? "")) return null;
  if (fields.deal === state.deal)
    return game === gameOf(state.rules) ? { snapshot, extras: { already: true } } : null;
  if (state.in_progress && !abandon) return { snapshot, extras: { must_ask: true } };
  return dealAnew(snapshot, game, fields.deal, null, "game/open", { query, abandon: true });
}

/**
 * @param {Snapshot} snapshot
 * @param {Game} game
 * @param {string} deal
 * @param {string | null} label
 * @param {string} name of the action by which the session deals the same
 * @param {Values} values
 * @returns {Forecast | null}
 */
function dealAnew(snapshot, game, deal, label, name, values) {
  const { settings, balance, notices, level_chosen, cumulative, seconds } = snapshot.state;
  if (cumulative || (settings.cumulative && game.state.rules.scoring === "vegas")) return null;
  const uid = [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  const rules = { ...game.state.rules, cumulative: settings.cumulative };
  const link = String(game.state.link).replace(/deal=\d+/, `deal=${deal}`);
  const kept = { settings, balance, notices, level_chosen, revision: snapshot.state.revision };
  const state = { ...game.state, ...kept, uid, deal, label, link, rules };
  const dealt = after({ ...snapshot, state }, game, [], 0);
  // A later release may play the journal, and have other defaults.
  const named = name === "game/new" ? { ...values, rules } : values;
  return dealt && { snapshot: dealt, entry: { name, values: named, seconds, uid } };
}

/** @type {(snapshot: Snapshot, game: Game, name: string, values: Values) => Forecast | null} */
function change(snapshot, game, name, values) {
  const { state, steps, cursor } = snapshot;
  const entry = { name, values: {}, seconds: state.seconds };
  let next = null;
  if (name === "game/undo" && state.can_undo) next = after(snapshot, game, steps, cursor - 1);
  if (name === "game/redo" && state.can_redo) next = after(snapshot, game, steps, cursor + 1);
  if (name === "game/restart")
    next = after({ ...snapshot, state: { ...state, seconds: 0 } }, game, [], 0);
  const move = name === "game/click" ? tapped(state, values) : name === "game/play" && values.moves;
  if (move && state.legal.includes(move)) {
    const step = withAutoplay(snapshot, game, move, values.autoplay ?? state.settings.autoplay);
    const played = { ...state, outcome: /** @type {const} */ ("playing"), in_progress: true };
    next = after(
      { ...snapshot, state: played },
      game,
      [...steps.slice(0, cursor), step],
      cursor + 1,
    );
    Object.assign(entry, { name: "game/play", values: { moves: step, autoplay: false } });
  }
  return next && { snapshot: next, entry, isMove: name !== "game/restart" };
}

/**
 * Where a tapped card goes, as engine/assist.py prefers among the legal moves.
 * @param {State} state
 * @param {Values} values
 */
function tapped({ legal, view: { piles }, settings }, { source, size }) {
  const from = isColumn(source) ? Number(source) : 1;
  const isWhole = isColumn(source) && !piles[source].down && piles[source].up.length === size;
  const homeRank = source === "w" && settings.click_prefers === "column" ? 300 : 0;
  /** @param {string} target */
  const rank = (target) =>
    isColumn(target)
      ? (piles[target].up.length ? 100 : 200) + ((Number(target) - from + 99) % 99)
      : homeRank;
  return legal
    .map((text) => ({ text, ...readMove(text) }))
    .filter((move) => move.source === source && move.size === size)
    .filter(({ target }) => !(isWhole && isColumn(target) && !piles[target].up.length))
    .sort((one, other) => rank(one.target) - rank(other.target))[0]?.text;
}

/** @type {(snapshot: Snapshot, game: Game, move: string, autoplay: boolean) => string} */
function withAutoplay({ state, steps, cursor }, game, move, autoplay) {
  const moves = [...movesOf(steps.slice(0, cursor)), move];
  const start = moves.length - 1;
  // The session knows which cards were taken back, and must stay. Here all of them do.
  const isWanted = autoplay && !moves.some((each) => each.startsWith("f"));
  while (isWanted) {
    const safe = look(game, String(state.deal), moves)?.safe[0];
    if (!safe) break;
    moves.push(safe);
  }
  return moves.slice(start).join(" ");
}

/** @type {(snapshot: Snapshot, game: Game, steps: string[], cursor: number) => Snapshot | null} */
function after({ release, state }, game, steps, cursor) {
  const moves = movesOf(steps.slice(0, cursor));
  const seen = look(game, String(state.deal), moves);
  if (!seen || seen.won) return null;
  const { view, legal, points } = seen;
  // The clock's penalty stands as it is, until the session counts it again.
  const penalty = Math.min(state.score_parts.penalty, Math.max(points, 0));
  const changed = {
    revision: state.revision + 1,
    view,
    legal,
    can_finish: false,
    stuck: false,
    idle_passes: 0,
    last_step: movesOf(steps.slice(Math.max(cursor - 1, 0), cursor)),
    can_undo: cursor > 0,
    can_redo: cursor < steps.length,
    moves: moves.length,
    clock_runs: moves.length > 0 || state.seconds > 0,
    score: points - penalty,
    score_parts: { points, penalty, bonus: 0 },
    balance: state.balance + (state.cumulative ? points - state.score_parts.points : 0),
    forfeited: 0,
  };
  return { release, steps, cursor, state: { ...state, ...changed } };
}
