// Starting games: new, again, by number and from a link. None is thrown away without asking.

import { addCommand } from "../commands.js";
import { button, confirm, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { faultText } from "../editor/screen.js";
import { formatMoney, language, rulesName, t } from "../i18n.js";
import { toast } from "../messages.js";
import { on, send, settled, state } from "../session.js";
import { closePlayback } from "../table/playback.js";
import { explain } from "../trouble.js";

/** @import { RequestError } from "../session.js" */

const PRACTISING = ["undo", "restart", "back"];

/** What leaving the game in progress costs, as the key of a text. */
function costOfLeaving() {
  if (state.mode !== "counted") return "abandon.uncounted";
  return state.cumulative ? "abandon.stake" : "abandon.loss";
}

/**
 * Whether the game that the player sees may be replaced. If it is in progress, they are asked.
 * @param {import("../types.js").Session | string} [session]
 * @param {string} [title]
 */
export async function mayAbandon(session, title = t("abandon.title")) {
  if (typeof session === "string") title = session;
  const seen = state.uid;
  await settled();
  if (state.uid !== seen) return false;
  if (!state.in_progress) return true;
  return confirm(title, t(costOfLeaving()), t("abandon.yes"), t("abandon.no"));
}

export async function newGame() {
  const seen = state.uid;
  return (await mayAbandon()) && send("game/new", () => (state.uid === seen ? {} : null));
}

async function restart() {
  await settled();
  const kind = state.won ? "won" : state.mode === "counted" ? "text" : "uncounted";
  const question = /** @type {const} */ ([t("restart.title"), t(`restart.${kind}`)]);
  const no = t(state.won ? "cancel" : "abandon.no");
  const agreed = !state.moves || (await confirm(...question, t("command.restart"), no));
  return agreed && send("game/restart");
}

/**
 * Ask to open a game, which the session does at once unless another is in progress.
 * @param {{query: string} | {text: string}} game
 * @param {(error: RequestError) => boolean} [onRefusal]
 * @returns {Promise<import("../types.js").State | null>} its answer, for `finishOpening`
 */
const beginOpening = async (game, onRefusal) =>
  (await send("game/open", game, onRefusal)) ? state : null;

/**
 * @param {{query: string} | {text: string}} game
 * @param {import("../types.js").State} answer
 */
export async function finishOpening(game, { already, must_ask, moves }) {
  if (already) toast(t(moves ? "deal.already-begun" : "deal.already"));
  const title = "query" in game ? t("abandon.link") : undefined;
  if (must_ask && (await mayAbandon(undefined, title)))
    send("game/open", { ...game, abandon: true });
}

function askForNumber() {
  const dialog = openDialog("number");
  const problem = h("p", { class: "problem", id: "deal-problem", role: "alert" });
  // Not an input, which would join the lines of a pasted position.
  const input = h("textarea", {
    id: "deal-number",
    rows: 2,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    autofocus: true,
    "aria-describedby": problem.id,
  });
  input.value = state.deal ?? "";

  /** @param {RequestError} error */
  function onRefusal(error) {
    if (!["deal", "link", "invalid"].includes(error.code)) return false;
    const { reason, line } = error.details;
    const isExplained = error.code === "deal" && (reason || line || language() === "en");
    problem.textContent = isExplained ? faultText(error.details) : explain(error);
    input.setAttribute("aria-invalid", "true");
    input.focus();
    return true;
  }

  let asking = false;
  async function deal() {
    if (asking) return;
    asking = true;
    const game = { text: input.value };
    const answer = await beginOpening(game, onRefusal);
    asking = false;
    if (!answer) return;
    dialog.close();
    finishOpening(game, answer);
  }
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    deal();
  });
  dialog.show(
    t("command.number"),
    [
      h("label", { class: "field" }, t("deal.label"), input),
      problem,
      h("p", { class: "note" }, t("deal.note", { rules: rulesName(state.settings) })),
      h("p", { class: "note" }, t("deal.forms")),
    ],
    [button(t("cancel"), dialog.close), button(t("deal.go"), deal, { class: "primary" })],
  );
  input.select();
}

/** @param {import("../types.js").State} answer */
export function sayForfeit({ forfeited, balance, already, must_ask }) {
  if (!forfeited || already || must_ask) return;
  const stake = formatMoney(forfeited);
  toast(t("balance.forfeited", { stake, balance: formatMoney(balance) }), "stake");
}

export function installGames() {
  on("position", (now, before) => now.uid !== before.uid && closePlayback());
  on("position", sayForfeit);
  on("position", (now, before, cause) => {
    const begun = now.mode === "practice" && now.uid !== before.uid && PRACTISING.includes(cause);
    if (begun) toast(t("status.practice-why"), "practice");
  });
  addCommand({
    id: "new",
    text: "command.new",
    icon: "new",
    keys: ["N", "F2"],
    order: 100,
    place: "bar",
    deals: true,
    run: newGame,
  });
  addCommand({
    id: "restart",
    text: "command.restart",
    icon: "restart",
    keys: ["R"],
    order: 110,
    place: "wide",
    run: restart,
  });
  addCommand({
    id: "number",
    text: "command.number",
    icon: "number",
    keys: ["G"],
    order: 120,
    group: "more",
    run: askForNumber,
  });
}
