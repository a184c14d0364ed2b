// The page's texts, which come from texts/*.json and the rules, and the ways numbers are written.

import { embedded } from "./dom.js";

/** @import { Declaration } from "./types.js" */

/** @type {Record<string, Record<string, string>>} */
const TEXTS = embedded("texts");
/** @type {Declaration[]} */
export const RULES = embedded("rules");
const ALWAYS_NAMED = ["variant", "draw", "scoring"];

/** @returns {string} "en" or "ko" */
export const language = () => document.documentElement.lang;

/** @param {unknown} choice the player's, where "auto" takes the browser's first of the two */
export function setLanguage(choice) {
  const wanted = [choice, ...navigator.languages.map((tag) => tag.toLowerCase().split("-")[0])];
  document.documentElement.lang = wanted.find((code) => code === "en" || code === "ko") ?? "en";
}

/**
 * A text in the current language. `{name}` stands for a value, and `{name|card|cards}` for the
 * word that suits its number.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const text = TEXTS[key]?.[language()];
  if (text === undefined) {
    reportError(new Error(`No text for ${key}`));
    return key;
  }
  return text.replace(/\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g, (_, name, one, many) => {
    const value = values[name];
    if (one !== undefined) return value === 1 ? one : many;
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

/** @param {number} value */
export function formatNumber(value) {
  // Loading the browser's number formats would delay the first cards.
  const isPlain = Number.isInteger(value) && Math.abs(value) < 1000;
  return (isPlain ? String(value) : value.toLocaleString(language())).replace("-", "−");
}

/** @param {number} dollars */
export function formatMoney(dollars) {
  return `${dollars < 0 ? "−" : ""}$${formatNumber(Math.abs(dollars))}`;
}

/**
 * @param {number} score
 * @param {string} scoring
 */
export function formatScore(score, scoring) {
  return scoring === "vegas" ? formatMoney(score) : formatNumber(score);
}

/** @param {number} seconds */
export function formatTime(seconds) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** @param {number} time in seconds since 1970 */
export function formatDate(time) {
  return new Date(1000 * time).toLocaleString(language(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

/**
 * How a deal was chosen, such as "Easy deal".
 * @param {string | null} label
 */
export function labelName(label) {
  const day = label?.match(/^(?:daily|easy):(.*)/)?.[1];
  if (!day) return label && `coach.label.${label}` in TEXTS ? t(`coach.label.${label}`) : "";
  const date = new Date(`${day}T12:00`).toLocaleDateString(language(), {
    month: "long",
    day: "numeric",
  });
  return t(label?.includes("easy") ? "coach.label.daily-easy" : "coach.label.daily", { date });
}

/** @type {(rule: Declaration, values: Record<string, unknown>) => boolean} */
export const hasEffect = ({ only_with }, values) =>
  Object.entries(only_with).every(([other, needed]) => needed.includes(values[other]));

/**
 * @param {Declaration} rule
 * @param {any} value
 * @param {"label" | "tag"} kind a tag is understood without the rule's own name
 */
export function valueName({ choices, other, label }, value, kind) {
  const key = choices.find((choice) => choice.value === value)?.[kind];
  return t(key ?? other ?? label, { count: value });
}

/** @param {number} draw */
export function drawName(draw) {
  return `draw.${draw}` in TEXTS ? t(`draw.${draw}`) : t("draw.other", { count: draw });
}

/**
 * Such as "Classic · Draw three · Vegas", and then each rule that is unusual.
 * @param {Record<string, unknown>} values
 */
export function rulesName(values) {
  const isNamed = (/** @type {Declaration} */ rule) =>
    !rule.taste && hasEffect(rule, values) && (values[rule.name] ?? rule.default) !== rule.default;
  const named = [
    ...RULES.filter(({ name }) => ALWAYS_NAMED.includes(name)),
    ...RULES.filter((rule) => !ALWAYS_NAMED.includes(rule.name) && isNamed(rule)),
  ];
  return named.map((rule) => valueName(rule, values[rule.name], "tag")).join(" · ");
}
