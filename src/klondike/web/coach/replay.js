// The solver's line, played on a board of its own. Watching changes no game and no balance.

import { button } from "../dialog.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { openPlayback } from "../table/playback.js";
import { Study } from "./study.js";
import { said } from "./words.js";

/** @import { View } from "../types.js" */
/** @typedef {{title: import("./words.js").Words, moves: string[], views: View[]}} Replay */

/**
 * @param {string} name of the dialog
 * @param {string} heading
 */
export function replayScreen(name, heading) {
  const study = new Study(name, heading);
  study.dialog.element.classList.add("replay");

  /**
   * @param {Replay} replay
   * @param {(moves: string[]) => unknown} [takeOver] gets the moves that have been watched
   */
  function play({ title, moves, views }, takeOver) {
    let watched = 0;
    /** @param {number} step */
    const show = (step) => {
      watched = step;
      study.show({ view: views[step] });
      if (moves[step]) study.board.marks.move(moves[step]);
    };
    const leave = () => {
      study.dialog.close();
      takeOver?.(moves.slice(0, watched));
    };
    fill(study.panel, said(title) !== heading && h("p", { class: "study-headline" }, said(title)));
    show(0);
    openPlayback({
      title: said(title),
      length: views.length - 1,
      show,
      parent: study.panel,
      buttons: [takeOver && button(t("coach.take-over"), leave, { "data-take-over": true })],
    });
  }
  return { study, play };
}
