// A win: first the cascade in the open, and then the panel.

import { button } from "../dialog.js";
import { byId, fill, h, topDialog } from "../dom.js";
import { keepingFocus } from "../focus.js";
import { formatTime, t } from "../i18n.js";
import { announce } from "../messages.js";
import { enter } from "../navigation.js";
import { isCascading, startCascade, stopCascade } from "../table/cascade.js";
import { onDrawn, table } from "../table/shown.js";
import { winContent } from "./win-panel.js";

/** @param {import("../types.js").Session} session */
export function installWin(session) {
  const panel = h("section", { "data-won": true, "aria-label": t("win.title"), tabindex: -1 });
  /** @type {{uid: string, records?: import("./win-panel.js").Records, closed?: boolean}} */
  let win = { uid: "" };
  let shownFor = "";
  /** @type {ReturnType<typeof enter> | null} */
  let screen = null;

  function close() {
    win.closed = true;
    stopCascade();
    show();
    session.send("game/close-win");
  }

  /** @param {boolean} isOpen */
  function letBackClose(isOpen) {
    if (!isOpen) screen?.leave();
    screen = isOpen ? (screen ?? enter("win", close)) : null;
  }

  function show() {
    const { state } = session;
    const size = isCascading() ? "aside" : state.win_closed || win.closed ? "small" : "whole";
    letBackClose(state.won && size !== "small");
    keepingFocus(panel, () => {
      if (!state.won) return panel.remove();
      panel.className = `win ${size}`;
      if (size === "aside") fill(panel, button(t("win.title"), stopCascade), t("win.tap"));
      else fill(panel, ...winContent(session, win.records, close));
      if (!panel.isConnected) byId("main").append(panel);
    });
  }

  /** Without an answer, the panel still says what the game itself does. */
  async function readRecords() {
    /** @type {typeof win} */
    const own = { uid: session.state.uid };
    win = own;
    const reading = session.read("game/records", { uid: own.uid }, { patient: true });
    own.records = await reading.catch(({ code }) => {
      // Ask again when the session is back.
      if (code === "offline") own.uid = "";
    });
    show();
  }

  function refresh() {
    const { won, uid, revision, win_closed, settings } = session.state;
    if (won && win.uid !== uid) readRecords();
    const subject = `${revision} ${win_closed} ${settings.language}`;
    if (subject !== shownFor) show();
    shownFor = subject;
  }

  refresh();
  session.on("state", refresh);
  onDrawn(stopCascade);
  session.on("position", (now, before) => {
    if (now.can_finish && !before.can_finish) announce(t("finish.sure"));
    if (!now.won || before.won) return;
    announce(t("say.won", { time: formatTime(now.seconds), count: now.moves }));
    startCascade(show);
    show();
    // Not on a button, where one Enter too many would deal the next game.
    if (!topDialog()) panel.focus({ preventScroll: true });
  });
  // Only a tap that began during the cascade ends it, and so never the winning one.
  table.addEventListener("pointerdown", () => {
    if (isCascading()) table.addEventListener("click", stopCascade, { once: true });
  });
  addEventListener("keydown", ({ key }) => ["Escape", "Enter", " "].includes(key) && stopCascade());
}
