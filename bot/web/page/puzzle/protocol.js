/** The room "puzzle". This file holds types only, and is not served. */

/** @import { Game, Pitch, Steps } from "../protocol.js" */

/**
 * @typedef {object} PuzzleState The solver is always the first side.
 * @property {"state"} type
 * @property {number} attempt Its number. That changes when the link goes on to the next puzzle.
 * @property {number} version It grows with every change, on the pad too.
 * @property {"solving" | "missed" | "solved" | "failed"} stage
 * @property {Pitch} pitch
 * @property {"green" | "paper"} look
 * @property {Game} game With the turns of this try and their answers. Once failed, without.
 * @property {Steps} solution Both sides' steps. Empty until the puzzle is failed.
 * @property {"never" | "losing" | "every-turn"} confirm When to ask before sending a turn.
 * @property {string} title
 * @property {string} sides Which way the solver attacks, and whether their game was turned round.
 * @property {string} status
 * @property {string} detail The task, why a try missed, or what the result has changed.
 * @property {string} score The turns and tries that are left, or in the end the tries taken.
 * @property {string} givingUp The question to ask first.
 * @property {{which: Next, label: string}[]} next Once it is over. The first is the main one.
 */

/** @typedef {"practice" | "easy" | "own"} Next */

/**
 * Each request also has an `id`, and names the `attempt`. Those that change it name its `version`.
 * @typedef {{type: "turn", steps: Steps}
 *   | {type: "undo" | "again" | "reveal" | "explore_puzzle"}
 *   | {type: "next", which: Next}} Request "undo" takes back a step that the pad took.
 */

export {};
