// The coach at the table.

import { installWarmUp } from "./asking.js";
import { installBanner } from "./banner.js";
import { installChance } from "./chance.js";
import { installHint } from "./hint.js";
import { installSeenStock } from "./seen-stock.js";
import { installVerdict } from "./verdict.js";
import { installWhyNot } from "./why-not.js";

/** @param {import("../types.js").Session} session */
export function install(session) {
  installBanner(session);
  installHint(session);
  installWhyNot(session);
  installChance(session);
  installSeenStock(session);
  installVerdict(session);
  installWarmUp(session);
}
