// A bar that plays through a sequence, with pause, step and speed.

import { iconButton } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";

const STEP_MS = 800;
const SPEEDS = [0.5, 1, 2, 4, 8];

/**
 * @param {object} sequence
 * @param {string} sequence.title
 * @param {number} sequence.length how many steps follow the start
 * @param {(step: number) => unknown} sequence.show brings a board to a step
 * @param {Element} sequence.parent holds the bar, which stops when it leaves the page
 * @param {import("../dom.js").Child[]} [sequence.buttons]
 */
export function openPlayback({ title, length, show, parent, buttons = [] }) {
  let [step, playing, timer] = [0, true, 0];

  const counter = h("span", { class: "playback-count" });
  const oninput = () => stepTo(slider.valueAsNumber);
  const slider = h("input", {
    type: "range",
    max: length,
    "aria-label": t("playback.move"),
    oninput,
  });
  const speed = h(
    "select",
    { "aria-label": t("playback.speed"), onchange: () => goTo(step) },
    ...SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`)),
  );
  const toggle = iconButton("pause", "", () => {
    playing = !playing;
    goTo(playing && step === length ? 0 : step);
  });
  const bar = h(
    "section",
    { class: "playback", "aria-label": title },
    iconButton("previous", t("playback.previous"), () => stepTo(step - 1)),
    toggle,
    iconButton("next", t("playback.next"), () => stepTo(step + 1)),
    slider,
    counter,
    speed,
    ...buttons,
  );

  /** @param {number} wanted */
  function goTo(wanted) {
    clearTimeout(timer);
    if (!bar.isConnected) return;
    if (wanted !== step && wanted >= 0 && wanted <= length) {
      step = wanted;
      show(step);
    }
    playing &&= step < length;
    if (playing) timer = setTimeout(goTo, STEP_MS / Number(speed.value), step + 1);
    const action = playing ? "pause" : "play";
    if (toggle.dataset.action !== action) {
      toggle.replaceChildren(icon(action));
      toggle.ariaLabel = toggle.title = t(`playback.${action}`);
      toggle.dataset.action = action;
    }
    slider.valueAsNumber = step;
    counter.textContent = `${step} / ${length}`;
  }

  /** @param {number} wanted */
  function stepTo(wanted) {
    playing = false;
    goTo(wanted);
  }

  parent.append(bar);
  goTo(0);
  toggle.focus();
}
