"""The pings beside a board. At most one stands at a time, and it goes once its turn is played."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from bot.core.app import App
from bot.core.delivery import Delivery
from bot.match.events import MatchChanged
from storage import boards, matches
from storage.boards import Board, Notice
from storage.clocks import Alarm
from storage.stored_match import StoredMatch
from storage.values import Place

Delete = Callable[[Place], Awaitable[None]]


async def ping(
    app: App,
    seen: StoredMatch,
    board_id: int,
    send: Callable[[StoredMatch, Board], Awaitable[int | Delivery]],
    delete: Delete | None,
    any_turn: bool,
) -> None:
    """Send a ping in place of the last one, unless it is about a turn that is already over.

    Without `delete`, it comes besides the last one, and stays.
    """
    async with app.lock("ping", seen.id):
        stored = await matches.get(app.db, seen.id)
        if not stored or not stored.playing or (stored.turn != seen.turn and not any_turn):
            return
        for board in stored.boards:
            if board.id != board_id:
                continue
            if not isinstance(sent := await send(stored, board), Delivery) and delete:
                earlier = await boards.take_notice(app.db, board, Notice.PING)
                await boards.put_notice(app.db, board.id, Notice.PING, board.place.at(sent))
                if earlier:
                    await delete(earlier)


def may_outdate_a_ping(change: MatchChanged) -> bool:
    """False for most turns of a live match, which then cost nothing more."""
    before = change.before
    if (
        not before
        or not before.clock
        or (change.stored.playing and change.stored.turn == before.turn)
    ):
        return False
    if change.stored.playing and not change.stored.both_have_moved:
        return False  # It may be telling the other player that the match has begun.
    return (
        before.clock.alarm is not Alarm.NUDGE
        or len(before.match.game.turns) < 3 + before.given_turns
    )


@asynccontextmanager
async def claiming(app: App, match_id: int, board: Board, clicked: Place) -> AsyncIterator[bool]:
    """Whether that message is the board's standing ping. If so, it stops being one, and is kept."""
    async with app.lock("ping", match_id):
        yield await boards.drop_notice_at(app.db, board, Notice.PING, clicked)


async def clear(app: App, stored: StoredMatch, delete: Delete) -> None:
    async with app.lock("ping", stored.id):
        for board in stored.boards:
            if place := await boards.take_notice(app.db, board, Notice.PING):
                await delete(place)
