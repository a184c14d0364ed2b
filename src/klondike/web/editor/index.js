// Bringing your own game: the editor and Play along.

import { addCommand } from "../commands.js";
import { toast } from "../messages.js";
import { explain } from "../trouble.js";
import { openEditor } from "./editor.js";
import { playAlong } from "./play-along.js";

let opening = false;

/** @param {() => Promise<unknown>} open */
async function once(open) {
  if (opening) return;
  opening = true;
  try {
    await open();
  } catch (error) {
    toast(explain(error));
  } finally {
    opening = false;
  }
}

/** @param {import("../types.js").Session} session */
export function install(session) {
  const along = () => once(() => playAlong(session));
  const editor = () => once(() => openEditor(session));
  addCommand({
    id: "along",
    text: "along.title",
    icon: "M4 8l8-2 3 13-8 2zM13 4h7v13h-5",
    keys: ["J"],
    order: 150,
    group: "more",
    run: along,
    reopen: along,
  });
  addCommand({
    id: "editor",
    text: "editor.title",
    icon: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    keys: ["B"],
    order: 160,
    group: "more",
    run: editor,
    reopen: editor,
  });
}
