"""`engine`: the computer player, for other programs."""

import sys
from argparse import Namespace

from bot.cli.common import Commands, Failure, add_command, input_lines, pitch_from
from bot.config import NO_ENGINE, engine_installed


def register(commands: Commands) -> None:
    summary = "answer each line 'go MILLISECONDS DIGITS' with a turn"
    parser = add_command(commands, "engine", answer, summary, rule_flags=True)
    parser.add_argument("--level", type=int, choices=range(1, 6), default=5, help="default: 5")


def answer(options: Namespace) -> None:
    pitch = pitch_from(options)
    if options.level > 1 and not engine_installed():
        raise Failure(NO_ENGINE)
    from engine.protocol import serve

    serve(pitch, options.level, input_lines(), sys.stdout)
