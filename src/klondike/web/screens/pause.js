// Pause. Any dialog stops the clock; this one also hides the cards.

import { addCommand } from "../commands.js";
import { button, openDialog } from "../dialog.js";
import { t } from "../i18n.js";

function pause() {
  const { show, close } = openDialog("pause");
  show(t("pause.title"), [button(t("pause.resume"), close, { class: "primary", autofocus: true })]);
}

export function installPause() {
  addCommand({
    id: "pause",
    text: "playback.pause",
    icon: "pause",
    keys: ["S", "Pause"],
    order: 230,
    group: "more",
    enabled: ({ won }) => !won,
    run: pause,
  });
}
