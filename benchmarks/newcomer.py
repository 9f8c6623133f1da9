"""A scripted stand-in for someone's first games, to keep the low levels beatable.

It heads for the goal, sees three of its own steps and two of the opponent's, and speaks `go`.
"""

import random
import sys

from engine.protocol import read_request
from rules import Direction, Effect, Pitch, Position, Side, format_path


def can_score(position: Position, steps: int) -> bool:
    return any(
        (effect := position.effect(step)) is Effect.SCORES
        or (effect is Effect.BOUNCES and steps > 1 and can_score(position.step(step), steps - 1))
        for step in position.legal_steps
    )


def appeal(position: Position, step: Direction, steps: int) -> float:
    effect, after = position.effect(step), position.step(step)
    if after.outcome:
        return 100 + steps if effect is Effect.SCORES else -100
    if effect is Effect.BOUNCES and steps > 1:
        return max(appeal(after, onward, steps - 1) for onward in after.legal_steps)
    progress = -after.ball.y if position.to_move is Side.FIRST else after.ball.y
    width = abs(after.ball.x - position.pitch.centre.x)
    danger = effect is Effect.ENDS_TURN and can_score(after, 2)
    return progress - 0.2 * width - 50 * danger + 0.5 * random.random()


def newcomers_turn(position: Position) -> list[Direction]:
    side, turn = position.to_move, []
    while position.to_move is side and not position.outcome:
        appeals = {step: appeal(position, step, 3) for step in position.legal_steps}
        turn.append(max(appeals, key=appeals.__getitem__))
        position = position.step(turn[-1])
    return turn


def main() -> None:
    random.seed(1)
    for line in sys.stdin:
        position, _ = read_request(Pitch(), line)
        print(format_path(newcomers_turn(position)), flush=True)


if __name__ == "__main__":
    main()
