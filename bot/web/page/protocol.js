/**
 * What the page and the server say to each other. This file holds types only, and is not served.
 *
 * A link is `PUBLIC_URL/#TOKEN`. The page opens a WebSocket to the relative address `socket`, and
 * sends `Open`. Each message is one JSON object in a text frame. The server answers with `Opened`,
 * and then sends the room's whole state, at once and at each change. So to catch up is to reconnect.
 * The page reconnects whenever its socket closes, unless it was told `Closed` without `retry`.
 */

// Every room

/**
 * @typedef {object} Open The first message, due within 10 seconds.
 * @property {"open"} type
 * @property {string} link The token after `#`. It may be empty.
 * @property {string} language The browser's, such as "pt-BR". A good link has its owner's instead.
 */

/**
 * @typedef {object} Opened The link is good. A state follows.
 * @property {"opened"} type
 * @property {"match" | "explore" | "puzzle"} room Its kind, which decides states and requests.
 * @property {string} language The code of the language that all texts are in.
 * @property {Texts} texts
 */

/**
 * @typedef {object} Closed In place of `Opened`, or later. The server then closes the socket.
 * @property {"closed"} type
 * @property {string} reason Plain text that says why, and what to do: how to get a new link, say.
 * @property {boolean} retry Whether the same link may work in a few seconds.
 * @property {string} language
 * @property {Texts} texts
 */

/** @typedef {Record<string, string>} Texts `bot/web/texts.py`, with each `{name}` left unfilled. */

/**
 * @typedef {object} Answer To one request. A state that the request caused is sent before it.
 * @property {"answer"} type
 * @property {number} id The request's.
 * @property {boolean} ok If not, nothing has changed.
 * @property {string} [text] To show as plain text: why not, or what came of it.
 * @property {string} [link] The secret of another room, which the page then goes on to.
 * @property {boolean} [stale] It named an older version. So does a turn that was played already
 *   and is sent again: look at the state before showing `text`.
 */

/**
 * @typedef {object} Here Sent after `Opened`, whenever the tab is hidden or shown, every 10 seconds
 *   while it is visible, and when a clock reaches zero. If no answer comes, the page is cut off.
 *   A person is at the page for 25 seconds after one that is `visible`, and is not pinged then.
 * @property {"here"} type
 * @property {number} id As in every request: any whole number from 0, which its answer repeats.
 * @property {boolean} visible
 */

/**
 * @typedef {object} Revoke Ends all of this person's links. `Closed` follows.
 * @property {"revoke"} type
 * @property {number} id
 */

/** @typedef {"first" | "second"} Side First is Blue and attacks north. Second is Orange. */

/**
 * @typedef {[x: number, y: number]} Point From the left touchline and the north goal line. The
 *   goals are the rows -1 and `length + 1`. Its name is the letter of x, and `length + 1 - y`.
 */

/** @typedef {string} Steps A digit for each: 0 is north, and on clockwise to 7. */

/**
 * @typedef {object} Pitch
 * @property {number} width In squares.
 * @property {number} length In squares, without the goals.
 * @property {number} goal Its width in squares.
 * @property {boolean} crossing Whether diagonals may cross.
 */

/**
 * @typedef {object} Game
 * @property {Point} ball Where it began.
 * @property {Side} side Who began.
 * @property {[Point, Point][]} lines Those that were there already, as in a series that keeps them.
 * @property {Steps[]} turns Sides alternate. The last may stop on a bounce, if the pad began it.
 */

/**
 * @typedef {object} Result
 * @property {Side | null} winner Null if the match is void.
 * @property {"goal" | "own-goal" | "trapped" | "resignation" | "timeout"} how
 * @property {string} title Such as "Ann wins".
 * @property {string[]} lines How it ended, and any new ratings.
 */

// The room "match"

