"""`check`, `render` and `read`: games as text and as pictures."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from bot.cli.common import Commands, Failure, add_command, input_lines, pitch_from
from rules import Game, IllegalStep, Pitch, UnreadablePath, format_path
from rules.records import MAX_RECORD_BYTES, BrokenRecord, Record, scan_records


def register(commands: Commands) -> None:
    add_command(commands, "check", check, "judge each game on standard input", rule_flags=True)
    parser = add_command(commands, "render", render, "draw a game", rule_flags=True)
    parser.add_argument("moves", metavar="MOVES", help="the steps, such as '2 0 53 4'")
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, required=True, help="a .png or a .gif"
    )
    parser.add_argument("--look", choices=("green", "paper"), default="green")
    parser = add_command(commands, "read", read, "list the games in a record file as JSON")
    parser.add_argument("file", metavar="FILE", help="a kurnik record file; - is standard input")


def check(options: Namespace) -> None:
    pitch = pitch_from(options)
    for number, line in enumerate(input_lines(), 1):
        try:
            print(json.dumps(_verdict(line, pitch)), flush=True)
        except UnreadablePath as error:
            raise Failure(f"line {number}: {error}") from error


def _verdict(moves: str, pitch: Pitch) -> dict[str, object]:
    try:
        position = Game.from_notation(moves, pitch).position
    except IllegalStep as error:
        return {"status": "illegal", "step": error.number}
    if outcome := position.outcome:
        return {"status": "over", "winner": outcome.winner, "reason": outcome.termination}
    legal = format_path(position.legal_steps)
    return {"status": "playing", "to_move": position.to_move, "legal": legal}


def render(options: Namespace) -> None:
    from rendering import Look, pitch_png, replay_gif

    kind, look = options.output.suffix.lower(), Look(options.look)
    if kind not in (".png", ".gif"):
        raise Failure(f"{options.output} must end in .png (the position) or .gif (the game)")
    game = Game.from_notation(options.moves, pitch_from(options))
    options.output.write_bytes(
        pitch_png(game, look) if kind == ".png" else replay_gif([game], look)
    )


def read(options: Namespace) -> int:
    """A broken game is reported, and the others are still listed."""
    with sys.stdin.buffer if options.file == "-" else open(options.file, "rb") as file:
        data = file.read(MAX_RECORD_BYTES + 1)
    status = 0
    for record in scan_records(data):
        if isinstance(record, BrokenRecord):
            print(f"paper-soccer: {record}", file=sys.stderr)
            status = 1
        else:
            print(json.dumps(_summary(record)))
    return status


def _summary(record: Record) -> dict[str, object]:
    game = record.game
    return {
        "moves": game.notation,
        "winner": record.winner,
        "reason": record.termination,
        "pitch": game.pitch.size,
        "goal": game.pitch.goal,
        "crossing": game.pitch.crossing,
        "kick_off": game.start.to_move,
    }
