// The stock cards that have been seen, and which of them the draws will bring up.

import { cardName, cardSign } from "../board/names.js";
import { byId, fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { slots } from "../slots.js";
import { keepCurrent } from "./asking.js";

/**
 * @typedef {object} TalonCard in the order of a pass
 * @property {string | null} card null until it has been seen
 * @property {boolean} in_waste
 * @property {boolean} this_pass whether it is on top now, or a draw of this pass leaves it there
 * @property {boolean} next_pass
 */

/** @param {TalonCard & {card: string}} seen */
function chip({ card, in_waste, this_pass, next_pass }) {
  const notes = [this_pass && t("coach.talon.this-pass"), next_pass && t("coach.talon.next-pass")];
  const attributes = {
    "data-seen": card,
    "data-red": "DHR".includes(card[1]),
    "data-in-waste": in_waste,
    "data-this-pass": this_pass,
    "data-next-pass": next_pass,
    "aria-label": [cardName(card), ...notes].filter(Boolean).join(", "),
  };
  return h("li", attributes, cardSign(card));
}

export const talonStrip = () => h("section", { class: "talon" });

/**
 * @param {HTMLElement} strip
 * @param {TalonCard[]} talon
 */
export function showTalon(strip, talon) {
  const seen = talon.flatMap(({ card, ...rest }) => (card ? [{ card, ...rest }] : []));
  const count = talon.length - seen.length;
  /** @param {"this" | "next"} pass */
  const key = (pass) =>
    seen.some((each) => each[`${pass}_pass`]) &&
    h("span", { [`data-${pass}-pass`]: true }, t(`coach.talon.${pass}-pass`));
  const unseen = count > 0 && h("span", {}, t("coach.talon.unseen", { count }));
  strip.ariaLabel = t("coach.talon");
  fill(strip, h("ol", {}, ...seen.map(chip)), h("p", {}, unseen, key("this"), key("next")));
}

/** @param {import("../types.js").Session} session */
export function installSeenStock(session) {
  const strip = talonStrip();
  byId("dock").prepend(strip);
  slots.switches.push({ name: "seen_stock", text: "coach.talon.option", note: "coach.talon.note" });
  keepCurrent(session, strip, "seen_stock", "stock", (answer) => {
    if (answer !== "thinking") showTalon(strip, answer.talon ?? []);
  });
}
