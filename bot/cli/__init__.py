"""The `paper-soccer` command. Each module here may add subcommands through `register`."""

import argparse
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence

from bot.cli.common import Failure, Parser
from bot.config import Config, installed_version
from storage.errors import UnusableDatabase

__all__ = ["main"]

_NO_TOKEN = """\
No DISCORD_TOKEN is set, so this starts the demo: the real bot in a simulated Discord.
To play in Discord, run `paper-soccer setup`, or `make setup` in the checkout."""


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    try:
        options = parser.parse_args(arguments)
        if not options.command:
            token = Config.load().token
            if not token:
                print(_NO_TOKEN, flush=True)
            options = parser.parse_args(["run" if token else "demo"])
        status: int | None = options.handler(options)
        sys.stdout.flush()
        return status or 0
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        print("\npaper-soccer: stopped", file=sys.stderr)
        return 130
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except (Failure, ValueError, UnusableDatabase) as error:
        cause = str(error)
    print("paper-soccer:", *cause.split(), file=sys.stderr)
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="paper-soccer",
        description="Paper soccer for Discord. With no command: run if a token is set, else demo.",
    )
    parser.add_argument("--version", action="version", version=installed_version())
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        if hasattr(module, "register"):
            module.register(commands)
    return parser
