// The rules of a game that is not the table's.

import { button, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { choices, fieldset } from "../screens/fields.js";
import { ruleFields } from "../screens/rule-fields.js";

/**
 * The player's options stay as they are.
 * @param {import("../types.js").Rules} rules
 * @param {(rules: Record<string, unknown>, pass?: number) => unknown} apply
 * @param {number} [pass] if given, it is asked for too
 */
export function askForRules(rules, apply, pass) {
  const dialog = openDialog("own-rules");
  const chosen = { ...rules };

  function done() {
    dialog.close();
    apply(chosen, pass);
  }

  /** @param {number} number */
  function choosePass(number) {
    pass = number;
  }

  function draw(changes = {}) {
    Object.assign(chosen, changes);
    const fields = [
      ruleFields(chosen, draw, ({ group, taste }) => !taste && group === "windows"),
      !!pass && fieldset(t("editor.pass"), choices("pass", [1, 2, 3, 4], pass, String, choosePass)),
      ruleFields(chosen, draw, ({ group, taste }) => !taste && group !== "windows"),
      h("p", { class: "note" }, t("editor.rules-note")),
    ];
    const applies = button(t("editor.apply"), done, { class: "primary" });
    dialog.show(t("editor.rules"), fields, [button(t("cancel"), dialog.close), applies]);
  }
  draw();
}
