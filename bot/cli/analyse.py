"""`analyse`: the engine's best three turns in a position."""

import json
from argparse import Namespace

from bot.cli.common import Commands, Failure, add_command, pitch_from
from bot.config import NO_ENGINE, engine_installed
from rules import Game

_MOST_MS = 60_000


def register(commands: Commands) -> None:
    summary = "give the best three turns that end differently, as a JSON line each"
    parser = add_command(commands, "analyse", analyse, summary, rule_flags=True)
    moves = "the steps so far, such as '2 0 53 4', or '-' for none"
    parser.add_argument("moves", metavar="MOVES", help=moves)
    parser.add_argument("--ms", type=int, default=1000, help="time to think (default: 1000)")


def analyse(options: Namespace) -> None:
    position = Game.from_notation(options.moves, pitch_from(options)).position
    if not 1 <= options.ms <= _MOST_MS:
        raise Failure(f"--ms is a number from 1 to {_MOST_MS}, not {options.ms}")
    if position.outcome:
        raise Failure("the game is over, so there is no turn to find")
    if not engine_installed():
        raise Failure(NO_ENGINE)
    from engine import Engine
    from engine.choices import best_turns

    for choice in best_turns(Engine(), position, options.ms):
        print(json.dumps(choice._asdict()))
