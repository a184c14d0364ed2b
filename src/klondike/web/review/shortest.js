// Watching the shortest win that the coach finds of a deal that the player has won.

import { askCoach, waitText } from "../coach/asking.js";
import { replayScreen } from "../coach/replay.js";
import { t } from "../i18n.js";
import { explain } from "../trouble.js";

/** @type {(session: import("../types.js").Session, uid: string) => Promise<void>} */
export async function watchShortest(session, uid) {
  const { study, play } = replayScreen("shortest", t("review.shortest-button"));
  study.tell(waitText("thinking"));
  try {
    const answer = await askCoach(
      session,
      "review/shortest",
      { uid },
      () => study.isOpen,
      (wait) => study.tell(waitText(wait)),
    );
    if (answer) play(answer.replay);
    else study.dialog.close();
  } catch (error) {
    study.tell(explain(error));
  }
}
