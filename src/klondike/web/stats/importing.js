// Importing a file step by step, and saying what came of it.

import { confirm } from "../dialog.js";
import { h } from "../dom.js";
import { formatMoney, t } from "../i18n.js";
import { RequestError } from "../session.js";
import { explain } from "../trouble.js";

/** @import { Session } from "../types.js" */

// The same as in server/guard.py, which would only cut the connection.
const LARGEST_MB = 256;

/** @type {(done: number, total: number) => HTMLElement} */
export function progressBar(done, total) {
  const text = total ? t("stats.importing", { done, total }) : t("stats.reading");
  const bar = h("progress", { max: total || 1, value: total > 0 && done, "aria-label": text });
  return h("p", { class: "importing", role: "status" }, text, bar);
}

/** @param {unknown} error */
const isBadFile = (error) => error instanceof RequestError && error.code === "file";

/** @param {any} error */
const causeOf = ({ details }) => t(`stats.bad.${details.reason}`, { size: LARGEST_MB, ...details });

/** @param {unknown} error */
export const refusalOf = (error) =>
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
 * Hand the file over, which changes nothing yet. Throws what `refusalOf` puts in words.
 * @type {(session: Session, file: File) => Promise<number>} how many games it holds
 */
export async function beginImport(session, file) {
  if (file.size > LARGEST_MB * 2 ** 20) throw new RequestError({ error: "file", reason: "large" });
  return (await session.upload("stats/import/begin", file)).total;
}

/**
 * @param {Session} session
 * @param {(done: number) => void} onProgress
 * @returns {Promise<string>} what came of it
 */
export async function finishImport(session, onProgress) {
  try {
    let answer = { status: "working", done: 0 };
    while (answer.status !== "done") {
      onProgress(answer.done);
      answer = await step(session, false);
    }
    await session.tick(true);
    return outcome(answer);
  } catch (error) {
    return refusalOf(error);
  }
}
