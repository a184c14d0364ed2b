// Statistics, the history of games, the ledger and their files, as the tabs of one dialog.

import { addCommand } from "../commands.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { rulesName, t } from "../i18n.js";
import { slots } from "../slots.js";
import { explain } from "../trouble.js";
import { filesTab } from "./files.js";
import { historyTab } from "./history.js";
import { ledgerTab } from "./ledger.js";
import { summaryTab } from "./summary.js";

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../types.js" */
/** @import { Summary } from "./summary.js" */

/**
 * @typedef {object} Choice what the dialog shows
 * @property {string} tab
 * @property {string | null} rules a set's key, "" for all, or null for those on the table
 * @property {string} kind of the games in the history
 * @property {number} start how many newer rows the history or the ledger skips
 */

/**
 * @typedef {object} Screen what a tab works with
 * @property {Session} session
 * @property {Choice} choice
 * @property {Summary} summary
 * @property {(changes?: Partial<Choice>) => Promise<void>} go shows fresh figures
 * @property {() => void} close
 */

const JUDGING_MS = 1200;
const CHECK_AFTER_MS = 2000;
/** @type {Choice} */
const AT_FIRST = { tab: "summary", rules: null, kind: "all", start: 0 };

/** @param {Screen} screen */
function allTabs({ session: { state }, summary: { sets } }) {
  const vegas = [state.rules, ...sets.map(({ rules }) => rules)].some((r) => r.scoring === "vegas");
  const hasMoney = vegas || state.balance !== 0;
  return [
    { id: "summary", text: "stats.tab.summary", content: summaryTab },
    ...slots.statistics,
    { id: "history", text: "stats.tab.history", content: historyTab },
    ...(hasMoney ? [{ id: "ledger", text: "status.balance", content: ledgerTab }] : []),
    { id: "data", text: "stats.tab.data", content: filesTab },
  ];
}

/** @param {Screen} screen */
function controls(screen) {
  const { choice, summary, go } = screen;
  const tabs = allTabs(screen).map(({ id: tab, text }) => {
    const input = h("input", {
      type: "radio",
      name: "stats-tab",
      id: `stats-${tab}`,
      checked: tab === choice.tab,
      onchange: () => go({ tab, start: 0 }),
    });
    return h("label", { class: "choice" }, input, h("span", {}, t(text)));
  });
  const rules = h(
    "select",
    {
      id: "stats-rules",
      "aria-label": t("stats.rules"),
      hidden: ["ledger", "data"].includes(choice.tab) || !summary.sets.length,
      onchange: () => go({ rules: rules.value, start: 0 }),
    },
    h("option", { value: "" }, t("stats.all-rules")),
    ...summary.sets.map((set) =>
      h("option", { value: set.key, selected: set.key === summary.key }, rulesName(set.rules)),
    ),
  );
  const group = { class: "choices", role: "radiogroup", "aria-label": t("stats.title") };
  return h("div", { class: "stats-controls" }, h("div", group, ...tabs), rules);
}

/**
 * @param {Session} session
 * @param {Choice} choice
 */
async function openStatistics(session, choice) {
  let [turn, timer, failed] = [0, 0, false];
  /** @type {Summary | null} */
  let latest = null;
  const dialog = openDialog("stats", () => {
    turn++;
    clearTimeout(timer);
    clearTimeout(checking);
    stopListening();
  });
  const check = () => session.read("stats/check", {}, { patient: true });
  const checking = setTimeout(() => check().catch(() => {}), CHECK_AFTER_MS);
  // Any answer shows that a session which was away is back. Another tab may have ended a game.
  const stopListening = session.on("state", (now, before) => {
    const isRepaired = now.notices.length > before.notices.length;
    if (failed || isRepaired || now.uid !== before.uid || now.outcome !== before.outcome) go();
  });

  /** The solver judges lost games only while it is asked to, so keep asking until it is done. */
  async function judge(/** @type {number} */ asked) {
    await session.request("coach/verdicts", {}).catch(() => {});
    const busy = () => dialog.element.querySelector("select:focus");
    const later = () => (busy() ? judge(asked) : go());
    if (asked === turn) timer = setTimeout(later, JUDGING_MS);
  }

  /** @param {Partial<Choice>} [changes] */
  async function go(changes = {}) {
    // Paging needs only the sets of rules from the summary, and those stay as they were.
    const paging = ("start" in changes || "kind" in changes) && !("rules" in changes);
    Object.assign(choice, changes);
    dialog.keep(choice);
    clearTimeout(timer);
    const asked = ++turn;
    failed = false;
    /** @type {Child[]} */
    let content;
    try {
      const query = choice.rules === null ? {} : { rules: choice.rules };
      /** @type {Summary} */
      const summary = (paging && latest) || (await session.read("stats/summary", query));
      latest = summary;
      const screen = { session, choice, summary, go, close: dialog.close };
      const tabs = allTabs(screen);
      const tab = tabs.find(({ id }) => id === choice.tab) ?? tabs[0];
      choice.tab = tab.id;
      content = [controls(screen), ...(await tab.content(screen))];
      if (summary.losses.unchecked && tab.id === "summary") judge(asked);
    } catch (error) {
      content = [h("p", { class: "problem", role: "alert" }, explain(error))];
      failed = asked === turn;
    }
    if (asked === turn) dialog.show(t("stats.title"), content);
  }
  // It opens at once, so that a slow answer cannot be asked for twice.
  dialog.show(t("stats.title"), []);
  await session.settled();
  await go();
}

/** @param {Session} session */
export function install(session) {
  addCommand({
    id: "stats",
    text: "stats.title",
    icon: "chart",
    keys: ["F4", "I"],
    order: 400,
    place: "wide",
    run: () => openStatistics(session, { ...AT_FIRST }),
    reopen: (place) => openStatistics(session, { ...AT_FIRST, ...place }),
  });
}
