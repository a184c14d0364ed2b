// Taking in a record that came by a link or the clipboard. Nothing is merged without a yes.

import { button, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { clearAddress } from "../navigation.js";
import { beginImport, finishImport, progressBar, refusalOf } from "../stats/importing.js";

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../types.js" */

const MARK = "#record=";

/** @type {(session: Session, text: string, onClose?: () => void) => Promise<void>} */
async function receive(session, text, onClose) {
  const dialog = openDialog("receiving", onClose);
  /** @type {(content: Child, ...buttons: Child[]) => void} */
  const show = (content, ...buttons) => dialog.show(t("moving.receive"), [content], buttons);
  /** @param {string} outcome */
  const end = (outcome) =>
    show(
      h("p", { role: "alert" }, outcome),
      button(t("close"), dialog.close, { class: "primary", autofocus: true }),
    );
  show(progressBar(0, 0));
  try {
    const count = await beginImport(session, new File([text], "link"));
    const agree = async () =>
      end(await finishImport(session, (done) => show(progressBar(done, count))));
    show(
      h("p", {}, t("moving.question", { count })),
      button(t("cancel"), dialog.close, { "data-answer": "no" }),
      button(t("moving.add"), agree, { class: "primary", "data-answer": "yes" }),
    );
  } catch (error) {
    end(refusalOf(error));
  }
}

/** @param {Session} session */
export function receiveLink(session) {
  if (location.hash.startsWith(MARK)) receive(session, location.hash, clearAddress);
}

/** Where the clipboard is closed to the page or holds no record, the player pastes by hand. */
export async function paste(/** @type {Session} */ session) {
  const text = await navigator.clipboard?.readText?.().catch(() => "");
  if (text?.includes(MARK)) return receive(session, text);
  const dialog = openDialog("pasting");
  const field = h("textarea", { id: "moving-text", rows: 2, autofocus: true });
  field.addEventListener("input", () => {
    if (!field.value.includes(MARK)) return;
    dialog.close();
    receive(session, field.value);
  });
  dialog.show(t("moving.paste"), [
    h("p", {}, t("moving.paste.note")),
    h("label", { class: "field" }, t("moving.paste.here"), field),
  ]);
}
