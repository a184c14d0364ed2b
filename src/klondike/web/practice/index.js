// Getting better: puzzles from the player's own mistakes, and the guide.

import { addCommand } from "../commands.js";
import { openGuide } from "./guide.js";
import { openPractice } from "./puzzles.js";

/** @param {import("../types.js").Session} session */
export function install(session) {
  addCommand({
    id: "practice",
    text: "practice.title",
    icon: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 12h.01",
    keys: ["Q"],
    order: 340,
    group: "coach",
    run: () => openPractice(session),
    reopen: (drill) => openPractice(session, drill),
  });
  addCommand({
    id: "guide",
    text: "guide.title",
    icon: "M2 9l10-5 10 5-10 5zM6 11.5V17c3 3 9 3 12 0v-5.5",
    order: 350,
    group: "coach",
    run: () => openGuide(session),
    reopen: (habit) => openGuide(session, habit),
  });
}
