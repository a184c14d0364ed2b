// Moving the record to another browser, phone or the home screen, as a link that holds all of it.

import { addCommand } from "../commands.js";
import { receiveLink } from "./receiving.js";
import { installReminders } from "./reminders.js";
import { openMoving } from "./sending.js";

const ARROWS = "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4";

/** @param {import("../types.js").Session} session */
export function install(session) {
  addCommand({
    id: "moving",
    text: "moving.title",
    icon: ARROWS,
    order: 410,
    group: "more",
    run: () => openMoving(session),
  });
  installReminders(session);
  addEventListener("hashchange", () => receiveLink(session));
  receiveLink(session);
}
