// The options that change only how the page looks.

import { chooseBack } from "./deck/index.js";
import { byId } from "./dom.js";
import { setLanguage, t } from "./i18n.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {import("./types.js").Settings} settings */
function apply(settings) {
  const { theme, felt, back, speed, four_colour, large_index, left_handed, stock_at_top } =
    settings;
  const root = document.documentElement;
  setLanguage(settings.language);
  chooseBack(back);
  Object.assign(root.dataset, {
    theme: theme === "auto" ? (prefersDark.matches ? "dark" : "light") : theme,
    felt,
    speed,
    stockAtTop: stock_at_top,
    fourColour: four_colour,
    largeIndex: large_index,
    leftHanded: left_handed,
  });
  document.title = t("title");
  byId("title").textContent = t("title");
  document.dispatchEvent(new Event("appearance"));
}

/** @param {import("./types.js").Session} session */
export function installAppearance(session) {
  const refresh = () => apply(session.state.settings);
  refresh();
  session.on("settings", refresh);
  prefersDark.addEventListener("change", refresh);
}
