// Deal by number, or by anything else that names a deal.

import { addCommand } from "../commands.js";
import { askForDeal } from "../editor/deal-text.js";
import { rulesName, t } from "../i18n.js";
import { followOpening } from "./games.js";

/** @param {import("../types.js").Session} session */
export function installNumber(session) {
  /** @param {string} text */
  const open = (text) =>
    new Promise((resolve, reject) => {
      const onRefusal = (/** @type {Error} */ error) => {
        reject(error);
        return true;
      };
      session.send("game/open", { text }, onRefusal).then((done) => {
        if (done) followOpening(session, { text }, session.state);
        resolve(done);
      });
    });

  function run() {
    const { deal, settings } = session.state;
    const look = { name: "number", title: t("command.number"), go: t("deal.go"), rows: 2 };
    const notes = [t("deal.note", { rules: rulesName(settings) }), t("deal.forms")];
    askForDeal(look, { label: t("deal.label"), value: deal ?? "", notes }, open);
  }
  addCommand({
    id: "number",
    text: "command.number",
    icon: "number",
    keys: ["G"],
    order: 120,
    group: "more",
    run,
  });
}
