// The toolbar.

import { commandIcon, commandLabel, commands, isEnabled, markOf, runCommand } from "./commands.js";
import { byId, fill, h, isSecondClick, setAttributes } from "./dom.js";
import { focusTable } from "./focus.js";
import { t } from "./i18n.js";

/** @type {Map<import("./commands.js").Command, HTMLButtonElement>} */
const buttons = new Map();

function relabel() {
  byId("toolbar").setAttribute("aria-label", t("toolbar"));
  for (const [command, button] of buttons) {
    const label = commandLabel(command);
    button.title = command.keys ? `${label} (${command.keys[0]})` : label;
    fill(button, commandIcon(command), h("span", {}, label));
  }
}

/** Show which commands can be used now. Every new state does this by itself. */
export function refreshToolbar() {
  for (const [command, button] of buttons) {
    // Not `disabled`, which would drop the keyboard's focus.
    setAttributes(button, { "aria-disabled": !isEnabled(command) && "true", ...markOf(command) });
    // An offer that is over disappears.
    if (button === document.activeElement && !button.offsetParent) focusTable();
  }
}

/** @param {import("./types.js").Session} session */
export function installToolbar({ on }) {
  let group = 0;
  for (const command of commands.filter(({ place }) => place)) {
    const ownGroup = Math.floor(command.order / 100);
    const button = h("button", {
      type: "button",
      class: `tool ${command.place}`,
      "data-command": command.id,
      "data-starts-group": ownGroup !== group && ownGroup,
      onclick: (/** @type {MouseEvent} */ event) =>
        (command.repeats || !isSecondClick(event)) && runCommand(command.id),
      // A click leaves the focus alone, so that Space and Enter go on meaning the cards.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
    });
    group = ownGroup;
    buttons.set(command, button);
  }
  fill(byId("toolbar"), ...buttons.values());
  relabel();
  refreshToolbar();
  on("settings", relabel);
  on("state", refreshToolbar);
}
