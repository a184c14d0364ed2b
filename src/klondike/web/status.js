// The status bar: score, moves, clock and deal.

import { onSecond, secondsShown } from "./clock.js";
import { byId, h, setAttributes, setText } from "./dom.js";
import { formatMoney, formatNumber, formatScore, formatTime, rulesName, t } from "./i18n.js";

/** @param {string} name its value gets `data-<name>` */
function readout(name) {
  const [label, value] = [h("span", { class: "status-label" }), h("b")];
  const element = h("div", { class: `readout readout-${name}` }, label, value);
  /** @type {(raw: string | number | null, text: string) => void} */
  const write = (raw, text) => {
    setAttributes(value, { [`data-${name}`]: raw });
    setText(label, t(`status.${name}`));
    setText(value, text);
  };
  return { element, write };
}

const [score, balance, moves, seconds, deal] = ["score", "balance", "moves", "seconds", "deal"].map(
  readout,
);
const summary = h("span", { class: "status-rules" });
const assisted = h("span", { class: "status-tag", "data-assisted": true });
const mode = h("span", { class: "status-tag" });
const extras = h("div", { class: "status-extras" }, summary);

/** @param {HTMLElement} element shown beside the deal if it is a `.status-tag`, or else at the end */
export function addStatusItem(element) {
  if (element.matches(".status-tag")) mode.before(element);
  else extras.prepend(element);
}

/** @type {(tag: HTMLElement, key: string, shown: boolean) => void} */
function writeTag(tag, key, shown) {
  tag.hidden = !shown;
  if (!shown) return;
  setText(tag, t(key));
  tag.title = t(`${key}-why`);
}

/** @param {import("./types.js").State} state */
function writeAll(state) {
  const { scoring } = state.rules;
  score.write(state.score, scoring === "none" ? "–" : formatScore(state.score, scoring));
  balance.write(state.balance, formatMoney(state.balance));
  balance.element.hidden = !state.cumulative;
  moves.write(state.moves, formatNumber(state.moves));
  deal.write(state.deal, state.deal ?? t("status.own-deal"));
  setText(summary, rulesName(state.rules));
  writeTag(assisted, "status.assisted", state.assisted && state.mode === "counted");
  writeTag(mode, `status.${state.mode}`, state.mode !== "counted");
  mode.dataset.mode = state.mode;
}

/** @param {import("./types.js").Session} session */
export function installStatus(session) {
  byId("status").append(
    h(
      "div",
      { class: "status-figures" },
      ...[score, balance, moves, seconds].map((r) => r.element),
    ),
    h("div", { class: "status-deal" }, deal.element, mode, assisted),
    extras,
  );
  const writeClock = () => seconds.write(secondsShown, formatTime(secondsShown));
  writeAll(session.state);
  writeClock();
  session.on("state", writeAll);
  onSecond(writeClock);
}
