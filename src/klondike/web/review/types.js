// The shapes of what a review sends. A moment is a count of moves made.

/** @import { Paragraph, Words } from "../coach/words.js" */

/**
 * @typedef {object} Place in a review
 * @property {string} uid
 * @property {string | null} deal
 * @property {number | null} [moment] the one that the player chose
 * @property {boolean} [earlier] whether it is of the attempt that the table went back from
 */

/**
 * @typedef {object} GameName
 * @property {string} uid
 * @property {string | null} deal
 * @property {Words} words
 * @property {import("../types.js").Rules} rules
 * @property {boolean} in_play
 * @property {boolean} has_earlier
 */

/**
 * @typedef {object} Moment
 * @property {Words} name
 * @property {Paragraph[]} story
 * @property {string[]} played the next move, if there is one
 * @property {boolean} faulty
 * @property {string[]} better
 * @property {Words | null} advice for playing on, unless `better` is just the hint
 * @property {string | null} habit
 * @property {"mistake" | "proof" | null} mark
 * @property {number | null} resume the moment to play on from
 * @property {string[]} [knot]
 * @property {import("../coach/seen-stock.js").TalonCard[]} [talon]
 */

/**
 * @typedef {object} Review whole, or as far as it has come
 * @property {GameName} game
 * @property {"won" | "winnable" | "turning-point" | "never-winnable" | "undecided"} finding
 * @property {Words} headline
 * @property {number} opening
 * @property {Moment[]} moments
 * @property {string[]} verdicts one for each moment, as are the next two
 * @property {import("../types.js").View[]} views
 * @property {number[]} graph chances, or under Vegas scoring dollars
 * @property {Words | null} summary
 * @property {Words | null} payouts
 * @property {import("../coach/replay.js").Replay | null} replay of the best payout
 * @property {Record<string, string[]>} hidden each column's face-down cards at the start
 */

export {};
