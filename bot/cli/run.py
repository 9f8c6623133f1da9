"""`run`: the bot in Discord."""

from argparse import Namespace

from bot.cli.common import NO_TOKEN, Commands, Failure, add_command
from bot.config import Config
from storage.run_lock import run_lock


def register(commands: Commands) -> None:
    add_command(commands, "run", run, "connect to Discord")


def run(_: Namespace) -> None:
    config = Config.load()
    if not config.token:
        raise Failure(NO_TOKEN)
    with run_lock(config.database_path):
        from bot.service import serve

        serve(config, config.token)
