// Help that sees every card: "Can I still win?", its light, and watching the best line.

import { addCommand, runCommand } from "../commands.js";
import { button } from "../dialog.js";
import { h, setAttributes } from "../dom.js";
import { t } from "../i18n.js";
import { announce } from "../messages.js";
import { slots } from "../slots.js";
import { addStatusItem } from "../status.js";
import { board } from "../table/shown.js";
import { keepCurrent, mayLook, showAssisted } from "./asking.js";
import { askAboutPosition, offers, say } from "./banner.js";
import { replayScreen } from "./replay.js";
import { said } from "./words.js";

/** @import { Session } from "../types.js" */
/** @import { Words } from "./words.js" */

/**
 * @typedef {object} Verdict
 * @property {"win" | "loss" | "unknown"} verdict
 * @property {Words} words
 * @property {string[]} moves of a win, or of the best payout
 * @property {string[] | null} [knot] of a loss
 * @property {Words | null} [note] about the knot
 * @property {import("./replay.js").Replay} [replay]
 */

/** @type {(session: Session, watch: boolean) => Promise<void>} */
async function askVerdict(session, watch) {
  if (!(await mayLook(session))) return;
  /** @type {Verdict | null} */
  const answer = await askAboutPosition(session, "verdict", { explain: true, watch });
  if (!answer) return;
  showAssisted(session);
  const { verdict, words, moves, knot, note, replay } = answer;
  const title = t(verdict === "win" ? "coach.show-me" : "coach.payout.show");
  if (replay) return replayScreen("show-me", title).play(replay, takeOver(session));
  const watchIt = button(t("coach.watch-it"), () => runCommand("show-me"), {
    "data-offer": "show-me",
  });
  say(verdict, said(words), {
    note: note && said(note),
    buttons: [moves.length > 0 && watchIt, ...(verdict === "loss" ? offers("review") : [])],
    mark: () => board.marks.cards(knot ?? [], "bad"),
  });
}

/** @param {Session} session in Vegas the solver's moves would be paid, so there is no taking over */
function takeOver({ state: { revision, rules }, send }) {
  if (rules.scoring === "vegas") return;
  return (/** @type {string[]} */ moves) =>
    moves.length && send("game/play", { revision, moves: moves.join(" "), autoplay: false });
}

/** @param {Session} session */
function installLight(session) {
  const light = h("span", { class: "light" });
  let lastVerdict = "";
  addStatusItem(light);
  slots.switches.push({ name: "light", text: "coach.light", note: "coach.light.note" });
  keepCurrent(session, light, "light", "verdict", (answer) => {
    const now = answer.verdict ?? answer;
    light.textContent = t(`coach.light.${now}`);
    const meaning = t("coach.light.meaning", { answer: light.textContent });
    setAttributes(light, { "data-light": now, title: meaning });
    if (!answer.verdict) return;
    showAssisted(session);
    if (now !== lastVerdict) announce(t(`coach.verdict.${now}`));
    lastVerdict = now;
  });
}

/** @param {Session} session */
export function installVerdict(session) {
  addCommand({
    id: "verdict",
    text: "coach.verdict",
    icon: "question",
    keys: ["C"],
    order: 310,
    place: "wide",
    group: "coach",
    enabled: ({ won }) => !won,
    run: () => askVerdict(session, false),
  });
  addCommand({
    id: "show-me",
    text: "coach.show-me",
    icon: "play",
    keys: ["P"],
    order: 320,
    group: "coach",
    enabled: ({ won }) => !won,
    run: () => askVerdict(session, true),
  });
  installLight(session);
}
