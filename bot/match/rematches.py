"""What every rematch has in common. The feature that started a match knows how to repeat it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.core.app import Actor, App
from bot.core.refusal import Refusal, outdated
from bot.match import access
from rules import Side
from storage import matches
from storage.challenges import First
from storage.seats import SeatKind
from storage.stored_match import StoredMatch


def possible(stored: StoredMatch, computer_works: bool) -> bool:
    kinds = {seat.kind for seat in stored.seats.values()}
    if not stored.stakes.allows_rematch or SeatKind.FORGOTTEN in kinds:
        return False
    return computer_works or SeatKind.COMPUTER not in kinds


@asynccontextmanager
async def asking(app: App, actor: Actor, match_id: int) -> AsyncIterator[StoredMatch]:
    """Lock a match that is over for one of its players, so that it gets one rematch at most."""
    async with app.lock("rematch", match_id):
        stored = await access.find_here(app, actor, match_id)
        access.seat_here(stored, actor)
        if stored.playing or not stored.stakes.allows_rematch:
            raise outdated()
        if played := await matches.rematch_of(app.db, match_id):
            place = access.board_for(played, actor).place
            raise Refusal("The rematch has already started: {link}", link=place)
        yield stored


def swapped_kick_off(stored: StoredMatch, actor: Actor) -> First:
    return First.OPPONENT if access.side_of(stored, actor) is Side.FIRST else First.ME
