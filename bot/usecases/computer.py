"""Matches against the computer."""

from collections.abc import Callable
from dataclasses import replace

from bot.usecases import referee
from bot.usecases.app import Actor, App, Lock
from bot.usecases.challenges import kicks_off
from bot.usecases.events import BoardsOutdated
from bot.usecases.referee import PostBoard
from rules import Direction, Pace, Position, parse_path
from storage import matches
from storage.challenges import First
from storage.matches import NewMatch
from storage.seats import Seat
from storage.values import Terms

LEVELS = range(1, 6)
DEFAULT_LEVEL = 2
# Leaves room, within two seconds, to draw and send the turn.
_THINK_MS = 1200


async def start(
    app: App,
    actor: Actor,
    terms: Terms,
    level: int,
    first: First,
    post: PostBoard,
    rematch_of: int | None = None,
) -> None:
    """The pace is always slow. If `post` cannot show the board, there is no match."""
    app.engines.require()
    seats = [Seat.person(actor.user_id), Seat.computer(level)]
    blue, orange = seats if kicks_off(first) else reversed(seats)
    new = NewMatch(replace(terms, pace=Pace.SLOW), blue, orange, rematch_of=rematch_of)
    async with app.db.transaction() as tx:
        await referee.require_room(tx, actor.user_id)
        stored = await referee.start(tx, actor, new, actor.place.at(None))
    await referee.announce_and_post(app, stored, actor.now, post)


async def waiting_matches(app: App) -> list[int]:
    """Those in which the computer should move now. If it cannot, their boards say so."""
    waiting = await matches.waiting_for_computer(app.db)
    if app.computer_works:
        return waiting
    app.events.announce(BoardsOutdated(waiting))
    return []


async def take_turn(app: App, match_id: int, now: Callable[[], float]) -> None:
    """Think and play, unless the match changes meanwhile. Raises `EngineUnavailable`."""
    seen = await matches.get(app.db, match_id)
    if not (seen and seen.computer_to_move and seen.level and app.computer_works):
        return
    owner = seen.user_id(seen.match.to_move.opponent) or seen.boards[0].place.chat_id
    steps = await think(app, owner, seen.match.game.position, seen.level, _THINK_MS)
    async with app.lock(Lock.MATCH, match_id):
        stored = await matches.get(app.db, match_id)
        if stored and stored.match == seen.match:
            await referee.play_turn(app, stored, steps, now())


async def think(
    app: App, user_id: int, position: Position, level: int, ms: int
) -> tuple[Direction, ...]:
    request = {"job": "turn", "position": position.encode(), "level": level, "ms": ms}
    return parse_path((await app.engines.ask(user_id, request))["turn"])
