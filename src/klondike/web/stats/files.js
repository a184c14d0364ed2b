// Moving, exporting, importing and resetting the record.

import { runCommand } from "../commands.js";
import { button, confirm } from "../dialog.js";
import { h } from "../dom.js";
import { rulesName, t } from "../i18n.js";
import { toast } from "../messages.js";
import { importRecord } from "../moving/importing.js";
import { explain } from "../trouble.js";

/** @import { Child } from "../dom.js" */
/** @import { Screen } from "./index.js" */

/** @param {Screen} screen */
function fileControls({ session, go }) {
  const onchange = () => input.files?.[0] && importRecord(session, input.files[0], { onClose: go });
  const input = h("input", { type: "file", accept: ".json,.db,.txt", hidden: true, onchange });
  /** @param {string} kind */
  const exporter = (kind) => {
    const save = () =>
      session.download(`stats/export.${kind}`).catch((error) => toast(explain(error)));
    return button(t(`stats.export.${kind}`), save, { id: `export-${kind}`, "data-export": kind });
  };
  return [
    exporter("json"),
    button(t("stats.import"), () => input.click(), { id: "stats-import" }),
    input,
    exporter("csv"),
  ];
}

/** @param {Screen} screen */
function resetControls({ session, summary: { key, sets }, go }) {
  const chosen = sets.find((set) => set.key === key);
  /** @type {(rules: string, title: string) => Promise<void>} */
  const reset = async (rules, title) => {
    const text = t("stats.reset.text");
    if (!(await confirm(title, text, t("stats.reset.yes"), t("cancel"), false))) return;
    if (await session.send("stats/reset", { rules })) toast(t("stats.reset.done"));
    await go();
  };
  const rules = chosen && sets.length > 1 && rulesName(chosen.rules);
  const resetSome = () => reset(key, t("stats.reset.some-title", { rules: rules || "" }));
  const resetAll = () => reset("", t("stats.reset.all-title"));
  return [
    rules && button(t("stats.reset.some", { rules }), resetSome, { id: "stats-reset-some" }),
    button(t("stats.reset.all"), resetAll, { id: "stats-reset-all", disabled: !sets.length }),
  ];
}

/** @param {Screen} screen */
export function filesTab(screen) {
  /** @type {(name: string, controls: Child[]) => HTMLElement} */
  const section = (name, controls) =>
    h("section", {}, h("h3", {}, t(name)), h("div", { class: "actions" }, ...controls));
  const move = button(t("moving.title"), () => runCommand("moving"), { id: "stats-moving" });
  return [
    section("stats.elsewhere", [move]),
    section("stats.files", fileControls(screen)),
    section("stats.reset", resetControls(screen)),
  ];
}
