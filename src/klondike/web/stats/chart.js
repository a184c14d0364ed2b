// A small line chart over the games played.

import { h, shape } from "../dom.js";
import { language, t } from "../i18n.js";

/** @typedef {{game: number, time: number, value: number}} Point */
/** @typedef {{name: string, points: Point[]}} Line */

/** @param {Point} point */
const dateOf = ({ time }) =>
  new Date(1000 * time).toLocaleDateString(language(), { dateStyle: "medium" });

/**
 * @param {string} kind becomes `data-chart`
 * @param {string} title
 * @param {Line[]} allLines the first has a point for every game that is shown
 * @param {(value: number) => string} write
 * @param {number} [ceiling] of the scale; by default the highest value
 */
export function chart(kind, title, allLines, write, ceiling = 0) {
  const lines = allLines.filter(({ points }) => points.length > 1);
  const main = lines[0].points;
  const [first, last] = [main[0], main[main.length - 1]];
  const values = lines.flatMap(({ points }) => points.map(({ value }) => value));
  const low = Math.min(0, ...values);
  const high = Math.max(ceiling, low + 1, ...values);
  const x = (/** @type {number} */ game) => (100 * (game - first.game)) / (last.game - first.game);
  const y = (/** @type {number} */ value) => (100 * (high - value)) / (high - low);

  const said = { title, from: write(first.value), to: write(last.value), count: last.game };
  const plot = shape("svg", {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": t("stats.chart.said", said),
  });
  const paths = lines.map(({ points }, index) => {
    const d = `M${points.map(({ game, value }) => `${x(game)} ${y(value)}`).join("L")}`;
    return shape("path", { d, "data-line": index });
  });
  plot.append(shape("path", { class: "zero", d: `M0 ${y(0)}H100` }), ...paths.reverse());

  const legend = lines.map(({ name, points }, index) =>
    h("span", { "data-line": index }, `${name} ${write(points[points.length - 1].value)}`),
  );

  /** @type {(kind: string, ...labels: string[]) => HTMLElement} */
  const axis = (kind, ...labels) =>
    h("div", { class: `${kind} note` }, ...labels.map((label) => h("span", {}, label)));
  return h(
    "figure",
    { class: "chart", "data-chart": kind },
    h("h3", {}, title),
    axis("values", write(high), write(low)),
    plot,
    axis("dates", dateOf(first), dateOf(last)),
    h("p", { class: "legend note" }, ...legend),
  );
}
