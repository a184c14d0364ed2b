// The ends of a game: a sure win, a win, and no more moves.

import { ask } from "../coach/asking.js";
import { commands, isEnabled } from "../commands.js";
import { button, iconButton } from "../dialog.js";
import { byId, fill, h, topDialog } from "../dom.js";
import { keepingFocus } from "../focus.js";
import { formatTime, t } from "../i18n.js";
import { announce, hideBanner, showBanner } from "../messages.js";
import { on, RequestError, read, send, state } from "../session.js";
import { slots } from "../slots.js";
import { startCascade, stopCascade } from "../table/cascade.js";
import { isShowing, onDrawn, table } from "../table/shown.js";
import { commandLabel } from "../toolbar.js";
import { winContent } from "./win.js";

const panel = h("section", {
  class: "win",
  "data-won": true,
  "aria-labelledby": "win-title",
  tabindex: -1,
});
/** @type {import("./win.js").Findings & {uid: string, closed?: boolean}} */
let win = { uid: "" };
let shownFor = "";

function closePanel() {
  stopCascade();
  win.closed = true;
  showPanel();
  send("game/close-win");
}

function showPanel() {
  keepingFocus(panel, () => {
    if (!state.won || isShowing()) return panel.remove();
    panel.classList.toggle("small", state.win_closed || !!win.closed);
    fill(panel, ...winContent(win, closePanel));
    if (!panel.isConnected) byId("main").append(panel);
  });
}

/** Fill the panel in as the answers come. Without them, it still says what the game itself does. */
async function lookInto() {
  const { uid } = state;
  /** @type {typeof win} */
  const own = { uid, shortest: "looking" };
  win = own;
  const isWanted = () => win === own && state.uid === uid && !own.closed && !state.win_closed;
  try {
    own.records = await read("game/records", { uid });
    showPanel();
    const answer = await ask("shortest", { uid }, isWanted);
    own.shortest = answer ? (answer.shortest ?? "not-found") : undefined;
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    own.shortest = undefined;
    // Ask again when the session is back.
    if (error.code === "offline") own.uid = "";
  }
  showPanel();
}

function showStuck() {
  const offered = slots.waysOut.flatMap((id) => commands.filter((command) => command.id === id));
  showBanner(
    "stuck",
    t("stuck"),
    ...offered.filter(isEnabled).map((command) => button(commandLabel(command), command.run)),
    iconButton("close", t("close"), () => hideBanner("stuck")),
  );
}

function refresh() {
  if (state.won && win.uid !== state.uid) lookInto();
  const live = !isShowing();
  const subject = JSON.stringify([live, state.revision, state.win_closed, state.settings.language]);
  if (subject === shownFor) return;
  shownFor = subject;
  showPanel();
  if (live && state.stuck) showStuck();
  else hideBanner("stuck");
}

export function installEndings() {
  refresh();
  on("state", refresh);
  onDrawn(() => {
    stopCascade();
    refresh();
  });
  on("position", (now, before) => {
    if (now.can_finish && !before.can_finish) announce(t("finish.sure"));
    if (!now.won || before.won || isShowing()) return;
    const { seconds, moves } = now;
    announce(t("say.won", { time: formatTime(seconds), count: moves }));
    startCascade();
    // Not on a button, where one Enter too many would deal the next game.
    if (!topDialog()) panel.focus({ preventScroll: true });
  });
  table.addEventListener("pointerdown", (event) => event.button === 0 && stopCascade());
  addEventListener("keydown", (event) => event.key === "Escape" && stopCascade());
}
