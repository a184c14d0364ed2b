// Ways out, when no move is left or a whole pass has brought none.

import { commandLabel, usable } from "../commands.js";
import { button, iconButton } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { hideBanner, showBanner } from "../messages.js";

const WAYS_OUT = { stuck: ["go-back", "restart", "new"], idle: ["hint", "go-back", "new"] };

const hide = () => hideBanner("stuck");

/** @param {keyof typeof WAYS_OUT} kind */
function offer(kind) {
  const buttons = usable(WAYS_OUT[kind]).map((command) =>
    button(commandLabel(command), command.run, { "data-offer": command.id }),
  );
  const closer = iconButton("close", t("close"), hide);
  showBanner("stuck", t(kind), closer, h("div", {}, ...buttons)).setAttribute("data-says", kind);
}

/** @param {import("../types.js").Session} session */
export function installStuck(session) {
  let shownFor = "";
  // An offer that was closed comes back only after another pass.
  function refresh() {
    const { stuck, idle_passes, can_finish, uid, settings } = session.state;
    const kind = stuck ? "stuck" : idle_passes > 0 && !can_finish && "idle";
    const subject = `${kind} ${idle_passes} ${uid} ${settings.language}`;
    if (subject === shownFor) return;
    shownFor = subject;
    if (kind) offer(kind);
    else hide();
  }
  refresh();
  session.on("state", refresh);
}
