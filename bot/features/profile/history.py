"""A person's matches."""

from typing import NamedTuple

from bot.core.app import App
from bot.core.refusal import outdated
from rules import Side
from storage import match_lists, names
from storage.names import Names
from storage.stored_match import StoredMatch

PAGE_SIZE = 10
_LAST_PAGE = 100_000


class Entry(NamedTuple):
    """`side` is the person's, and `names` holds the opponent's name in the match's chat."""

    stored: StoredMatch
    side: Side
    names: Names
    their_turn: bool


async def page(app: App, user_id: int, number: int) -> tuple[list[Entry], bool]:
    """Those waiting on them, the other running ones, then the rest; and if more follow."""
    if number > _LAST_PAGE:
        raise outdated()
    running = sorted(
        await match_lists.playing_of(app.db, user_id),
        key=lambda each: (not each.waits_on(user_id), each.clock.deadline if each.clock else 0),
    )
    start = number * PAGE_SIZE
    over = await match_lists.finished_of(
        app.db, user_id, max(0, start - len(running)), PAGE_SIZE + 1, void_too=True
    )
    listed = running[start:] + over
    entries = [await _entry(app, user_id, stored) for stored in listed[:PAGE_SIZE]]
    return entries, len(listed) > PAGE_SIZE


async def _entry(app: App, user_id: int, stored: StoredMatch) -> Entry:
    side = stored.side_of(user_id)
    assert side
    board, opponent_id = stored.board_of(side), stored.user_id(side.opponent)
    if not board or stored.across:
        return Entry(stored, side, {}, stored.waits_on(user_id))
    known = await names.in_chat(app.db, board.place.chat_id, [opponent_id])
    return Entry(stored, side, known, stored.waits_on(user_id))
