// Puts the page together: first the cards and the means to move them, then everything else.

import { installAppearance } from "./appearance.js";
import { installClock } from "./clock.js";
import { installCommands, inTurn, reopen } from "./commands.js";
import { withdrawQuestion } from "./dialog.js";
import { embedded } from "./dom.js";
import { installMenu } from "./menu.js";
import { clearAddress, installNavigation } from "./navigation.js";
import * as session from "./session.js";
import { send, state } from "./session.js";
import { installSound } from "./sound.js";
import { installStatus } from "./status.js";
import { installAnnouncements } from "./table/announcements.js";
import { installMoves } from "./table/moves.js";
import { installTable } from "./table/shown.js";
import { installToolbar } from "./toolbar.js";
import { installTrouble } from "./trouble.js";

const LINK_FIELDS = ["deal", ...Object.keys(state.rules)];
/** The folders whose index.js adds to the page. @type {string[]} */
const FEATURES = embedded("features");

/** Open the game that the page's address names. */
async function openLink() {
  const query = location.search.slice(1);
  const named = LINK_FIELDS.some((name) => new URLSearchParams(query).has(name));
  return named && (await send("game/open", { query })) ? { query, answer: state } : null;
}

/** @param {Awaited<ReturnType<typeof openLink>>} link */
async function installTheRest(link) {
  const [games, share, options, rules, keys, endings] = await Promise.all([
    import("./screens/games.js"),
    import("./screens/share.js"),
    import("./screens/options.js"),
    import("./screens/rules.js"),
    import("./screens/keys.js"),
    import("./screens/endings.js"),
    // A feature that fails leaves the table playable.
    ...FEATURES.map((name) =>
      import(`./${name}/index.js`).then(({ install }) => install(session)).catch(reportError),
    ),
  ]);
  games.installGames();
  share.installShare();
  options.installOptions();
  rules.installRules();
  keys.installKeySheet();
  endings.installEndings();
  installMenu();
  installToolbar(session);
  installNavigation(reopen);
  if (!link) return;
  games.sayForfeit(link.answer);
  games.finishOpening({ query: link.query }, link.answer).then(clearAddress);
}

installAppearance(session);
installTrouble();
const link = await openLink();
if (location.search && !link?.answer.must_ask) clearAddress();
installStatus(session);
installTable(session);
installMoves(session);
installCommands(session);
session.on("state", withdrawQuestion);
installAnnouncements(session);
installSound(session);
installClock(session);
const rest = installTheRest(link);
inTurn(() => rest);
