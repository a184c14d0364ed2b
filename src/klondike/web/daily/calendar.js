// A month of daily deals, with the streak and the trophies. Any day up to today can be played.

import { button, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { explain } from "../trouble.js";
import { dateOf, dayName, daysAfter, today } from "./days.js";
import { playDay } from "./play.js";

/** @import { Session } from "../types.js" */
/** @import { Kind } from "./play.js" */
/** @typedef {Partial<Record<Kind, "won" | "helped" | "tried">>} Day */

/**
 * @typedef {object} Calendar as session/daily.py makes it
 * @property {Record<string, Day>} days
 * @property {number} streak
 * @property {number} longest
 * @property {Record<string, {trophy: string | null, next: [string, number] | null}>} months by
 *   their first days
 * @property {boolean} unconfirmed whether a game that came by a link may be a daily deal
 */

/** @type {Kind[]} */
const KINDS = ["easy", "daily"];
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
const CUP = "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4c0 4 1 5 3 5M17 6h3c0 4-1 5-3 5M12 15v5M8 20h8";

/** @type {(session: Session) => Promise<Calendar>} */
export const readCalendar = (session) =>
  session.read("daily/calendar", { today: today() }, { patient: true });

/** @param {Day} [day] */
const winsOf = (day = {}) => Object.values(day).filter((result) => result !== "tried").length;

/** @param {Day} [day] */
export const isWon = (day) => winsOf(day) > 0;

/** @param {string} day */
const firstOf = (day) => `${day.slice(0, 8)}01`;

/** @param {string} day */
const monthName = (day) => dayName(day, { year: "numeric", month: "long" });

/**
 * @param {string} day
 * @param {Day | undefined} results
 * @param {string} chosen
 * @param {(day: string) => void} choose
 */
function dayButton(day, results, chosen, choose) {
  const result = results && (isWon(results) ? "won" : "tried");
  const attributes = {
    type: "button",
    id: `day-${day}`,
    tabindex: day === chosen ? 0 : -1,
    disabled: day > today(),
    "data-day": day,
    "data-result": result,
    "aria-pressed": String(day === chosen),
    "aria-current": day === today() && "date",
    "aria-label": [dayName(day), result && t(`daily.${result}`)].filter(Boolean).join(", "),
    onclick: () => choose(day),
  };
  const ticks = h("i", {}, "✓".repeat(winsOf(results)));
  return h("button", attributes, String(dateOf(day).getDate()), ticks);
}

/**
 * The chosen day's month, in weeks from Sunday to Saturday.
 * @param {Calendar} calendar
 * @param {string} chosen
 * @param {(day: string) => void} choose
 */
function month({ days }, chosen, choose) {
  const first = firstOf(chosen);
  const start = daysAfter(first, -dateOf(first).getDay());
  const shown = Array.from({ length: 42 }, (_, index) => daysAfter(start, index));
  const heads = shown
    .slice(0, 7)
    .map((day) => h("small", { "aria-hidden": "true" }, dayName(day, { weekday: "narrow" })));
  const cells = shown
    .filter((day) => firstOf(day) <= first)
    .map((day) => (day < first ? h("span") : dayButton(day, days[day], chosen, choose)));
  /** @type {(name: string, sign: string, day: string) => HTMLElement} */
  const turner = (name, sign, day) =>
    button(sign, () => choose(day), {
      id: `month-${name}`,
      "aria-label": t(`daily.${name}`),
      disabled: day > today(),
    });
  const head = h(
    "div",
    { class: "beside" },
    turner("previous", "‹", daysAfter(first, -1)),
    h("b", { role: "status" }, monthName(first)),
    turner("next", "›", firstOf(daysAfter(first, 31))),
  );
  return h("div", { class: "month" }, head, h("div", { class: "calendar" }, ...heads, ...cells));
}

/** @type {(calendar: Calendar, chosen: string) => HTMLElement} */
function achievements({ streak, longest, months }, chosen) {
  /** @type {(name: string, count: number) => HTMLElement} */
  const figure = (name, count) =>
    h("p", { [`data-${name}`]: count }, t(`daily.${name}`), h("b", {}, t("daily.days", { count })));
  const trophies = Object.entries(months).map(
    ([first, { trophy }]) =>
      trophy &&
      h(
        "li",
        { "data-trophy": trophy },
        icon(CUP),
        `${dayName(first, { year: "numeric", month: "short" })} ${t(`daily.${trophy}`)}`,
      ),
  );
  const { next } = months[firstOf(chosen)] ?? {};
  const goal = next && t("daily.next-trophy", { trophy: t(`daily.${next[0]}`), count: next[1] });
  return h(
    "div",
    { class: "achievements" },
    h("div", { class: "streaks" }, figure("streak", streak), figure("longest", longest)),
    next !== null && h("p", { class: "note" }, goal || t("daily.note")),
    h("ul", { class: "trophies" }, ...trophies.reverse()),
  );
}

/** @type {(session: Session, chosen: string) => void} */
export function openCalendar(session, chosen) {
  /** @type {Calendar | null} */
  let calendar = null;
  const dialog = openDialog("calendar", () => stopListening());
  const stopListening = session.on("state", (now, before) => {
    if (failed || now.revision !== before.revision || now.label !== before.label) load();
  });
  let [failed, taps] = [false, 0];

  /** @param {string} day */
  function choose(day) {
    [chosen] = [day, today()].sort();
    dialog.keep(chosen);
    render();
  }

  /** Closing the calendar ends the wait for a deal, and so does another tap. @param {Kind} kind */
  async function play(kind) {
    const tap = ++taps;
    const isWanted = () => dialog.element.open && tap === taps;
    if (await playDay(session, kind, chosen, isWanted)) dialog.close();
  }

  /** @param {Kind} kind */
  function playButton(kind) {
    const results = calendar?.days[chosen] ?? {};
    const result = results[kind];
    const isNext = kind === KINDS.find((each) => (results[each] ?? "tried") === "tried");
    const attributes = { id: `play-${kind}`, class: isNext ? "primary" : "", autofocus: isNext };
    const element = button(t(`daily.kind.${kind}`), () => play(kind), attributes);
    element.append(h("small", {}, result ? t(`daily.${result}`) : dayName(chosen)));
    return element;
  }

  function render() {
    const content = calendar
      ? [month(calendar, chosen, choose), achievements(calendar, chosen)]
      : [];
    dialog.show(t("daily.calendar"), content, KINDS.map(playButton));
  }

  async function load() {
    failed = false;
    try {
      calendar = await readCalendar(session);
      render();
      document.getElementById(`day-${chosen}`)?.scrollIntoView({ block: "nearest" });
    } catch (error) {
      failed = true;
      dialog.show(t("daily.calendar"), [
        h("p", { class: "problem", role: "alert" }, explain(error)),
      ]);
    }
  }

  dialog.element.addEventListener("keydown", (event) => {
    const day = event.target instanceof HTMLElement && event.target.dataset.day;
    if (!day || !Object.hasOwn(STEPS, event.key)) return;
    event.preventDefault();
    choose(daysAfter(day, STEPS[event.key]));
    document.getElementById(`day-${chosen}`)?.focus();
  });
  render();
  load();
}
