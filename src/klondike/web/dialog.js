// Modal dialogs, and the controls that go in them.

import { byId, fill, h, topDialog } from "./dom.js";
import { focusTable, keepingFocus } from "./focus.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";
import { toast } from "./messages.js";
import { enter } from "./navigation.js";

/** @import { Child } from "./dom.js" */

const DOUBLE_TAP = { ms: 500, px: 24 };

let opened = 0;

/** The second half of a double tap is not meant for the dialog that the first half has opened. */
export function ignoreDoubleTapsIntoDialogs() {
  /** @type {MouseEvent | null} */
  let opener = null;
  /** @param {MouseEvent} event */
  function filter(event) {
    const repeats =
      opener &&
      event.timeStamp - opener.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(event.x - opener.x, event.y - opener.y) < DOUBLE_TAP.px;
    if (topDialog() && repeats) {
      event.preventDefault();
      event.stopPropagation();
    }
    // A key clicks too, from no place.
    if (event.type === "click") opener = event.detail && (repeats || !topDialog()) ? event : null;
  }
  addEventListener("mousedown", filter, true);
  addEventListener("click", filter, true);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [attributes] the class "primary" marks the main one
 */
export function button(label, onclick, { disabled, ...attributes } = {}) {
  const classes = `button ${attributes.class ?? ""}`.trim();
  // Not the attribute `disabled`, which would drop the keyboard's focus.
  const use = disabled ? { "aria-disabled": "true" } : { onclick };
  return h("button", { type: "button", ...use, ...attributes, class: classes }, label);
}

/**
 * @param {string} name of the icon
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const attributes = { type: "button", class: "icon-button", "aria-label": label, title: label };
  return h("button", { ...attributes, onclick }, icon(name));
}

/**
 * Open a dialog, which removes itself when closed. `show` sets or replaces what is in it. The
 * browser's Back closes it, and `keep` notes a place in it for a reload to return to.
 * @param {string} name becomes `data-dialog`. A reload reopens it by the command of this id
 * @param {() => void} [onClose]
 */
export function openDialog(name, onClose) {
  const id = `dialog-title-${++opened}`;
  const element = h("dialog", { "data-dialog": name, "aria-labelledby": id });
  const messages = h("div", { class: "dialog-messages" });
  const announcer = h("div", { class: "announcer unseen", "aria-live": "polite" });
  const close = () => element.close();
  const { keep, leave } = enter(name, close);
  element.addEventListener("close", () => {
    leave();
    byId("messages").append(...messages.children);
    element.remove();
    // What had the focus before the dialog may be gone by now.
    if (document.activeElement === document.body) focusTable();
    onClose?.();
  });
  element.addEventListener("mousedown", (event) => {
    if (event.target === element) close();
  });
  document.body.append(element);

  /**
   * @param {string} title
   * @param {Child[]} content
   * @param {Child[]} [buttons]
   */
  function show(title, content, buttons = []) {
    const scrolled = element.querySelector(".dialog-body")?.scrollTop ?? 0;
    const body = h("div", { class: "dialog-body", tabindex: 0 }, ...content);
    const closer = iconButton("close", t("close"), close);
    keepingFocus(element, () =>
      fill(
        element,
        h("div", { class: "dialog-head" }, h("h2", { id }, title), closer),
        body,
        buttons.length > 0 && h("div", { class: "dialog-foot" }, ...buttons),
        messages,
        announcer,
      ),
    );
    const opening = !element.open && element.isConnected;
    if (opening) element.showModal();
    body.scrollTop = scrolled;
    if (!opening && document.activeElement !== body) return;
    const wanted = element.querySelector("[autofocus]");
    (wanted instanceof HTMLElement ? wanted : body).focus({ preventScroll: true });
  }
  return { element, show, close, keep };
}

/**
 * Ask before something that cannot be taken back. A yes is given to what the player saw, so the
 * question is withdrawn if the game or the balance changes meanwhile.
 * @param {string} title
 * @param {string} text
 * @param {string} yes the label of the button that goes ahead
 * @param {string} [no]
 * @param {boolean} [likely] whether Enter agrees
 * @returns {Promise<boolean>}
 */
export function confirm(title, text, yes, no = t("cancel"), likely = true) {
  return new Promise((resolve) => {
    const dialog = openDialog("confirm", () => resolve(false));
    dialog.element.classList.add("question");
    const agree = () => {
      resolve(true);
      dialog.close();
    };
    dialog.show(
      title,
      [h("p", {}, text)],
      [
        button(no, dialog.close, { autofocus: !likely, "data-answer": "no" }),
        button(yes, agree, { class: "primary", autofocus: likely, "data-answer": "yes" }),
      ],
    );
  });
}

/** @type {import("./session.js").Listener} */
export function withdrawQuestion(now, before) {
  const question = document.querySelector("dialog.question[open]");
  const changed = now.revision !== before.revision || now.balance !== before.balance;
  if (!changed || !(question instanceof HTMLDialogElement)) return;
  question.close();
  toast(t("error.withdrawn"));
}
