// Dates as the player's own calendar has them, written YYYY-MM-DD.

import { language } from "../i18n.js";

/** @param {Date} date */
export function dayOf(date) {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

export const today = () => dayOf(new Date());

/** Noon, which no change to summer time can move to another day. @param {string} day */
export const dateOf = (day) => new Date(`${day}T12:00`);

/** @type {(day: string, days: number) => string} */
export function daysAfter(day, days) {
  const date = dateOf(day);
  date.setDate(date.getDate() + days);
  return dayOf(date);
}

/** @type {(day: string, parts?: Intl.DateTimeFormatOptions) => string} */
export const dayName = (day, parts = { month: "long", day: "numeric" }) =>
  dateOf(day).toLocaleDateString(language(), parts);

/** The day whose deal a game is, if its label names one. @param {string | null} label */
export const dayIn = (label) => label?.match(/^(?:easy|daily):(\d{4}-\d\d-\d\d)$/)?.[1];
