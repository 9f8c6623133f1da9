"""The engine's best turns at a place in an exploration."""

from typing import NamedTuple

from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.features.explore.exploring import Spot
from bot.match import fair_play
from rules import parse_path
from rules.tactics import Path

# Leaves room, within a second, to draw and send the answer.
_THINK_MS = 500


class Choice(NamedTuple):
    """As the engine's `Choice`. It is `as_played` if the game went that way."""

    turn: Path
    win_chance: float
    win_in: int | None
    loss_in: int | None
    as_played: bool


async def best_turns(app: App, actor: Actor, spot: Spot) -> list[Choice]:
    game = spot.game
    if game.outcome:
        raise Refusal("The game is over here. Go back a turn first.")
    app.engines.require()
    app.allowance.spend(actor.user_id, actor.now)
    await fair_play.require_not_running(app, actor, game, explored=True)
    request = {"job": "choices", "position": game.position.encode(), "ms": _THINK_MS}
    answer = await app.engines.ask_in_spare_time(actor.user_id, request)
    played, choices = _played_next(spot), []
    for digits, win_chance, win_in, loss_in in answer["choices"]:
        turn = parse_path(digits)
        # By position, since a loop can be gone round either way.
        same = game.position.play(turn) == game.position.play(played)
        choices.append(Choice(played if same else turn, win_chance, win_in, loss_in, same))
    return choices


def _played_next(spot: Spot) -> Path:
    turn, own = spot.key.turn, spot.own_line
    is_on_it = spot.fork == turn < len(own) and not spot.key.steps
    return parse_path(own[turn]) if is_on_it else ()
