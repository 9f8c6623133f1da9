"""`backup`: a checked copy of the database, also while the bot runs."""

from argparse import Namespace
from pathlib import Path

from bot.cli.common import Commands, Failure, add_command
from bot.config import Config
from storage.backups import back_up
from storage.errors import StorageDamaged


def register(commands: Commands) -> None:
    parser = add_command(commands, "backup", backup, "copy the database, even while the bot runs")
    parser.add_argument("file", metavar="FILE", type=Path, help="it is replaced if it exists")


def backup(options: Namespace) -> None:
    database, target = Config.load().database_path, options.file
    if not database.is_file():
        raise Failure(f"there is no database at {database}: check DATABASE_PATH")
    own_files = [Path(f"{database.resolve()}{ending}") for ending in ("", "-wal", "-shm", ".lock")]
    if target.resolve() in own_files:
        raise Failure(f"{target} is the database itself: name another file")
    if target.is_dir():
        raise Failure(f"{target} is a folder: name a file in it")
    if not target.parent.is_dir():
        raise Failure(f"there is no folder {target.parent}")
    try:
        back_up(database, target)
    except StorageDamaged as error:
        raise Failure(
            f"{database} is damaged ({error}), so {target} was not written: restore a backup"
        ) from error
    print(f"Copied {database} to {target}")
