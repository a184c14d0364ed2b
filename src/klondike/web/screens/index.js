// The table's own screens.

import { installDealing } from "./dealing.js";
import { installGames } from "./games.js";
import { installKeySheet } from "./keys.js";
import { installNewGame } from "./new-game.js";
import { installNumber } from "./number.js";
import { installOptions } from "./options.js";
import { installPause } from "./pause.js";
import { installRules } from "./rules.js";
import { installShare } from "./share.js";

/** @param {import("../types.js").Session} session */
export function install(session) {
  installNewGame(session);
  installDealing(session);
  installGames(session);
  installNumber(session);
  installPause();
  installShare(session);
  installOptions(session);
  installRules(session);
  installKeySheet();
}
