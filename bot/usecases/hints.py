"""Hints, for someone who plays the computer alone."""

from bot.usecases import play
from bot.usecases.app import Actor, App
from bot.usecases.computer import LEVELS, think
from bot.usecases.refusal import Refusal
from rules import Direction
from storage.matches import StoredMatch

_HINT_MS = 600


async def ask(
    app: App, actor: Actor, match_id: int, version: int
) -> tuple[StoredMatch, tuple[Direction, ...]]:
    stored = await play.check(app, actor, match_id, version, on_turn=True)
    if not stored.computer or stored.teams:
        raise Refusal("Hints are for playing alone against the computer.")
    app.allowance.spend(actor.user_id, actor.now)
    position = stored.match.game.position
    return stored, await think(app, actor.user_id, position, LEVELS[-1], _HINT_MS)
