// The shapes of what the session sends.

/**
 * @typedef {object} Declaration of a rule, as engine/wording.py describes it. Texts are keys
 * @property {string} name
 * @property {unknown} default
 * @property {"windows" | "more"} group
 * @property {string} label
 * @property {string} help
 * @property {{value: unknown, label: string, tag: string}[]} choices none for a switch
 * @property {string | null} other names a number that is not among the choices
 * @property {Record<string, unknown[]>} only_with
 * @property {boolean} taste
 * @property {boolean} of_play
 */

/** @typedef {{variant: string, draw: number, scoring: string} & Record<string, any>} Rules */
/** @typedef {Rules} Settings the rules of the next game, and the other options */

/**
 * @typedef {object} Pile
 * @property {number} down how many cards lie face down
 * @property {string[]} up the face-up cards on them, from the bottom
 * @property {(string | null)[]} [peek] the face-down cards from the bottom, to be shown dimmed
 * @property {string} [suit] a foundation's
 * @property {(string | null)[]} [stands_for] the card that each of a foundation's jokers stands for
 * @property {number} [lap] of a foundation that goes round twice
 */

/**
 * @typedef {object} View
 * @property {Record<string, Pile>} piles
 * @property {number} fan how many waste cards are spread out
 * @property {number | null} passes_left
 */

/**
 * @typedef {object} Notice of damage to the saved games
 * @property {string} kind
 * @property {string} path
 * @property {number} kept how many games could be read
 * @property {number} lost
 */

/**
 * @typedef {object} State
 * @property {number} revision changes whenever the game does
 * @property {string} uid names the stored game
 * @property {string | null} deal
 * @property {string | null} label how the deal was chosen
 * @property {boolean} level_chosen false until a first visit has been asked for it
 * @property {boolean} deal_owed whether a New game is still looking for its deal
 * @property {string | null} link the query that opens this deal under these rules
 * @property {Rules} rules
 * @property {View} view
 * @property {string[]} legal
 * @property {boolean} can_finish
 * @property {boolean} stuck
 * @property {number} idle_passes whole passes through the stock since a card was last played
 * @property {boolean} won
 * @property {"untouched" | "playing" | "won"} outcome
 * @property {"counted" | "practice" | "position"} mode only a counted game is in the record
 * @property {boolean} win_closed
 * @property {string[]} last_step the moves that an undo would take back
 * @property {boolean} in_progress
 * @property {boolean} assisted
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {number} moves
 * @property {number} seconds
 * @property {boolean} clock_runs
 * @property {number} score
 * @property {{points: number, penalty: number, bonus: number}} score_parts
 * @property {number} balance
 * @property {boolean} cumulative
 * @property {Settings} settings
 * @property {Notice[]} notices
 * @property {boolean} [must_ask] a link would replace the game in progress
 * @property {boolean} [already] a link names the game on the table
 * @property {number} forfeited the stake of an untouched deal that was just replaced
 */

export {};

/** @typedef {import("./session.js").Session} Session what main.js hands to each screen */
