"""Matches against the computer."""

from collections.abc import Callable
from dataclasses import replace

from bot.core.app import Actor, App
from bot.core.engines import BEGINNER
from bot.core.refusal import Refusal
from bot.features.computer import auto_level
from bot.match import access, fair_play, gate, referee, rematches
from bot.match.events import BoardsOutdated
from bot.match.gate import PostBoard
from rules import Direction, Game, Pace, Pitch, Position, Side, parse_path
from storage import match_lists, matches, stats
from storage.challenges import First
from storage.seats import Seat
from storage.session import Session
from storage.stored_match import PER_LEVEL, NewMatch, StoredMatch
from storage.values import Terms

LEVELS = range(1, 6)
_CASUAL = 2
_SMALL_PITCH = "6x8"
# Leaves room, within two seconds, to draw and send the turn.
_THINK_MS = 1200


async def default_level(app: App, actor: Actor) -> int:
    """The Beginner until their first win, and while no other level can answer."""
    is_ready = app.computer_works and not app.engines.compiling
    return _CASUAL if is_ready and await stats.has_won(app.db, actor.user_id) else BEGINNER


async def default_terms(app: App, actor: Actor, terms: Terms) -> Terms:
    """A small pitch in place of the standard one, until their first win."""
    if terms.pitch.size != Pitch().size or await stats.has_won(app.db, actor.user_id):
        return terms
    return terms.changed(pitch=_SMALL_PITCH)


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
    app.engines.require(level)
    strength = None if level else await auto_level.strength_for(app.db, actor.user_id)
    side = Side.FIRST if first.is_challenger() else Side.SECOND
    new = NewMatch(terms, *_seats(actor, side, level), rematch_of=rematch_of, strength=strength)
    await _start(app, actor, new, post)


async def play_on(
    app: App,
    actor: Actor,
    game: Game,
    side: Side,
    like: StoredMatch | None,
    post: PostBoard,
    rematch_of: int | None = None,
) -> None:
    """A single game that goes on from there, with the person on that side.

    The computer is as strong as it was in the match `like`, or else plays at their auto level.
    """
    app.engines.require()
    await fair_play.require_not_running(app, actor, game, explored=True)
    strength = _strength_in(like) if like else None
    if strength is None:
        strength = await auto_level.strength_for(app.db, actor.user_id)
    new = NewMatch(Terms(game.pitch), *_seats(actor, side, None), rematch_of=rematch_of)
    await _start(app, actor, replace(new, strength=strength, played_on_from=game), post)


async def play_again(app: App, actor: Actor, stored: StoredMatch, post: PostBoard) -> None:
    if game := stored.played_on_from:
        await play_on(app, actor, game, access.side_of(stored, actor), stored, post, stored.id)
    else:
        first = rematches.swapped_kick_off(stored, actor)
        await start(app, actor, stored.terms, stored.level, first, post, stored.id)


def _strength_in(stored: StoredMatch) -> int | None:
    """The computer's, if it plays in that match."""
    return stored.level * PER_LEVEL if stored.level else stored.strength


def _seats(actor: Actor, side: Side, level: int | None) -> tuple[Seat, Seat]:
    person, computer = Seat.person(actor.user_id), Seat.computer(level)
    return (person, computer) if side is Side.FIRST else (computer, person)


async def _start(app: App, actor: Actor, new: NewMatch, post: PostBoard) -> None:
    """The pace is always slow. If `post` cannot show the board, there is no match."""
    new = replace(new, terms=replace(new.terms, pace=Pace.SLOW))
    async with app.db.transaction() as tx:
        if actor.by_control and not new.rematch_of:
            await _require_no_such_match(tx, actor, new)
        stored = await gate.start(app, tx, actor, new, actor.place.at(None))
    await gate.post_or_delete(app, stored, post)


async def _require_no_such_match(db: Session, actor: Actor, new: NewMatch) -> None:
    """A button may be pressed twice. Someone who wants two such matches can type the command."""
    wanted = new.first.level or new.second.level, new.played_on_from
    for stored in await match_lists.playing_of(db, actor.user_id):
        is_alike = stored.stakes.allows_help and (stored.level, stored.played_on_from) == wanted
        if is_alike and (board := stored.board_in(actor.chat_id)):
            raise Refusal(
                "You are already playing that match: {link}. `/board` brings it back.",
                link=board.place,
            )


async def waiting_matches(app: App) -> list[int]:
    """Those in which the computer should move now. Where it cannot, their boards say so."""
    waiting = await match_lists.waiting_for_computer(app.db)
    if not (app.computer_works and app.beginner_works):
        app.events.announce(BoardsOutdated(waiting))
    return waiting if app.engines.enabled else []


async def take_turn(app: App, match_id: int, now: Callable[[], float]) -> None:
    """Think and play, unless the match changes meanwhile. Raises `EngineUnavailable`."""
    seen = await matches.get(app.db, match_id)
    if not (seen and seen.computer_to_move and app.engines.works(seen.played_at)):
        return
    assert seen.played_at is not None
    owner = seen.user_id(seen.match.to_move.opponent) or seen.boards[0].place.chat_id
    steps = await think(app, owner, seen.match.game.position, seen.played_at, _THINK_MS)
    async with app.lock("match", match_id):
        stored = await matches.get(app.db, match_id)
        if stored and stored.match == seen.match:
            await referee.play_turn(app, stored, steps, now())


async def think(
    app: App, user_id: int, position: Position, level: float, ms: int
) -> tuple[Direction, ...]:
    request = {"job": "turn", "position": position.encode(), "level": level, "ms": ms}
    return parse_path((await app.engines.ask(user_id, request))["turn"])
