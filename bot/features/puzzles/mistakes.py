"""A person's own puzzles: the goals that they missed or allowed in their reviewed games.

A game is examined when its player first asks, so a review costs no more, whoever asked for it.
"""

import asyncio
from collections import Counter
from typing import Any, NamedTuple

from bot.core import limits
from bot.core.app import Actor, App
from bot.features.puzzles.puzzle_book import DAY, day_of
from rules.mistakes import Lead, Mistake, OwnPuzzle
from rules.mistakes import own_puzzles as puzzles_in
from rules.notation import read_steps
from storage import matches, own_puzzles, replays
from storage.own_puzzles import Counts, Own
from storage.replays import Source

# The commonest mistake is counted over so many of the latest games, and needs at least so many.
RECENT_GAMES, ENOUGH_GAMES = 10, 5
# One that was failed just before midnight UTC would come back while its solution is fresh.
_LEAST_REST = 8 * 3600


class Overview(NamedTuple):
    """`commonest` has several if they tie. Each was made `times` in the latest `games`."""

    puzzles: Counts
    games: int
    commonest: list[Mistake]
    times: int


async def overview(app: App, actor: Actor) -> Overview:
    await _examine(app, actor.user_id)
    games = await own_puzzles.latest_mistakes(app.db, actor.user_id, RECENT_GAMES)
    made = Counter(mistake for game in games for mistake in game)
    times = max(made.values(), default=0)
    is_habit = len(games) >= ENOUGH_GAMES and times > 1
    return Overview(
        await own_puzzles.counts(app.db, actor.user_id, actor.now),
        len(games),
        [mistake for mistake in Mistake if is_habit and made[mistake] == times],
        times,
    )


async def due(app: App, actor: Actor, match_id: int = 0) -> list[Own]:
    """In the order in which they are offered, with that match's first."""
    while True:
        more = await _examine(app, actor.user_id, match_id)
        if (found := await own_puzzles.due(app.db, actor.user_id, match_id, actor.now)) or not more:
            return found


def returns_at(failed_at: float) -> float:
    return max((day_of(failed_at) + 1) * DAY, failed_at + _LEAST_REST)


async def _examine(app: App, user_id: int, first_match: int = 0) -> bool:
    """A few games at a time, since someone may bring hundreds. True if more may be left."""
    async with app.lock("own puzzles", user_id):
        games = await own_puzzles.unexamined(app.db, user_id, first_match, RECENT_GAMES)
        for match_id, number in games:
            found = await _puzzles_of(app, user_id, match_id, number)
            made = [puzzle.mistake for puzzle in found]
            async with app.db.transaction() as tx:
                if await own_puzzles.note_examined(tx, user_id, match_id, number, made):
                    # The last ones decided the game.
                    for puzzle in found[-limits.OWN_PUZZLES_PER_GAME :]:
                        await own_puzzles.add(tx, user_id, match_id, number, puzzle)
                    await own_puzzles.trim(tx, user_id, limits.OWN_PUZZLES)
    return len(games) == RECENT_GAMES


async def _puzzles_of(app: App, user_id: int, match_id: int, number: int) -> list[OwnPuzzle]:
    stored = await matches.get(app.db, match_id)
    verdicts = await replays.get_review(app.db, Source.MATCH, match_id, number)
    if not stored or not verdicts or not (side := stored.side_of(user_id)):
        return []
    game, leads = stored.match.games[number - 1], list(map(_lead, verdicts))
    return await asyncio.to_thread(puzzles_in, game, side, leads, stored.given_turns)


def _lead(verdict: dict[str, Any]) -> Lead:
    return Lead(
        read_steps(verdict["best"]),
        missed_win=verdict["had_win_in"] == 2 and verdict["win_chance"] < 1,
        allowed_win=verdict["allowed_win_in"] == 2,
    )
