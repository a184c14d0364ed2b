// A bar under the table that plays through a sequence, with pause, step and speed.

import { iconButton } from "../dialog.js";
import { byId, h, topDialog } from "../dom.js";
import { keepingFocus } from "../focus.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { enter } from "../navigation.js";
import { showView } from "./shown.js";

/** @import { Child } from "../dom.js" */

const STEP_MS = 800;
const SPEEDS = [0.5, 1, 2, 4, 8];

/** @type {(() => void) | null} Only one plays at a time. */
let closeCurrent = null;

/**
 * @param {object} sequence
 * @param {string} sequence.title
 * @param {number} sequence.length how many steps follow the start
 * @param {(step: number) => unknown} sequence.show brings the table to a step. It may return a
 *   promise, and `false` closes the bar
 * @param {boolean} [sequence.seekable] whether it can also go back, and jump
 * @param {number} [sequence.start] the step that the table is at
 * @param {boolean} [sequence.paused]
 * @param {Child[]} [sequence.buttons]
 * @param {Element} [sequence.parent] holds the bar, in a screen that has a board of its own
 * @param {(byPlayer: boolean) => void} [sequence.onClose]
 */
export function openPlayback(sequence) {
  const { title, length, show, seekable, start, paused, buttons, parent, onClose } = sequence;
  closeCurrent?.();
  let [step, playing, busy, timer] = [start ?? 0, !paused, false, 0];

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
    { "aria-label": t("playback.speed"), onchange: update },
    ...SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`)),
  );
  const toggle = iconButton("pause", "", () => {
    playing = !playing;
    if (playing && step === length && seekable) goTo(0);
    else update();
  });
  const bar = h(
    "section",
    { class: "playback", "aria-label": title },
    h("b", { class: "playback-title" }, title),
    seekable && iconButton("previous", t("playback.previous"), () => stepTo(step - 1)),
    toggle,
    iconButton("next", t("playback.next"), () => stepTo(step + 1)),
    seekable && slider,
    counter,
    speed,
    ...(buttons ?? []),
    iconButton("close", t("close"), () => close(true)),
  );

  function update() {
    clearTimeout(timer);
    playing &&= step < length;
    if (playing && bar.isConnected)
      timer = setTimeout(goTo, STEP_MS / Number(speed.value), step + 1);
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
  async function goTo(wanted) {
    if (busy || wanted < 0 || wanted > length) return update();
    busy = true;
    const shown = await show(wanted);
    [busy, step] = [false, wanted];
    if (shown === false) close();
    update();
  }

  /** @param {number} wanted */
  function stepTo(wanted) {
    playing = false;
    return goTo(wanted);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === "Escape" && !parent && !topDialog()) {
      // Else this same key would close a dialog that `onClose` opens.
      event.preventDefault();
      close(true);
    }
  }

  function close(byPlayer = false) {
    if (closeCurrent !== close) return;
    closeCurrent = null;
    entry?.leave();
    clearTimeout(timer);
    removeEventListener("keydown", onKey);
    keepingFocus(bar, () => bar.remove());
    onClose?.(byPlayer);
  }

  closeCurrent = close;
  const entry = parent ? null : enter("playback", () => close(true));
  addEventListener("keydown", onKey);
  (parent ?? byId("dock")).append(bar);
  update();
  toggle.focus();
  return { close, stepTo, step: () => step };
}

/**
 * Play through views of any game, read-only. Closing brings back the game in progress.
 * @param {import("../types.js").View[]} views
 * @param {{title: string, start?: number, paused?: boolean, buttons?: Child[], onClose?: (byPlayer: boolean) => void}} options
 */
export function watch(views, options) {
  const playback = openPlayback({
    ...options,
    length: views.length - 1,
    seekable: true,
    show: (step) => showView(views[step]),
    onClose: (byPlayer) => {
      showView(null);
      options.onClose?.(byPlayer);
    },
  });
  showView(views[options.start ?? 0]);
  return playback;
}

export const closePlayback = () => closeCurrent?.();
