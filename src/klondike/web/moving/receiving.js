// Taking in a record that came by a link or the clipboard. Nothing is merged without a yes.

import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { clearAddress } from "../navigation.js";
import { importRecord } from "./importing.js";

/** @import { Session } from "../types.js" */

const MARK = "#record=";

/** @type {(session: Session, text: string) => Promise<void>} */
const receive = (session, text) =>
  importRecord(session, new File([text], "link"), { asks: true, onClose: clearAddress });

/** @param {Session} session */
export function receiveLink(session) {
  if (location.hash.startsWith(MARK)) receive(session, location.hash);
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
