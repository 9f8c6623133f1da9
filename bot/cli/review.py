"""`review`: the engine's verdict on each turn of a game."""

import json
from argparse import Namespace
from dataclasses import asdict

from bot.cli.common import Commands, Failure, add_command, pitch_from
from bot.config import NO_ENGINE, engine_installed
from rules import Game, Side, format_path


def register(commands: Commands) -> None:
    summary = "judge each turn of a game, as a JSON line"
    parser = add_command(commands, "review", judge, summary, rule_flags=True)
    parser.add_argument("moves", metavar="MOVES", help="the steps, such as '2 0 53 4'")
    parser.add_argument(
        "--winner", choices=list(map(str, Side)), help="who won, if the other side gave up"
    )


def judge(options: Namespace) -> None:
    game = Game.from_notation(options.moves, pitch_from(options))
    winner = Side(options.winner) if options.winner else None
    if game.outcome and winner and winner is not game.outcome.winner:
        raise Failure(f"--winner is {winner}, but the moves end in a win for {winner.opponent}.")
    if not engine_installed():
        raise Failure(NO_ENGINE)
    from engine import Engine
    from engine.review import review

    for number, (turn, verdict) in enumerate(
        zip(game.turns, review(Engine(), game, winner), strict=True), 1
    ):
        played = {"turn": number, "side": turn.side, "played": format_path(turn.steps)}
        lost_here = {"turning_point": verdict.turning_point and bool(game.outcome or winner)}
        print(json.dumps(played | asdict(verdict) | lost_here))
