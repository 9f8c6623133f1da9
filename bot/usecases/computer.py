"""Matches against the computer."""

from bot.usecases import play, referee
from bot.usecases.app import Actor, App
from bot.usecases.challenges import kicks_off
from bot.usecases.refusal import Refusal
from rules import Direction, Position, parse_path
from storage import matches
from storage.challenges import First
from storage.matches import Pairing, StoredMatch
from storage.values import Place, Terms

LEVELS = range(1, 6)
DEFAULT_LEVEL = 2
# Leaves room, within two seconds, to draw and send the reply.
_THINK_MS = 1200
_HINT_MS = 600


async def start(
    app: App,
    actor: Actor,
    place: Place,
    terms: Terms,
    level: int,
    first: First,
    rematch_of: int | None = None,
) -> StoredMatch:
    app.engines.require()
    first_id, second_id = (actor.user_id, None) if kicks_off(first) else (None, actor.user_id)
    pairing = Pairing(
        place, terms, first_id, second_id, rated=False, level=level, rematch_of=rematch_of
    )
    async with app.db.transaction() as tx:
        await referee.require_room(tx, actor.user_id)
        stored = await referee.start(tx, pairing, actor.now)
    app.on_match_change(stored)
    return stored


async def think(
    app: App, user_id: int, position: Position, level: int, ms: int
) -> tuple[Direction, ...]:
    request = {"job": "turn", "position": position.encode(), "level": level, "ms": ms}
    return parse_path((await app.engines.ask(user_id, request))["turn"])


async def choose_reply(app: App, stored: StoredMatch) -> tuple[Direction, ...]:
    assert stored.computer and stored.level
    owner = stored.user_id(stored.computer.opponent) or 0
    return await think(app, owner, stored.match.game.position, stored.level, _THINK_MS)


async def reply(app: App, seen: StoredMatch, steps: tuple[Direction, ...], now: float) -> bool:
    """Play the computer's turn, unless the match changed while it thought."""
    async with app.lock("match", seen.id):
        stored = await matches.get(app.db, seen.id)
        if not stored or stored.match != seen.match:
            return False
        await referee.commit(app, stored, stored.match.play_turn(steps), now)
        return True


async def hint(
    app: App, actor: Actor, match_id: int, version: int
) -> tuple[StoredMatch, tuple[Direction, ...]]:
    stored = await play.check(app, actor, match_id, version, on_turn=True)
    if not stored.computer:
        raise Refusal("Hints are for matches against the computer.")
    app.heavy.spend(actor.user_id, actor.now)
    return stored, await think(app, actor.user_id, stored.match.game.position, LEVELS[-1], _HINT_MS)
