"""Hints, for someone who plays the computer alone: first the idea, and then the path."""

from typing import NamedTuple

from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.match import fair_play, play
from rules import Direction, parse_path
from storage.stored_match import StoredMatch

_HINT_MS = 600


class Hint(NamedTuple):
    """As the engine's worker gives it. The turn gains `rows`, and `numbers` go with the idea."""

    stored: StoredMatch
    turn: tuple[Direction, ...]
    rows: int
    idea: str
    numbers: list[int]
    asked_before: bool


async def ask(app: App, actor: Actor, match_id: int, version: int) -> Hint:
    stored = await play.check(app, actor, match_id, version, on_turn=True)
    if not stored.stakes.allows_help:
        raise Refusal("Hints are for playing alone against the computer.")
    set_up = bool(stored.played_on_from)
    await fair_play.require_not_running(app, actor, stored.match.game, explored=set_up)
    app.allowance.spend(actor.user_id, actor.now)
    position = stored.match.game.position
    # Kept, since another search might find a path that does not fit the idea.
    hints = app.cache("hints", 500)
    if not (asked_before := (match_id, position) in hints):
        request = {"job": "hint", "position": position.encode(), "ms": _HINT_MS}
        hints[match_id, position] = await app.engines.ask(actor.user_id, request)
    found = hints[match_id, position]
    turn = parse_path(found["turn"])
    return Hint(stored, turn, found["rows"], found["idea"], found["numbers"], asked_before)
