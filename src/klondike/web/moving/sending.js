// Handing the record on: to another app, or to the clipboard.

import { button, openDialog } from "../dialog.js";
import { h, topDialog } from "../dom.js";
import { t } from "../i18n.js";
import { toast } from "../messages.js";
import { copyField } from "../screens/share.js";
import { explain } from "../trouble.js";
import { paste } from "./receiving.js";

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../types.js" */

/** Android hands no more than this from one app to another. */
const LONGEST_SHARED = 200_000;

/**
 * Show a dialog now, and again with the link. Safari lets a page copy or share only during a tap,
 * so the link must be there before it.
 * @param {Session} session
 * @param {string} name of the dialog, and with `.title` the key of its title
 * @param {(link: string) => Child[]} content the link is "" at first
 */
export async function showWithLink(session, name, content) {
  const dialog = openDialog(name);
  /** @param {Child[]} children */
  const show = (children) => dialog.show(t(`${name}.title`), children);
  show([...content(""), h("p", { class: "note", role: "status" }, t("moving.preparing"))]);
  try {
    await session.settled();
    const { fragment } = await session.read("stats/export.link", {}, { patient: true });
    show(content(location.origin + location.pathname + fragment));
  } catch (error) {
    show([h("p", { class: "problem", role: "alert" }, explain(error))]);
  }
}

/** @param {string} text */
function copyText(text) {
  const field = h("textarea", { readonly: true, class: "unseen" }, text);
  topDialog()?.append(field);
  return copyField(field).finally(() => field.remove());
}

/** @param {string} link */
export function copyButton(link) {
  async function copy() {
    // Not a toast, which would cover the next step.
    if (await copyText(link)) element.textContent = t("moving.copied");
    else toast(t("moving.not-copied"));
  }
  const element = button(t("moving.copy"), copy, {
    id: "moving-copy",
    disabled: !link,
    "aria-live": "polite",
  });
  return element;
}

/** @param {string} link */
function sendButton(link) {
  if (!("share" in navigator) || link.length > LONGEST_SHARED) return null;
  // Closing the system's sheet without choosing an app rejects.
  const send = () => navigator.share({ title: t("moving.subject"), url: link }).catch(() => {});
  return button(t("moving.send"), send, { id: "moving-send", class: "primary", disabled: !link });
}

/** @param {Session} session */
export const openMoving = (session) =>
  showWithLink(session, "moving", (link) => [
    h("p", {}, t("moving.note")),
    h("div", { class: "actions" }, sendButton(link), copyButton(link)),
    h("h3", {}, t("moving.receive")),
    h("p", {}, t("moving.receive.note")),
    button(t("moving.paste"), () => paste(session), { id: "moving-paste" }),
  ]);
