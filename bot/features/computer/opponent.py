"""Matches against the computer."""

from collections.abc import Callable
from dataclasses import replace

from bot.core.app import Actor, App, Lock
from bot.core.events import BoardsOutdated
from bot.core.refusal import Refusal
from bot.features.challenges.challenging import kicks_off
from bot.features.computer import auto_level
from bot.match import fair_play, referee
from bot.match.referee import PostBoard
from rules import Direction, Game, Pace, Position, Side, parse_path
from storage import matches
from storage.challenges import First
from storage.database import Session
from storage.matches import NewMatch, StoredMatch
from storage.seats import Seat
from storage.sparring import PER_LEVEL, Sparring
from storage.values import Terms

LEVELS = range(1, 6)
DEFAULT_LEVEL = 2
# Leaves room, within two seconds, to draw and send the turn.
_THINK_MS = 1200


async def start(
    app: App,
    actor: Actor,
    terms: Terms,
    level: int | None,
    first: First,
    post: PostBoard,
    rematch_of: int | None = None,
) -> None:
    """With no level, it plays at the person's auto level."""
    app.engines.require()
    sparring = None if level else Sparring(await auto_level.strength_for(app.db, actor.user_id))
    side = Side.FIRST if kicks_off(first) else Side.SECOND
    new = NewMatch(terms, *_seats(actor, side, level), rematch_of=rematch_of, sparring=sparring)
    await _start(app, actor, new, post)


async def play_on(
    app: App,
    actor: Actor,
    given: Game,
    side: Side,
    strength: int,
    post: PostBoard,
    rematch_of: int | None = None,
) -> None:
    """A single game that goes on from `given`, with the person on that side."""
    app.engines.require()
    await fair_play.require_not_running(app, actor, given)
    seats, sparring = _seats(actor, side, None), Sparring(strength, given)
    new = NewMatch(Terms(given.pitch), *seats, rematch_of=rematch_of, sparring=sparring)
    await _start(app, actor, new, post)


def strength_in(stored: StoredMatch) -> int | None:
    """The computer's, if it plays in that match."""
    if stored.sparring:
        return stored.sparring.strength
    return stored.level and stored.level * PER_LEVEL


def _seats(actor: Actor, side: Side, level: int | None) -> tuple[Seat, Seat]:
    person, computer = Seat.person(actor.user_id), Seat.computer(level)
    return (person, computer) if side is Side.FIRST else (computer, person)


async def _start(app: App, actor: Actor, new: NewMatch, post: PostBoard) -> None:
    """The pace is always slow. If `post` cannot show the board, there is no match."""
    new = replace(new, terms=replace(new.terms, pace=Pace.SLOW))
    async with app.db.transaction() as tx:
        await referee.require_room(tx, actor.user_id)
        if new.sparring and new.sparring.given:
            await _require_not_playing_on(tx, actor, new.sparring.given)
        stored = await referee.start(tx, actor, new, actor.place.at(None))
    await referee.announce_and_post(app, stored, actor.now, post)


async def _require_not_playing_on(db: Session, actor: Actor, given: Game) -> None:
    for stored in await matches.playing_of(db, actor.user_id):
        if stored.given == given and (board := stored.board_in(actor.chat_id)):
            raise Refusal("You are already playing on from there: {link}", link=board.place.link)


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
    if not (seen and seen.computer_to_move and app.computer_works):
        return
    strength = strength_in(seen)
    assert strength is not None
    owner = seen.user_id(seen.match.to_move.opponent) or seen.boards[0].place.chat_id
    steps = await think(app, owner, seen.match.game.position, strength / PER_LEVEL, _THINK_MS)
    async with app.lock(Lock.MATCH, match_id):
        stored = await matches.get(app.db, match_id)
        if stored and stored.match == seen.match:
            await referee.play_turn(app, stored, steps, now())


async def think(
    app: App, user_id: int, position: Position, level: float, ms: int
) -> tuple[Direction, ...]:
    request = {"job": "turn", "position": position.encode(), "level": level, "ms": ms}
    return parse_path((await app.engines.ask(user_id, request))["turn"])
