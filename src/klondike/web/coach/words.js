// Showing the coach's sentences, which arrive ready in every language.

import { h } from "../dom.js";
import { language } from "../i18n.js";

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