/**
 * @typedef {object} MatchState
 * @property {"state"} type
 * @property {number} match Its number. That changes when the link follows on to a rematch.
 * @property {number} version It grows with every step, also at a takeback, and now and then with
 *   no step. Clocks, votes and offers change without it.
 * @property {Pitch} pitch
 * @property {"green" | "paper"} look The chat's.
 * @property {string} terms One line: the pitch, the pace, and whether it is rated.
 * @property {Record<Side, Player>} players
 * @property {number} number Of the current game, from 1.
 * @property {boolean} series Whether it is a best of three.
 * @property {Game} game The current one.
 * @property {{game: Game, result: Result} | null} previous In a series, the game that has just
 *   ended, until the new one has two turns. The next game starts at once, with its clock running.
 * @property {Clock | null} clock Null when it is over, and alone against the computer.
 * @property {string} status One line while it runs, such as "Ann to move" or "Team Blue: vote now".
 * @property {Result | null} result Of the match, once it is over.
 * @property {Vote | null} vote Null unless teams vote on their turns.
 * @property {boolean} takebacks Whether the match allows them at all.
 * @property {Side | null} takeback Who has asked for one, and waits for the answer.
 * @property {Side | null} rematch Who has offered one.
 * @property {string | null} chat The address of the board in Discord. The demo has none.
 * @property {Me} me
 */

/**
 * @typedef {object} Player
 * @property {string} name Anyone's text: never HTML.
 * @property {number} wins Games won in this match.
 * @property {boolean} here Whether they are at the page. Always false for a team or the computer.
 */

/**
 * @typedef {object} Clock As of when the state was sent. Only the server ends a match on time.
 * @property {Record<Side, number>} left Seconds. It can be days.
 * @property {Side | null} running Null while time stands still: the computer thinks, the bot has
 *   trouble, or the mover uses the pad and the chat's board has yet to show the turn.
 * @property {number} free Seconds that pass before the running clock begins to fall. Usually 0.
 * @property {number} warning With fewer seconds left than this, time is short.
 */

/**
 * @typedef {object} Vote
 * @property {{letter: string, steps: Steps, votes: number}[]} proposals The leading ones for this
 *   turn, at most four. To back one, send its steps as a `Turn`.
 * @property {number | null} closes In so many seconds. Null until the first vote.
 */

/**
 * @typedef {object} Me
 * @property {Side | null} side Null for a watcher. A rematch swaps it.
 * @property {Action[]} may The requests that make sense just now. With "turn", it is my turn.
 * @property {"never" | "losing" | "every-turn"} confirm When the page asks before it sends a turn.
 *   "losing" is before one that loses at once. The server does not ask again.
 * @property {Steps | null} backs My vote in this turn.
 * @property {string | null} resigning The question to ask before `Resign`, which names its cost.
 * @property {string | null} cost For `Resign` to repeat.
 */

/** @typedef {"turn" | "undo" | "resign" | "takeback" | "answer" | "later" | "rematch"} Action */

/**
 * @typedef {object} Turn Plays my turn, or in a team that votes, is my vote. If the socket drops
 *   before the answer, send it again unchanged: with its version, it cannot be played twice.
 * @property {"turn"} type
 * @property {number} id
 * @property {number} match As in the state that the turn was drawn on.
 * @property {number} version Likewise.
 * @property {Steps} steps From where the ball is in that state to the end of the turn.
 */

/**
 * @typedef {object} Undo Removes the pad's last step of my unfinished turn or else, against the
 *   computer, my last turn and its reply.
 * @property {"undo"} type
 * @property {number} id
 * @property {number} match
 * @property {number} version
 */

/**
 * @typedef {object} Resign In a team, it is a vote to resign.
 * @property {"resign"} type
 * @property {number} id
 * @property {number} match
 * @property {string} cost `me.cost` when the question was asked. It is refused if that has changed.
 */

/**
 * @typedef {object} Takeback Asks the opponent for my last turn back.
 * @property {"takeback"} type
 * @property {number} id
 * @property {number} match
 * @property {number} version
 */

/**
 * @typedef {object} AnswerTakeback
 * @property {"answer"} type
 * @property {number} id
 * @property {number} match
 * @property {number} version
 * @property {boolean} allow
 */

/**
 * @typedef {object} Later Answers the opponent's offer to finish the match at daily pace.
 * @property {"later"} type
 * @property {number} id
 * @property {number} match
 * @property {boolean} agree
 */

/**
 * @typedef {object} Rematch Offers one, or accepts the opponent's offer.
 * @property {"rematch"} type
 * @property {number} id
 * @property {number} match
 */

/** @typedef {Turn | Undo | Resign | Takeback | AnswerTakeback | Later | Rematch} MatchRequest */
/** @typedef {Here | Revoke | MatchRequest} Request It has exactly its type's fields. */
/** @typedef {Opened | Closed | Answer | MatchState} ServerMessage */

export {};
