// Showing the coach's sentences, which arrive ready in every language.

import { h } from "../dom.js";
import { language, t } from "../i18n.js";

/** @typedef {Record<string, string>} Words */
/** @typedef {{words: Words, tone: import("../board/marks.js").Tone | null}} Paragraph */

/**
 * The added character asks for the plain suit, which a phone would else draw as an emoji.
 * @param {Words} words
 */
export const said = (words) => words[language()].replace(/[♣♦♥♠]/g, "$&\uFE0E");

/** @param {Paragraph[]} story one with a tone has the colour of its arrow on the cards */
export const paragraphs = (story) =>
  story.map(({ words, tone }) => h("p", { "data-tone": tone }, said(words)));

const GRADES = ["winnable", "easy", "medium", "hard"];
/**
 * How a deal was chosen, from the label that is stored with its game.
 * @param {string | null} label
 */
export function labelName(label) {
  if (label && GRADES.includes(label)) return t(`coach.label.${label}`);
  const date = new Date(`${label?.match(/^daily:(.*)/)?.[1]}T12:00`);
  if (Number.isNaN(date.getTime())) return "";
  const day = date.toLocaleDateString(language(), { month: "long", day: "numeric" });
  return t("coach.label.daily", { date: day });
}
