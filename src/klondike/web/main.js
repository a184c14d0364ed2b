// Puts the page together: first the cards and the means to move them, then everything else.

import { installAppearance } from "./appearance.js";
import { installClock } from "./clock.js";
import { installCommands, inTurn, reopen } from "./commands.js";
import { ignoreDoubleTapsIntoDialogs, withdrawQuestion } from "./dialog.js";
import { embedded } from "./dom.js";
import { installMenu } from "./menu.js";
import { clearAddress, installNavigation } from "./navigation.js";
import { followOpening, sayForfeit } from "./screens/games.js";
import { welcome } from "./screens/new-game.js";
import { installStuck } from "./screens/stuck.js";
import { installWin } from "./screens/win.js";
import { Session } from "./session.js";
import { installSound } from "./sound.js";
import { installStatus } from "./status.js";
import { installAnnouncements } from "./table/announcements.js";
import { installLastMove } from "./table/last-move.js";
import { installMoves } from "./table/moves.js";
import { installTable } from "./table/shown.js";
import { installToolbar } from "./toolbar.js";
import * as transport from "./transport.js";
import { installTrouble } from "./trouble.js";

export const session = new Session(transport, await transport.firstState());
const LINK_FIELDS = ["deal", ...Object.keys(session.state.rules)];
/** The folders whose index.js adds to the page. @type {string[]} */
const FEATURES = embedded("features");

/** Open the game that the page's address names. */
async function openLink() {
  const query = location.search.slice(1);
  const named = LINK_FIELDS.some((name) => new URLSearchParams(query).has(name));
  return named && (await session.send("game/open", { query }))
    ? { query, answer: session.state }
    : null;
}

/** @param {Awaited<ReturnType<typeof openLink>>} link */
async function installTheRest(link) {
  // A feature that fails leaves the table playable.
  const install = (/** @type {string} */ name) =>
    import(`./${name}/index.js`).then(({ install }) => install(session)).catch(reportError);
  await Promise.all(FEATURES.map(install));
  installMenu();
  installToolbar(session);
  // These offer the commands of the features, and show what those add.
  installStuck(session);
  installWin(session);
  installNavigation(reopen);
  if (!link) return;
  sayForfeit(link.answer);
  followOpening(session, { query: link.query }, link.answer).then(clearAddress);
}

installAppearance(session);
installTrouble(session);
const link = await openLink();
if (location.search && !link?.answer.must_ask) clearAddress();
installStatus(session);
installTable(session);
installMoves(session);
installCommands(session);
session.on("state", withdrawQuestion);
ignoreDoubleTapsIntoDialogs();
installAnnouncements(session);
installSound(session);
installClock(session);
installLastMove(session);
if (!link) welcome(session);
const rest = installTheRest(link);
inTurn(() => rest);
