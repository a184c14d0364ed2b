// The menu. It holds what the toolbar has no room for, with each group of commands one level down.

import { addCommand, commandIcon, commandLabel, commands, isEnabled, markOf } from "./commands.js";
import { openDialog } from "./dialog.js";
import { h, isTouchScreen } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";

/** @import { Command } from "./commands.js" */

const GROUPS = [
  { id: "coach", order: 310 },
  { id: "more", order: 900 },
];

function closeMenus() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.matches(".menu")) dialog.close();
  }
}

/** @param {Command} command */
function menuItem(command) {
  const isGroup = GROUPS.some(({ id }) => id === command.id);
  const onclick = () => {
    if (!isGroup) closeMenus();
    command.run();
  };
  const attributes = { "data-command": command.id, disabled: !isEnabled(command), onclick };
  const key = command.keys && !isTouchScreen() && command.keys[0];
  return h(
    "button",
    { type: "button", class: "menu-item", ...attributes, ...markOf(command) },
    commandIcon(command),
    h("span", {}, commandLabel(command)),
    isGroup ? icon("deeper") : key && h("kbd", { "aria-hidden": "true" }, key),
  );
}

/** @param {string} id "menu", or a group */
function openMenu(id) {
  const dialog = openDialog(id);
  dialog.element.classList.add("menu");
  const listed = commands.filter(
    ({ group = "menu", place, needsKeyboard }) =>
      group === id && place !== "bar" && place !== "offer" && !(needsKeyboard && isTouchScreen()),
  );
  dialog.show(t(`command.${id}`), listed.map(menuItem));
}

export function installMenu() {
  const menu = { id: "menu", order: 999, place: /** @type {const} */ ("bar") };
  for (const entry of [menu, ...GROUPS]) {
    const { id } = entry;
    addCommand({
      ...entry,
      text: `command.${id}`,
      icon: id,
      run: () => openMenu(id),
    });
  }
}
