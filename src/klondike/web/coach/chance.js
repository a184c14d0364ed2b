// The chance of winning in the status bar. It comes from the cards seen, so it is no assistance.

import { fill, h, setAttributes } from "../dom.js";
import { t } from "../i18n.js";
import { slots } from "../slots.js";
import { addStatusItem } from "../status.js";
import { keepCurrent } from "./asking.js";

/** @type {(label: string, value: string) => HTMLElement} */
const figure = (label, value) => h("span", {}, h("span", {}, t(label)), h("b", {}, value));

/** @param {import("../types.js").Session} session */
export function installChance(session) {
  const readout = h("span", { class: "chance" });
  addStatusItem(readout);
  slots.switches.push({ name: "chance", text: "coach.chance.option", note: "coach.chance.note" });
  keepCurrent(session, readout, "chance", "chance", (answer) => {
    const known = typeof answer === "object";
    // While the next figure is on its way the last one stays, dimmed, so that nothing flickers.
    setAttributes(readout, { "data-chance": known && answer.chance, "aria-busy": String(!known) });
    if (readout.textContent && session.state.moves && answer === "thinking") return;
    const chance = figure("coach.chance", answer.percent ?? (answer === "unknown" ? "?" : "…"));
    fill(readout, chance, answer.score && figure("coach.expected", answer.score));
    readout.title = t("coach.chance.meaning");
  });
}
