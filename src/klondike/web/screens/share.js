// Passing on a deal, or a result.

import { addCommand } from "../commands.js";
import { button, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { rulesName, t } from "../i18n.js";
import { toast } from "../messages.js";

/** @param {import("../types.js").State} state whose deal the address opens */
export const dealLink = (state) => new URL(`?${state.link}`, location.href).href;

/**
 * @param {HTMLTextAreaElement} field
 * @returns {Promise<boolean>} whether its text is now on the clipboard
 */
export function copyField(field) {
  field.select();
  // The clipboard's own interface is closed to a phone that comes by plain HTTP.
  const written = navigator.clipboard?.writeText(field.value).then(() => true) ?? Promise.reject();
  return written.catch(() => document.execCommand("copy"));
}

/**
 * Show a text, to be copied or handed to another app.
 * @param {{name?: string, title: string, note?: string, label: string, text: string}} offer
 */
export function offerText({ name = "text", title, note, label, text }) {
  const rows = text.split("\n").length + 1;
  const field = h("textarea", { id: "share-text", readonly: true, rows });
  field.value = text;
  const copy = async () => toast(t((await copyField(field)) ? "share.copied" : "share.not-copied"));
  // Closing the system's sheet without choosing an app rejects.
  const sendOn = () => navigator.share({ text }).catch(() => {});
  openDialog(name).show(
    title,
    [note && h("p", {}, note), h("label", { class: "field" }, label, field)],
    [
      "share" in navigator && button(t("share.send"), sendOn),
      button(t("share.copy"), copy, { class: "primary", autofocus: true }),
    ],
  );
}

/** @param {import("../types.js").Session} session */
export function installShare(session) {
  addCommand({
    id: "share",
    text: "command.share",
    icon: "share",
    order: 525,
    enabled: ({ link }) => link !== null,
    run: () => {
      const { state } = session;
      const values = { deal: state.deal ?? "", rules: rulesName(state.rules) };
      const note = t(state.deal === null ? "share.text-own" : "share.text", values);
      offerText({
        name: "share",
        title: t("command.share"),
        note,
        label: t("share.label"),
        text: dealLink(state),
      });
    },
  });
}
