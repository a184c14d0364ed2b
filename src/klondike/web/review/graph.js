// The chance of winning through a game, with its marked moments. It is also the review's slider.

import { said } from "../coach/words.js";
import { h, shape } from "../dom.js";
import { formatMoney, t } from "../i18n.js";

/** @import { Review } from "./types.js" */

/** @param {(moment: number) => void} onChoose */
export function chanceGraph(onChoose) {
  const plot = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  const marks = h("div");
  const [top, bottom] = [h("span"), h("span")];
  const slider = h("input", {
    type: "range",
    "aria-label": t("review.graph"),
    oninput: () => onChoose(slider.valueAsNumber),
  });
  const drawing = h("div", { "aria-hidden": "true" }, plot, marks, h("p", {}, top, bottom));
  const element = h("div", { class: "review-graph" }, drawing, slider);

  /** @type {(review: Review, moment: number) => void} */
  function show(review, moment) {
    const { moments, verdicts, graph: values } = review;
    const [last, dollars] = [moments.length - 1, review.game.rules.scoring === "vegas"];
    const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
    const x = (/** @type {number} */ at) => (100 * at) / Math.max(last, 1);
    const y = (/** @type {number} */ value) => (100 * (high - value)) / (high - low);
    const line = values.map((value, at) => `${x(at)} ${y(value)}`).join("L");
    const lost = verdicts.map((verdict, at) =>
      verdict === "loss" ? `M${x(at)} 0H${x(Math.min(at + 1, last))}V100H${x(at)}z` : "",
    );
    plot.replaceChildren(
      shape("path", { class: "lost", d: lost.join("") }),
      shape("path", { class: "area", d: line && `M0 100L${line}V100z` }),
      shape("path", { class: "line", d: line && `M${line}` }),
      shape("path", { class: "cursor", d: `M${x(moment)} 0V100` }),
    );
    marks.replaceChildren(
      ...moments.flatMap((each, at) => {
        if (!each.mark) return [];
        const mark = h("i", { "data-mark": each.mark });
        Object.assign(mark.style, { left: `${x(at)}%`, top: `${y(values[at] ?? low)}%` });
        return mark;
      }),
    );
    top.textContent = dollars ? formatMoney(Math.round(high)) : "100%";
    bottom.textContent = dollars ? formatMoney(Math.round(low)) : "0%";
    slider.max = String(last);
    slider.valueAsNumber = moment;
    slider.setAttribute("aria-valuetext", said(moments[moment].name));
  }
  return { element, show };
}
