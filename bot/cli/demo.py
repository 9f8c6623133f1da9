"""`demo`: the real bot in a simulated Discord, in the browser."""

from argparse import Namespace

from bot.cli.common import Commands, Failure, add_command
from bot.config import Config

_EXTRA = {"simcord", "markdown_it", "linkify_it", "regex"}


def register(commands: Commands) -> None:
    parser = add_command(commands, "demo", demo, "play in the browser, with no Discord account")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def demo(options: Namespace) -> None:
    from importlib.util import find_spec

    if not all(map(find_spec, _EXTRA)):
        raise Failure(
            "the demo needs the 'demo' extra: in the project's folder, run pip install '.[demo]'"
        )
    from bot.demo import serve

    serve(Config.load(), open_browser=not options.no_browser)
