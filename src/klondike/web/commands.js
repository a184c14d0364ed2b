// Everything the player can ask for, declared once for the toolbar, the menu and the keys.

import { topDialog } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";

/** @import { Session, State } from "./types.js" */

/**
 * @typedef {object} Command
 * @property {string} id becomes `data-command`
 * @property {string | (() => string)} text the key of its label
 * @property {string | (() => string)} icon
 * @property {() => unknown} run
 * @property {(place: any) => unknown} [reopen] used instead of `run` when a reload returns to the
 *   dialog that is named as the command is. It gets what that dialog last gave to `keep`
 * @property {number} order its place in the toolbar and the menu; the toolbar sets hundreds apart
 * @property {"bar" | "wide" | "offer"} [place] in the toolbar instead of the menu, in both on a
 *   wide screen, or in the toolbar while it is enabled
 * @property {"coach" | "more"} [group] the entry of the menu under which it is listed
 * @property {boolean} [needsKeyboard] whether a touch screen leaves it out
 * @property {boolean} [repeats] whether a held key or a double click runs it again
 * @property {() => boolean} [marked] whether it has something waiting, which a dot shows
 * @property {string[]} [keys] such as "H", "F2" or "Ctrl+Shift+Z"
 * @property {(state: State) => boolean} [enabled]
 */

/** @type {Command[]} In order. */
export const commands = [];
/** @type {Session} */
let session;

/** @param {Command} command */
export function addCommand(command) {
  commands.push(command);
  commands.sort((one, other) => one.order - other.order);
}

/** @param {Command} command */
export const isEnabled = (command) => command.enabled?.(session.state) ?? true;

/** @param {string | (() => string)} value */
const current = (value) => (typeof value === "function" ? value() : value);

/** @param {Command} command */
export const commandLabel = (command) => t(current(command.text));

/** @param {Command} command */
export const commandIcon = (command) => icon(current(command.icon));

/**
 * Those of these commands that can be used now.
 * @param {string[]} ids
 */
export const usable = (ids) =>
  ids.flatMap((id) => commands.filter((command) => command.id === id)).filter(isEnabled);

/**
 * The attributes of a button that has something waiting, itself or behind it.
 * @param {Command} command
 */
export function markOf({ id }) {
  const behind = commands.filter((other) => ["menu", other.id, other.group].includes(id));
  const marked = behind.some((command) => command.marked?.());
  return { "data-marked": marked, "aria-description": marked && t("toolbar.marked") };
}

/** @param {import("./navigation.js").Entry} entry */
export function reopen({ name, place }) {
  const [command] = usable([name]);
  return command?.reopen ? command.reopen(place) : command?.run();
}

/** @type {Promise<unknown>} */
let pending = Promise.resolve();

/**
 * Act once all earlier input has been answered, so that fast keys keep their order and meaning.
 * @param {() => unknown} action
 */
export function inTurn(action) {
  pending = pending.then(session.settled).then(action).catch(reportError);
}

/** @param {() => Command | undefined} find asked in its turn: it may not have loaded yet */
function run(find) {
  const dialog = topDialog();
  inTurn(() => {
    const command = find();
    if (!command || !isEnabled(command)) return;
    // An earlier tap has opened a dialog meanwhile, which this one could not have reached through.
    if (topDialog() && topDialog() !== dialog) return;
    // Its promise is not waited for: it may be a question to the player, or a long think.
    command.run();
  });
}

/** @param {string} id */
export function runCommand(id) {
  run(() => commands.find((command) => command.id === id));
}

/**
 * A key as `Command.keys` writes it. Under a Korean input method, the key's place names it.
 * @param {KeyboardEvent} event
 */
export function keyName(event) {
  const { key, code, shiftKey } = event;
  const typed = /^[!-~]$/.test(key);
  const control = event.ctrlKey || event.metaKey;
  if (key === "?" || (!typed && code === "Slash" && shiftKey)) return "?";
  let name = key === "Process" || key === " " ? code : key;
  if (/^Digit\d$/.test(code) || (!typed && code.startsWith("Key"))) name = code.slice(-1);
  else if (typed) name = key.toUpperCase();
  return [control && "Ctrl", event.altKey && "Alt", shiftKey && "Shift", name]
    .filter(Boolean)
    .join("+");
}

/**
 * Whether a key press is meant for a field, or for a dialog that covers the listener.
 * @param {KeyboardEvent} event
 * @param {Element} [listener]
 */
export function isForControl(event, listener = document.body) {
  const inField =
    event.target instanceof Element && event.target.closest("input, select, textarea");
  return event.defaultPrevented || !!inField || topDialog()?.contains(listener) === false;
}

/** @param {Session} given */
export function installCommands(given) {
  session = given;
  document.addEventListener("keydown", (event) => {
    if (isForControl(event)) return;
    const name = keyName(event);
    const bound = () => commands.find(({ keys }) => keys?.includes(name));
    if (bound()) event.preventDefault();
    if (bound()?.repeats || !event.repeat) run(bound);
  });
}
