// Moving, exporting, importing and resetting the record.

import { runCommand } from "../commands.js";
import { button, confirm } from "../dialog.js";
import { fill, h } from "../dom.js";
import { rulesName, t } from "../i18n.js";
import { toast } from "../messages.js";
import { explain } from "../trouble.js";
import { beginImport, finishImport, progressBar, refusalOf } from "./importing.js";

/** @import { Child } from "../dom.js" */
/** @import { Screen } from "./index.js" */

/** One element for every drawing of the tab, as an import outlasts them. */
const progress = h("div", { class: "stats-said", hidden: true });

/** @type {(screen: Screen, file: File) => Promise<void>} */
async function importFile({ session, go }, file) {
  progress.hidden = false;
  fill(progress, progressBar(0, 0));
  await go({ said: "" });
  const said = await beginImport(session, file).then(
    (total) => finishImport(session, (done) => fill(progress, progressBar(done, total))),
    refusalOf,
  );
  // The player may have closed the dialog, or gone to another tab of it.
  if (!progress.offsetParent) toast(said);
  progress.hidden = true;
  await go({ said });
}

/** @param {Screen} screen */
function fileControls(screen) {
  const onchange = () => input.files?.[0] && progress.hidden && importFile(screen, input.files[0]);
  const input = h("input", { type: "file", accept: ".json,.db,.txt", hidden: true, onchange });
  /** @param {string} kind */
  const exporter = (kind) => {
    const save = () =>
      screen.session
        .download(`stats/export.${kind}`)
        .catch((error) => screen.go({ said: explain(error) }));
    return button(t(`stats.export.${kind}`), save, { id: `export-${kind}`, "data-export": kind });
  };
  const choose = () => progress.hidden && input.click();
  return [
    exporter("json"),
    button(t("stats.import"), choose, { id: "stats-import" }),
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
    if (await session.send("stats/reset", { rules }))
      await go({ said: t("stats.reset.done"), start: 0 });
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
    screen.choice.said && h("p", { class: "stats-said", role: "alert" }, screen.choice.said),
    progress,
    section("stats.elsewhere", [move]),
    section("stats.files", fileControls(screen)),
    section("stats.reset", resetControls(screen)),
  ];
}
