// The daily deals: the calendar's command, and the invitations to today's easy deal.

import { askCoach } from "../coach/asking.js";
import { addCommand } from "../commands.js";
import { button } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { hideBanner, showBanner } from "../messages.js";
import { recall, remember } from "../remembered.js";
import { RequestError } from "../session.js";
import { slots } from "../slots.js";
import { refreshToolbar } from "../toolbar.js";
import { isWon, openCalendar, readCalendar } from "./calendar.js";
import { dayIn, today } from "./days.js";
import { playDay } from "./play.js";

const INVITED = "invited on";

/** @param {import("../types.js").Session} session */
export function install(session) {
  /** @type {import("./calendar.js").Calendar | null} */
  let calendar = null;
  let readFor = "";
  const open = (day = today()) => openCalendar(session, day);
  const playToday = () => playDay(session, "easy", today());
  const isWaiting = () => !calendar?.days[today()] && dayIn(session.state.label) !== today();
  /** It stays in the win panel, which opens before the calendar has been read again. */
  const afterWin = h("button", { type: "button", class: "button", id: "win-daily" });

  function writeAfterWin() {
    const isDone = isWon(calendar?.days[today()]) || dayIn(session.state.label) === today();
    const count = calendar?.streak;
    const streak = count ? t("daily.win-streak", { count }) : t("daily.calendar");
    afterWin.textContent = isDone ? streak : t("daily.play-today");
    afterWin.onclick = isDone ? () => open() : playToday;
  }

  /** Once a day. A very first visit has its own question, and nothing else. */
  function invite() {
    if (recall(INVITED) === today()) return;
    remember(INVITED, today());
    if (!session.state.level_chosen || session.state.won || !isWaiting()) return;
    const play = button(t("daily.play"), playToday, { class: "primary", id: "play-today" });
    const later = button(t("daily.later"), () => hideBanner("invitation"));
    showBanner("invitation", t("daily.invitation"), play, later);
  }

  /** Read the calendar again whenever it may have changed, which midnight does too. */
  async function follow() {
    const subject = `${today()} ${session.state.uid} ${session.state.outcome}`;
    if (subject === readFor) return;
    readFor = subject;
    invite();
    try {
      calendar = await readCalendar(session);
      if (
        calendar.unconfirmed &&
        (await askCoach(session, "daily/confirm", {}, () => readFor === subject))
      ) {
        calendar = await readCalendar(session);
      }
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.code === "offline") readFor = "";
    }
    writeAfterWin();
    refreshToolbar();
  }

  addCommand({
    id: "calendar",
    text: "daily.calendar",
    icon: "today",
    keys: ["T", "K"],
    order: 130,
    marked: () => !!calendar && isWaiting(),
    run: () => open(),
    reopen: open,
  });
  slots.invitation.push(() => {
    writeAfterWin();
    return afterWin;
  });
  session.on("position", () => hideBanner("invitation"));
  session.on("state", follow);
  follow();
}
