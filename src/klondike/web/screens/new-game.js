// New game: one question, the level, with the draw beside it. A first visit opens with it.

import { addCommand } from "../commands.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { drawName, t } from "../i18n.js";
import { choices } from "./fields.js";
import { costOfLeaving } from "./games.js";

/** @import { Session } from "../types.js" */

const LEVELS = ["easy", "medium", "hard", "any"];

/**
 * @param {Session} session
 * @param {string} title
 * @param {() => void} [onClose]
 */
function askForLevel(session, title, onClose) {
  const { settings, in_progress, uid } = session.state;
  const dialog = openDialog("new", onClose);
  dialog.element.classList.toggle("question", in_progress);
  let { draw } = settings;

  /** @param {string} deals */
  async function deal(deals) {
    dialog.close();
    if (!(await session.changeSettings({ deals, draw }))) return;
    session.send("game/new", () => (session.state.uid === uid ? {} : null));
  }

  /** @param {string} level */
  function levelButton(level) {
    const chosen = level === settings.deals;
    const attributes = { class: `button level${chosen ? " primary" : ""}`, "data-level": level };
    return h(
      "button",
      { type: "button", ...attributes, autofocus: chosen, onclick: () => deal(level) },
      t(`coach.deals.${level}`),
      h("small", {}, t(`level.${level}`)),
    );
  }

  const draws = choices("draw", [1, 3], draw, drawName, (chosen) => {
    draw = chosen;
  });
  dialog.show(title, [
    h("div", { role: "radiogroup", "aria-label": t("options.draw") }, draws),
    ...[...new Set([...LEVELS, String(settings.deals)])].map(levelButton),
    in_progress && h("p", { class: "note" }, costOfLeaving(session.state)),
  ]);
}

/**
 * Someone who closes the question plays the deal that lies behind it, and is not asked again.
 * @param {Session} session
 */
export function welcome(session) {
  const { level_chosen, outcome, label, settings } = session.state;
  if (level_chosen || outcome !== "untouched" || label !== settings.deals) return;
  // Someone who is bringing a record from another browser is no newcomer.
  if (location.hash) return;
  askForLevel(session, t("level.title"), async () => {
    await session.settled();
    if (!session.state.level_chosen) session.changeSettings({ deals: settings.deals });
  });
}

/** @param {Session} session */
export function installNewGame(session) {
  addCommand({
    id: "new",
    text: "command.new",
    icon: "new",
    keys: ["N", "F2"],
    order: 100,
    place: "bar",
    run: () => askForLevel(session, t("command.new")),
  });
}
