"""What follows from a player's being at the page."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.core.app import App
from bot.match import lost_time, referee
from rules import Side
from storage import challenges, matches, names
from storage.names import Names
from storage.stored_match import StoredMatch

# Of a turn. A page can delay its answer on purpose, so this is also the most that a cheat gains.
MOST_LAG_SECONDS = 0.5


class Details(NamedTuple):
    """What a page shows besides the match itself."""

    names: Names
    rematch_offered_by: Side | None


async def details(app: App, stored: StoredMatch, now: float) -> Details:
    """Each player's name is the one in the chat that they play from."""
    found: dict[int, str] = {}
    for board in stored.boards:
        own = [user.id for side, user in stored.people.items() if board.side in (side, None)]
        found |= await names.in_chat(app.db, board.place.chat_id, own)
    return Details(found, None if stored.playing else await _rematch_offered_by(app, stored, now))


async def _rematch_offered_by(app: App, stored: StoredMatch, now: float) -> Side | None:
    if stored.rematch_asked:
        side, asked_at = stored.rematch_asked
        return side if now < asked_at + challenges.lifetime(stored.terms) else None
    offer = await challenges.rematch_of(app.db, stored.id)
    return stored.side_of(offer.challenger_id) if offer else None


def note(app: App, stored: StoredMatch, until: Mapping[int, float], now: float) -> None:
    """`until` holds the players who are at the page."""
    presence = app.presence
    was_there = presence.has_mover(stored, now)
    presence.note(stored.id, until)
    if not (was_there and presence.has_mover(stored, now)):
        presence.independent.discard(stored.id)
    if presence.has_mover(stored, now) and not app.outage.stops(*stored.chat_ids):
        presence.independent.add(stored.id)


async def start_clock(app: App, stored: StoredMatch, now: float) -> None:
    """A mover who has come to the page no longer waits for the chat's board."""
    if app.presence.has_mover(stored, now):
        await lost_time.release(app, stored, now)


def give_back_lag(app: App, stored: StoredMatch, round_trip: float) -> None:
    app.holds.allow(stored.id, min(round_trip, MOST_LAG_SECONDS))


async def end_if_overdue(app: App, match_id: int, now: float) -> None:
    """No alarm rings while Discord is down. A page that is heard shows that the bot is not."""
    if match_id in app.presence.independent:
        async with app.lock("match", match_id):
            if stored := await matches.get(app.db, match_id):
                await referee.enforce_deadline(app, stored, now)
