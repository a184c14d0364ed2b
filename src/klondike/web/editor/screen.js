// What the editor and Play along share: a whole screen with a board, and requests in their order.

import { Board } from "../board/board.js";
import { askCoach, waitText } from "../coach/asking.js";
import { keyName } from "../commands.js";
import { openDialog } from "../dialog.js";
import { h, setAttributes } from "../dom.js";
import { t } from "../i18n.js";
import { toast } from "../messages.js";
import { explain } from "../trouble.js";

/** @typedef {{pile: string, place: number}} Slot */

/**
 * @param {import("../types.js").Session} session
 * @param {string} name
 */
export function openScreen(session, name) {
  const board = new Board(h("div"));
  const dialog = openDialog(name, () => board.close());
  dialog.element.classList.add("full", "setting-up");
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  const rules = h("button", { type: "button", class: "button rules", "data-tool": "rules" });
  const status = h("p", { class: "status", role: "status" });
  const note = h("p", { class: "note" });

  /** @type {(panel: Node[], buttons: Node[], changeRules: () => unknown) => void} */
  function show(panel, buttons, changeRules) {
    const parts = t(`${name}.keys`).split(/(Delete|Backspace)/);
    const keys = parts.map((part, place) => (place % 2 ? h("kbd", {}, part) : part));
    const beside = h("div", { class: "panel" }, ...panel, h("p", { class: "note keys" }, ...keys));
    dialog.show(t(`${name}.title`), [board.element, beside], buttons);
    dialog.element.querySelector("h2")?.after(rules);
    rules.onclick = changeRules;
  }

  /** @type {(text: string, more?: string) => void} */
  function say(text, more = "") {
    status.textContent = text;
    note.textContent = more;
  }

  /**
   * Run a task once the earlier ones have been answered, so that quick taps keep their meaning.
   * @param {() => unknown} task
   */
  function inOrder(task) {
    queue = queue
      .then(() => dialog.element.open && task())
      .catch((error) => toast(explain(error)))
      .catch(reportError);
    return queue;
  }

  /**
   * Ask the coach. Waiting and trouble are told through `say`.
   * @param {string} question
   * @param {Record<string, unknown>} body
   * @param {() => boolean} isWanted
   * @returns {Promise<any>} the answer, or null
   */
  const think = (question, body, isWanted) =>
    askCoach(session, question, body, isWanted, (wait) => say(waitText(wait))).catch((error) => {
      if (isWanted()) say(explain(error));
      return null;
    });

  /**
   * Ring a card, or the top of its pile if that hides it.
   * @type {(slot: Slot, tone?: "bad") => void}
   */
  function mark({ pile, place }, tone) {
    const last = board.pieces[pile].length - 1;
    const isHidden = pile === "stock" || (pile === "w" && place <= last - board.view.fan);
    board.marks.at(pile, isHidden ? last : Math.min(place, last), tone);
  }

  /** @param {Record<string, () => unknown>} keys */
  function onKeys(keys) {
    dialog.element.addEventListener("keydown", (event) => {
      if (!Object.hasOwn(keys, keyName(event))) return;
      event.preventDefault();
      keys[keyName(event)]();
    });
  }
  return { ...dialog, show, board, rules, status, note, say, inOrder, think, mark, onKeys };
}

/** @type {(card: string, piles: Record<string, string[]>) => Slot[]} */
export const placesOf = (card, piles) =>
  Object.entries(piles).flatMap(([pile, cards]) =>
    cards.flatMap((each, place) => (each === card ? [{ pile, place }] : [])),
  );

/** @type {(element: HTMLElement, enabled: unknown) => void} `disabled` would drop the focus. */
export function enable(element, enabled) {
  setAttributes(element, { "aria-disabled": !enabled && "true" });
}
