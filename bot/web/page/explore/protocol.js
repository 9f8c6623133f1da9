/**
 * The room "explore". This file holds types only, and is not served.
 *
 * The server keeps the lines, and the page where it stands among them. A request names a position
 * by all the steps from the game's start, and adds its whole turns to the lines.
 */

/** @import { Game, Pitch, Side, Steps } from "../protocol.js" */

/**
 * @typedef {object} ExploreState
 * @property {"state"} type
 * @property {Pitch} pitch
 * @property {"green" | "paper"} look
 * @property {Game} game With its own line, which is empty on an empty pitch.
 * @property {Steps[][]} lines The side lines, oldest first. Each has every turn from the start.
 * @property {{line: Steps[], turn: number}} opened Where the link was made.
 * @property {Side} side Whose end is at the bottom.
 * @property {Review | null} review
 * @property {("best" | "review" | "share" | "computer" | "challenge")[]} may
 */

/**
 * @typedef {object} Review
 * @property {number[]} chances The first side's, at the kick-off and after each turn.
 * @property {Record<number, "mistake" | "blunder">} marks By turn, from 1.
 * @property {number | null} turningPoint
 */

/** @typedef {{steps: Steps, label: string, name: string}} Choice Its worth, short and in full. */

/**
 * Each request's fields, and what its answer adds.
 *
 * | `play`      | `steps`             | `lines`   |
 * | `best`      | `steps`             | `choices` |
 * | `share`     | `steps`, `question` |           |
 * | `computer`  | `steps`, `side`     | `link`, the secret of the new match |
 * | `challenge` | `steps`, `side`     |           |
 * | `review`    |                     | A state comes first. |
 *
 * In the room of a match that is over, `explore` has no fields but `match`, and gives a `link`.
 *
 * @typedef {import("../protocol.js").Answer & {lines?: Steps[][], choices?: Choice[]}} Reply
 */

export {};
