// The sheet of keys.

import { addCommand, commandLabel, commands } from "../commands.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

const TABLE_KEYS = {
  across: ["←", "→"],
  along: ["↑", "↓"],
  enter: ["Enter"],
  space: ["Space"],
  escape: ["Esc"],
  column: ["1–9"],
  foundation: ["F"],
  waste: ["W"],
  draw: ["D"],
  trick: ["Shift+D"],
  read: ["V"],
};

/** @type {(title: string, rows: [string[], string][]) => HTMLElement} */
function keyTable(title, rows) {
  const body = rows.map(([keys, text]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, text),
      h("td", {}, ...keys.map((key) => h("kbd", {}, key))),
    ),
  );
  return h("table", {}, h("caption", {}, title), h("tbody", {}, ...body));
}

function openKeySheet() {
  openDialog("keys").show(t("command.keys"), [
    keyTable(
      t("keys.cards"),
      Object.entries(TABLE_KEYS).map(([name, keys]) => [keys, t(`keys.${name}`)]),
    ),
    keyTable(
      t("keys.commands"),
      commands.flatMap((command) => (command.keys ? [[command.keys, commandLabel(command)]] : [])),
    ),
  ]);
}

export function installKeySheet() {
  addCommand({
    id: "keys",
    text: "command.keys",
    icon: "keys",
    keys: ["?"],
    order: 540,
    group: "more",
    needsKeyboard: true,
    run: openKeySheet,
  });
}
