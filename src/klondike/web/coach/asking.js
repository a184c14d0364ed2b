// Asking a question that takes thought, and getting leave to see hidden cards.

import { confirm } from "../dialog.js";
import { t } from "../i18n.js";
import { recall, remember } from "../remembered.js";
import { RequestError } from "../session.js";

/** @import { Session } from "../types.js" */
/** @typedef {"preparing" | "thinking"} Wait */

const USED = "coach used";
// Asking again picks up whatever the coach has done by then.
const LONGEST_WAIT_MS = 180_000;

/**
 * Ask until there is an answer. Throws `RequestError`, also if none comes in time.
 * @param {Session} session
 * @param {string} name of an action under coach/
 * @param {Record<string, unknown>} body
 * @param {() => boolean} isWanted checked before every use of what comes back
 * @param {(wait: Wait, soFar: any) => void} [onWait]
 * @returns {Promise<any>} the answer, or null if it was cancelled or is no longer wanted
 */
export async function askCoach(session, name, body, isWanted, onWait) {
  const deadline = performance.now() + LONGEST_WAIT_MS;
  while (isWanted()) {
    const answer = await session.request(`coach/${name}`, body);
    if (!isWanted() || answer.status === "cancelled") break;
    if (answer.status === "done") return answer;
    if (performance.now() > deadline) throw new RequestError({ error: "coach" });
    onWait?.(answer.status, answer);
  }
  return null;
}

/** @param {Wait} wait */
export const waitText = (wait) => t(`coach.${wait}`);

/**
 * Show an element while an option is on, and ask again for it whenever the position changes.
 * @param {Session} session
 * @param {HTMLElement} element
 * @param {string} setting
 * @param {string} name of the action
 * @param {(answer: any) => void} show takes the answer, or else a `Wait` or "unknown"
 */
export function keepCurrent(session, element, setting, name, show) {
  let askedAbout = "";

  async function follow() {
    const { revision, settings, won } = session.state;
    const subject = `${revision} ${settings.language}`;
    element.hidden = !settings[setting] || won;
    if (element.hidden) askedAbout = "";
    if (element.hidden || askedAbout === subject) return;
    askedAbout = subject;
    show("thinking");
    try {
      const isWanted = () => askedAbout === subject;
      const answer = await askCoach(session, name, { revision }, isWanted, (wait) => show(wait));
      if (answer) show(answer);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (askedAbout !== subject) return;
      show("unknown");
      // Ask again when the server is back.
      if (error.code === "offline") askedAbout = "";
    }
  }

  session.on("state", follow);
  follow();
}

let agreedFor = "";

/**
 * Whether the coach may look at this game's hidden cards. The player is asked once a game.
 * @param {Session} session
 */
export async function mayLook(session) {
  const { uid, assisted, won, mode, outcome } = session.state;
  if (assisted || won || agreedFor === uid) return true;
  const isCounted = mode === "counted" && outcome === "playing";
  const text = t(isCounted ? "coach.look.counted" : "coach.look.text");
  const agreed = await confirm(t("coach.look.title"), text, t("coach.look.yes"));
  if (agreed) agreedFor = uid;
  return agreed && uid === session.state.uid;
}

/** @param {Session} session whose game has been marked, which the page should show at once */
export function showAssisted({ state, tick }) {
  if (!state.assisted && !state.won) tick(!document.hidden);
}

/**
 * Have the coach ready before the first hint, for a player who is likely to ask for one.
 * @param {Session} session
 */
export function installWarmUp({ request }) {
  let warm = false;
  const warmUp = () => {
    if (!warm) request("coach/prepare", {}, { patient: true }).catch(() => {});
    warm = true;
  };
  document.addEventListener("pointerover", ({ target }) => {
    if (target instanceof Element && target.closest('[data-command="hint"]')) warmUp();
  });
  if (recall(USED)) setTimeout(warmUp, 500);
}

export function rememberUse() {
  remember(USED, "1");
}
