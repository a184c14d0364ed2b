// Where a feature adds to the page. A feature is a folder whose index.js exports
// `install(session)`. That may push to these lists, and call `addCommand` and `addStatusItem`.

/** @import { Child } from "./dom.js" */
/** @import { StoredGame } from "./stats/history.js" */
/** @import { Screen } from "./stats/index.js" */
/** @import { Rules, State } from "./types.js" */

/**
 * @typedef {object} Slots
 * @property {{name: string, text: string, note: string}[]} switches options that are on or off: the
 *   setting, and the keys of its texts
 * @property {((rules: Rules) => Child)[]} rules sections of the rules screen
 * @property {{id: string, text: string, content: (screen: Screen) => Child[] | Promise<Child[]>}[]}
 *   statistics tabs of the statistics, where `text` is the key of the tab's name
 * @property {((game: StoredGame, screen: Screen) => Child)[]} gameActions buttons in the history
 * @property {((state: State) => Child)[]} win buttons in the win panel, side by side
 * @property {((state: State) => Child)[]} invitation what to play next, across the win panel
 */

/** @type {Slots} */
export const slots = {
  switches: [],
  rules: [],
  statistics: [],
  gameActions: [],
  win: [],
  invitation: [],
};
