// Deal by number, or by anything else that names a deal.

import { addCommand } from "../commands.js";
import { button, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { faultText } from "../editor/deal-text.js";
import { language, rulesName, t } from "../i18n.js";
import { explain } from "../trouble.js";
import { followOpening } from "./games.js";

/** @param {import("../types.js").Session} session */
function askForNumber(session) {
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
  input.value = session.state.deal ?? "";

  /** @param {import("../session.js").RequestError} error */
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
    const answered = await session.send("game/open", game, onRefusal);
    asking = false;
    if (!answered) return;
    dialog.close();
    followOpening(session, game, session.state);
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
      h("p", { class: "note" }, t("deal.note", { rules: rulesName(session.state.settings) })),
      h("p", { class: "note" }, t("deal.forms")),
    ],
    [button(t("cancel"), dialog.close), button(t("deal.go"), deal, { class: "primary" })],
  );
  input.select();
}

/** @param {import("../types.js").Session} session */
export function installNumber(session) {
  addCommand({
    id: "number",
    text: "command.number",
    icon: "number",
    keys: ["G"],
    order: 120,
    group: "more",
    run: () => askForNumber(session),
  });
}
