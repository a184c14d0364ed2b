// Where a feature adds to the page. A feature is a folder whose index.js exports
// `install(session)`. That may push to these lists, and call `addCommand` and `addStatusItem`.

/** @import { Child } from "./dom.js" */
/** @import { StoredGame } from "./stats/history.js" */
/** @import { Screen } from "./stats/index.js" */
/** @import { Rules, State } from "./types.js" */

/**
 * @typedef {object} Slots
 * @property {(() => Child)[]} ruleOptions fields among the options for the next game
 * @property {(() => Child)[]} playOptions fields among the options that apply at once
 * @property {{name: string, text: string, note: string}[]} switches options that are on or off: the
 *   setting, and the keys of its texts
 * @property {((rules: Rules) => Child)[]} rules sections of the rules screen
 * @property {{id: string, text: string, content: (screen: Screen) => Child[] | Promise<Child[]>}[]}
 *   statistics tabs of the statistics, where `text` is the key of the tab's name
 * @property {((game: StoredGame, screen: Screen) => Child)[]} gameActions buttons in the history
 * @property {((state: State) => Child)[]} win buttons in the win panel, side by side
 * @property {((state: State) => Child)[]} invitation what to play next, across the win panel
 * @property {string[]} waysOut the commands offered when no move is left, by id
 */

/** @type {Slots} */
export const slots = {
  ruleOptions: [],
  playOptions: [],
  switches: [],
  rules: [],
  statistics: [],
  gameActions: [],
  win: [],
  invitation: [],
  waysOut: ["undo", "restart", "new"],
};
