// A deal or a position as text: asking for it, and saying why it cannot be read.

import { cardSign } from "../board/names.js";
import { button, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { language, t } from "../i18n.js";
import { RequestError } from "../session.js";
import { explain } from "../trouble.js";

/**
 * Why a position cannot be. The English message names its piles too.
 * @param {{message?: string, reason?: string, card?: string, line?: string | null}} fault
 */
export function faultText({ message, reason, card = "", line }) {
  /** @param {string} text */
  const signed = (text) => text.replace(/\b[2-9ATJQK][CDHS]\b/g, cardSign);
  if (message && language() === "en") {
    return (line ? message : signed(message)).replace(/^./, (first) => first.toUpperCase());
  }
  const text = t(`editor.fault.${reason || "other"}`, { card: signed(card) });
  return line ? t("editor.on-line", { line, text }) : text;
}

/**
 * The dialog closes once `read` has taken the text. In a box of two rows, Enter sends it.
 * @param {{name: string, title: string, go: string, rows: number}} look
 * @param {{label: string, value: string, notes: string[]}} words
 * @param {(text: string) => Promise<unknown>} read throws to refuse it
 */
export function askForDeal({ name, title, go, rows }, { label, value, notes }, read) {
  const dialog = openDialog(name);
  const problem = h("p", { class: "problem", id: "deal-problem", role: "alert" });
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const attributes = { id: name, rows, autofocus: true, "aria-describedby": problem.id };
  const input = h("textarea", { ...plain, ...attributes }, value);
  let isReading = false;

  async function send() {
    if (isReading) return;
    isReading = true;
    try {
      await read(input.value);
      dialog.close();
    } catch (error) {
      const fault = error instanceof RequestError && error.code === "deal" && error.details;
      const isWorded = fault && (fault.reason || fault.line || language() === "en");
      problem.textContent = isWorded ? faultText(fault) : explain(error);
      input.focus();
    }
    isReading = false;
  }
  input.addEventListener("keydown", (event) => {
    if (rows > 2 || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  });
  const field = h("label", { class: "field" }, label, input);
  dialog.show(
    title,
    [field, problem, ...notes.map((note) => h("p", { class: "note" }, note))],
    [button(t("cancel"), dialog.close), button(go, send, { class: "primary" })],
  );
  input.select();
}
