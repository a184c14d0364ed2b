// The status bar: score, moves, clock, and which deal this is.

import { onSecond, secondsShown } from "./clock.js";
import { runCommand } from "./commands.js";
import { iconButton } from "./dialog.js";
import { byId, h, setAttributes, setText } from "./dom.js";
import {
  drawName,
  formatMoney,
  formatNumber,
  formatScore,
  formatTime,
  labelName,
  rulesName,
  t,
} from "./i18n.js";

/** @param {string} name its value gets `data-<name>` */
function readout(name) {
  const [label, value] = [h("span", { class: "status-label" }), h("b")];
  const element = h("div", { class: `readout readout-${name}` }, label, value);
  /** @type {(raw: string | number | null, text: string, key?: string) => void} */
  const write = (raw, text, key = name) => {
    setAttributes(value, { [`data-${name}`]: raw });
    setText(label, t(`status.${key}`));
    setText(value, text);
  };
  return { element, write };
}

const [score, balance, moves, seconds, deal] = ["score", "balance", "moves", "seconds", "deal"].map(
  readout,
);
const summary = h("span", { class: "status-rules" });
const kind = h("span", { class: "status-tag deal-tag" });
const pause = iconButton("pause", "", () => runCommand("pause"));
// A click leaves the focus alone, so that Space and Enter go on meaning the cards.
pause.addEventListener("mousedown", (event) => event.preventDefault());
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
  const points = scoring === "none" ? "–" : formatScore(state.score, scoring);
  score.write(state.score, points, scoring === "vegas" ? "money" : "score");
  balance.write(state.balance, formatMoney(state.balance));
  balance.element.hidden = !state.cumulative;
  moves.write(state.moves, formatNumber(state.moves));
  deal.write(state.deal, state.deal ?? t("status.own-deal"));
  seconds.element.hidden = !state.settings.clock;
  setAttributes(pause, { "aria-label": t("playback.pause"), title: t("playback.pause") });
  const random = state.settings.deals === "any" && state.deal && t("coach.deals.any");
  const level = labelName(state.label) || random;
  setText(kind, [level, drawName(state.rules.draw)].filter(Boolean).join(" · "));
  kind.dataset.label = state.label ?? "";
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
    h("div", { class: "status-deal" }, kind, deal.element, mode, assisted),
    extras,
    pause,
  );
  const writeClock = () => seconds.write(secondsShown, formatTime(secondsShown));
  writeAll(session.state);
  writeClock();
  session.on("state", writeAll);
  onSecond(writeClock);
}
