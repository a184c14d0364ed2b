// Playing on a board by keyboard.

import { inTurn, isForControl, keyName } from "../commands.js";
import { announce } from "../messages.js";
import { Cursor } from "./cursor.js";
import { pileSummary } from "./names.js";

const SAME_GESTURE_MS = 100;

/** @type {Record<string, (cursor: Cursor) => unknown>} */
export const KEYS = {
  ArrowLeft: (cursor) => cursor.moveAcross(-1),
  ArrowRight: (cursor) => cursor.moveAcross(1),
  ArrowUp: (cursor) => cursor.moveUpOrDown(-1),
  ArrowDown: (cursor) => cursor.moveUpOrDown(1),
  Enter: (cursor) => cursor.press(false),
  Space: (cursor) => cursor.press(true),
  Escape: (cursor) => cursor.letGo(),
  D: ({ hand }) => hand.drawCards(),
  "Shift+D": ({ hand }) => hand.drawCards(true),
  W: (cursor) => cursor.moveTo("w"),
  F: (cursor) => cursor.toFoundation(),
  V: ({ board: { places, view } }) =>
    announce(
      Object.keys(places)
        .map((name) => pileSummary(name, view))
        .join(". "),
    ),
  ...Object.fromEntries(
    [..."123456789"].map((column) => [column, (cursor) => cursor.toColumn(column)]),
  ),
};

/** @param {import("./hand.js").Hand} hand */
export function listenToKeys(hand) {
  const { board } = hand;
  const { element, signal } = board;
  const cursor = new Cursor(hand);

  /** @param {(cursor: Cursor) => unknown} action */
  function act(action) {
    inTurn(async () => {
      await action(cursor);
      cursor.refresh();
    });
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const name = keyName(event);
    const away = !element.clientWidth || isForControl(event, element);
    if (away || !Object.hasOwn(KEYS, name)) return;
    const onButton = event.target instanceof Element && event.target.closest("button, a");
    const presses = name === "Enter" || name === "Space";
    if ((presses && (onButton || event.repeat)) || (name === "Escape" && !cursor.held)) return;
    event.preventDefault();
    cursor.hasFocus = true;
    element.classList.add("by-keyboard");
    act(KEYS[name]);
  }

  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener(
    "keyup",
    ({ key }) => key === "Tab" && element.classList.add("by-keyboard"),
    { signal },
  );
  document.addEventListener(
    "focusin",
    ({ target }) => {
      cursor.hasFocus = cursor.moveToElement(target);
    },
    { signal },
  );
  let pointedAt = Number.NEGATIVE_INFINITY;
  element.addEventListener("pointerdown", (event) => {
    pointedAt = event.timeStamp;
    element.classList.remove("by-keyboard");
    cursor.held = null;
    cursor.refresh();
  });
  // A screen reader activates an element with a click that no pointer made.
  element.addEventListener("click", (event) => {
    const pointerless = event.detail === 0 && event.timeStamp - pointedAt > SAME_GESTURE_MS;
    if (pointerless && cursor.moveToElement(event.target)) act(KEYS.Enter);
  });
  board.onDrawn((changes) => {
    if (changes.length || !cursor.held?.element.isConnected) cursor.held = null;
    cursor.refresh();
  });
  cursor.refresh();
}
