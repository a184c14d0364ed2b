// Importing a file or a link step by step, in a dialog that says what came of it.

import { button, confirm, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { formatMoney, t } from "../i18n.js";
import { RequestError } from "../session.js";
import { explain } from "../trouble.js";

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../types.js" */

// The same as in server/guard.py, which would only cut the connection.
const LARGEST_MB = 256;

/** @type {(done: number, total: number) => HTMLElement} */
function progressBar(done, total) {
  const text = total ? t("stats.importing", { done, total }) : t("stats.reading");
  const bar = h("progress", { max: total || 1, value: total > 0 && done, "aria-label": text });
  return h("p", { class: "importing", role: "status" }, text, bar);
}

/** @param {unknown} error */
const isBadFile = (error) => error instanceof RequestError && error.code === "file";

/** @param {any} error */
const causeOf = ({ details }) => t(`stats.bad.${details.reason}`, { size: LARGEST_MB, ...details });

/** @param {unknown} error */
const refusalOf = (error) =>
  isBadFile(error) ? `${causeOf(error)} ${t("stats.bad.unchanged")}` : explain(error);

/** @param {Record<string, any>} done */
function outcome(done) {
  const { known, updated, unreadable, balance_left_out: balance, options_left_out } = done;
  const sentences = [
    t("stats.imported", { count: done.added }),
    known && t("stats.imported.known", { count: known }),
    updated && t("stats.imported.updated", { count: updated }),
    unreadable && t("stats.imported.unreadable", { count: unreadable }),
    done.resumed && t("stats.imported.resumed"),
    done.left_out && t("stats.imported.left-out"),
    done.balance_taken && t("stats.imported.balance"),
    typeof balance === "number" &&
      t("stats.imported.balance-left-out", { balance: formatMoney(balance) }),
    options_left_out && t("stats.imported.options-left-out"),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * Check some more games. At something damaged, the player may choose to import the rest.
 * @param {Session} session
 * @param {boolean} skip whether what is damaged is left out from now on
 * @returns {Promise<any>}
 */
async function step(session, skip) {
  try {
    return await session.request("stats/import/step", { skip }, { patient: true });
  } catch (error) {
    if (!isBadFile(error)) throw error;
    if (!(await confirm(t("stats.skip.title"), causeOf(error), t("stats.skip.yes")))) throw error;
    return step(session, true);
  }
}

/**
 * @param {Session} session
 * @param {File} file
 * @param {{asks?: boolean, onClose?: () => void}} options `asks` before it merges anything
 */
export async function importRecord(session, file, { asks, onClose }) {
  const dialog = openDialog("importing", onClose);
  /** @type {(content: Child, ...buttons: Child[]) => void} */
  const show = (content, ...buttons) => dialog.show(t("moving.receive"), [content], buttons);
  /** @type {(count: number) => Promise<unknown>} never settles without a yes */
  const agreement = (count) =>
    new Promise((agree) =>
      show(
        h("p", {}, t("moving.question", { count })),
        button(t("cancel"), dialog.close, { "data-answer": "no" }),
        button(t("moving.add"), () => agree(true), { class: "primary", "data-answer": "yes" }),
      ),
    );

  async function work() {
    if (file.size > LARGEST_MB * 2 ** 20)
      throw new RequestError({ error: "file", reason: "large" });
    let answer = { done: 0, ...(await session.upload("stats/import/begin", file)) };
    if (asks) await agreement(answer.total);
    // Nothing is written before the last step, so closing the dialog calls it off.
    while (answer.status !== "done" && dialog.element.open) {
      show(progressBar(answer.done, answer.total));
      answer = await step(session, false);
    }
    await session.tick(true);
    return outcome(answer);
  }
  show(progressBar(0, 0));
  const said = h("p", { role: "alert" }, await work().catch(refusalOf));
  show(said, button(t("close"), dialog.close, { class: "primary", autofocus: true }));
}
