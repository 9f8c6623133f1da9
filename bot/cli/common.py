"""What the subcommands share. Each imports its heavy libraries only when it runs."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, NoReturn, TypeAlias

from rules import Pitch

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"

PORTAL = "https://discord.com/developers/applications"
NO_TOKEN = "DISCORD_TOKEN is not set: run `paper-soccer setup`, or `make setup` in the checkout"
_LIKE_A_TOKEN = re.compile(r"[\w-]{6,}\.[\w-]{6,}\.[\w-]{6,}")


class Failure(Exception):
    """Ends the program with this message on one line."""


class Finding(NamedTuple):
    """A line of `doctor`. Only a FIX makes it fail."""

    verdict: Literal["ok", "note", "FIX"]
    subject: str
    words: str


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        message = _LIKE_A_TOKEN.sub("[token]", message)  # As in `paper-soccer setup TOKEN`.
        self.exit(2, f"{self.prog}: {' '.join(message.split())}\n")


def add_command(
    commands: Commands,
    name: str,
    handler: Callable[[argparse.Namespace], int | None],
    summary: str,
    *,
    rule_flags: bool = False,
) -> Parser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(handler=handler)
    if rule_flags:
        parser.add_argument("--pitch", default="8x10", help="its size (default: 8x10)")
        parser.add_argument("--goal", type=int, default=2, help="2 or 4 squares (default: 2)")
        parser.add_argument("--no-crossing", action="store_true", help="diagonals may not cross")
    return parser


def require_token_shape(token: str) -> None:
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token):
        raise Failure(
            "DISCORD_TOKEN lacks a token's three parts with dots between: copy it from the "
            "application's Bot page (it is not the client secret, the public key or the id)"
        )


def pitch_from(options: argparse.Namespace) -> Pitch:
    return Pitch.parse(options.pitch, options.goal, not options.no_crossing)


def input_lines() -> Iterator[str]:
    """Standard input, a line as it arrives. Bad bytes are left for the parser to name."""
    return (line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)
