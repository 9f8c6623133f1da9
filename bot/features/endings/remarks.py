"""The one thing that was most special about a win."""

from enum import Enum, auto
from typing import NamedTuple

from bot.core.app import App
from bot.features.ladder import all_time
from rules import Side
from storage import standings, stats
from storage.stored_match import Status, StoredMatch

_STREAK_FROM = 3
_MANY_BOUNCES = 10


class Feat(Enum):
    FIRST_PLACE = auto()
    STREAK = auto()
    BOUNCES = auto()
    SCORE = auto()
    TURNS = auto()


class Remark(NamedTuple):
    """A score has the winner's wins and losses, and a count is one number."""

    feat: Feat
    numbers: tuple[int, ...] = ()


async def remark_on(app: App, stored: StoredMatch) -> Remark | None:
    if stored.status is not Status.FINISHED or not stored.result:
        return None
    side, game = stored.result.winner, stored.match.game
    by_own_turn = game.outcome and game.turns[-1].side is side
    bounces = len(game.turns[-1].steps) - 1 if by_own_turn else 0
    winner_id, loser_id = stored.user_id(side), stored.user_id(side.opponent)
    # A person's record in their own chat is not for a stranger to see.
    if winner_id and loser_id and not (stored.across or stored.played_on_from):
        chat_id = stored.boards[0].place.chat_id
        if await _took_first_place(app, stored, side):
            return Remark(Feat.FIRST_PLACE)
        if bounces < _MANY_BOUNCES:
            run, _ = await stats.streak(app.db, winner_id, chat_id)
            if run >= _STREAK_FROM:
                return Remark(Feat.STREAK, (run,))
            score = (await stats.rivals(app.db, winner_id, chat_id, 0, loser_id)).get(loser_id)
            if score and sum(score) > 1:
                return Remark(Feat.SCORE, score)
    return (
        Remark(Feat.BOUNCES, (bounces,)) if bounces else Remark(Feat.TURNS, (stored.turns_played,))
    )


async def _took_first_place(app: App, stored: StoredMatch, side: Side) -> bool:
    """Whether the winner leads the table alone, and was behind someone before."""
    won, lost = stored.seats[side].rating, stored.seats[side.opponent].rating
    if not (won and lost and stored.stakes.pool and stored.ended_at):
        return False
    top = await standings.page(app.db, all_time(stored.stakes.pool, stored.ended_at), 0, 2)
    if len(top) < 2 or top[0].user_id != stored.user_id(side):
        return False
    first, second = (row.shown for row in top)
    return first > second and max(second, lost.rating - lost.change) > won.rating - won.change
