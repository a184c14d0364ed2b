// The game's clock, and the heartbeat that runs the session's own and notices other tabs.

import { topDialog } from "./dom.js";

const BEAT_SECONDS = 2;
/** How far the clock runs on without word from the session. */
const LONGEST_GUESS_SECONDS = 4;
const DRIFT_SECONDS = 0.25;

/** @type {import("./types.js").Session} */
let session;
/** The page's time at the game's second 0, or null while the clock stands. @type {number | null} */
let origin = null;
/** The whole seconds on show. Within one attempt at a game, they never fall. */
export let secondsShown = 0;
/** @type {(() => void)[]} */
const listeners = [];
let [timer, beatAt, beating, wasWatching] = [0, 0, false, false];

const pageSeconds = () => performance.now() / 1000;

const isWatching = () => !document.hidden && !topDialog();

/** @param {() => void} listener called when `secondsShown` may have changed */
export function onSecond(listener) {
  listeners.push(listener);
}

/** Show the time, and wake again just after the next whole second. */
function run() {
  const guess = origin === null ? session.state.seconds : pageSeconds() - origin;
  const seconds = Math.min(guess, session.state.seconds + LONGEST_GUESS_SECONDS);
  secondsShown = Math.max(secondsShown, Math.floor(seconds));
  for (const listener of listeners) listener();
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(wake, origin === null ? 500 : 1005 - (guess % 1) * 1000);
}

function wake() {
  run();
  // Beats fall on even seconds, so that the timed penalty shows as soon as it is due.
  const even = origin !== null && secondsShown % BEAT_SECONDS === 0;
  if (even || pageSeconds() - beatAt >= BEAT_SECONDS || isWatching() !== wasWatching) beat();
}

async function beat() {
  if (beating) return;
  [beatAt, beating, wasWatching] = [pageSeconds(), true, isWatching()];
  await session.tick(wasWatching);
  beating = false;
}

/** @type {import("./session.js").Listener} */
function hear(now, before, cause) {
  if (now.uid !== before.uid || now.seconds < before.seconds || !now.clock_runs) {
    [origin, secondsShown] = [null, Math.floor(now.seconds)];
  }
  const heard = pageSeconds() - now.seconds;
  if (!now.clock_runs || !isWatching()) origin = null;
  // An answer can only be late, so the earliest origin is the truest.
  else if (origin === null || heard < origin) origin = heard;
  // No delay explains an answer that is earlier than its question: the session has stood still.
  else if (cause === "tick" && now.seconds < beatAt - origin - DRIFT_SECONDS) origin = heard;
  run();
}

function pause() {
  [origin, wasWatching] = [null, false];
  run();
  // If the session is gone, its clock is not running either.
  session.request("tick", { watching: false }, { keepalive: true }).catch(() => {});
}

/** @param {typeof session} given */
export function installClock(given) {
  session = given;
  session.on("state", hear);
  session.on("failure", (error) => {
    if (error.code === "offline") origin = null;
  });
  const follow = () => isWatching() !== wasWatching && !document.hidden && beat();
  new MutationObserver(follow).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  const resume = () => beat().then(wake);
  document.addEventListener("visibilitychange", () => (document.hidden ? pause() : resume()));
  wake();
}
