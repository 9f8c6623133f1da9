"""`doctor`: checks the set-up and says what to fix. It changes no data and stays offline."""

import asyncio
import os
import re
import shutil
from argparse import Namespace
from collections.abc import Callable
from importlib.machinery import PathFinder
from pathlib import Path

from bot.cli.common import Commands, Failure, add_command
from bot.config import NO_ENGINE, BadConfig, Config, engine_installed, read_env_file
from rules import Game, Position, parse_path
from storage.schema import UnusableDatabase, examine, migrations, require_sqlite

_SPARE_BYTES = 50 * 2**20
_PACKAGES = ("bot", "engine", "rendering", "rules", "storage")
# What editors and other bots' tutorials lead people to write.
_MISNAMED_FILES = (".env.txt", "env.txt", "env")
_MISNAMED_TOKENS = ("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN")


def register(commands: Commands) -> None:
    add_command(commands, "doctor", doctor, "check the settings, the database and the engine")


def doctor(_: Namespace) -> None:
    config, failed = Config.load(), []
    checks: dict[str, Callable[[Config], str]] = {
        "token": _token,
        "folder": _folder,
        "sqlite": lambda _: f"version {require_sqlite()}",
        "database": _database,
        "disk": _disk,
        "engine": _engine,
    }
    for name, check in checks.items():
        try:
            print(f"ok   {name}: {check(config)}", flush=True)
        except (Failure, BadConfig, UnusableDatabase, OSError) as error:
            print(f"FIX  {name}: {error}", flush=True)
            failed.append(name)
    if failed:
        raise Failure(f"to fix: {', '.join(failed)}")


def _token(config: Config) -> str:
    if not config.token:
        written = read_env_file()
        for name in _MISNAMED_TOKENS:
            if name in written:
                raise Failure(f".env has a {name}= line: change it to DISCORD_TOKEN=")
        raise Failure("DISCORD_TOKEN is not set: put your bot's token in .env or the environment")
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", config.token):
        raise Failure(
            "DISCORD_TOKEN lacks a token's three parts with dots between: copy it from the "
            "application's Bot page (it is not the client secret or the public key)"
        )
    return "DISCORD_TOKEN is set; only `run` can tell whether Discord accepts it"


def _folder(_: Config) -> str:
    """Files in the working directory that are not what they seem."""
    problems = [
        f"{name} is not read: {'move its lines' if Path('.env').exists() else 'rename it'} to .env"
        for name in _MISNAMED_FILES
        if Path(name).is_file()
    ]
    ours = Path(__file__).resolve().parents[2]
    PathFinder.invalidate_caches()
    for package in _PACKAGES:
        found = PathFinder.find_spec(package, [os.getcwd()])
        if found and found.origin and Path(found.origin).resolve().parent != ours / package:
            problems.append(
                f"{os.path.relpath(found.origin)} shadows paper-soccer's own `{package}` "
                "for any Python started here: rename it or move it away"
            )
    if problems:
        raise Failure("; ".join(problems))
    return "no file here is misnamed or shadows ours"


def _database(config: Config) -> str:
    path = config.database_path
    if not path.exists():
        return f"{path} will be created at the first start"
    version, matches = examine(path)
    if not os.access(path, os.W_OK):
        raise Failure(f"{path} is read-only for this user: change its owner or its permissions")
    upgrade = "; the next start copies and upgrades it" if version < migrations()[-1][0] else ""
    return f"{path} is sound (schema {version}, matches: {matches}){upgrade}"


def _disk(config: Config) -> str:
    path = config.database_path.resolve()
    folder = next(parent for parent in path.parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise Failure(f"cannot create files in {folder}: change DATABASE_PATH or its permissions")
    free = shutil.disk_usage(folder).free
    # An upgrade needs room for its copy, the rebuilt tables, and a log of the old and the new.
    needed = _SPARE_BYTES + 4 * (path.stat().st_size if path.is_file() else 0)
    if free < needed:
        raise Failure(f"{folder} has {free // 2**20} MB free: make room for {needed // 2**20} MB")
    return f"{folder} has {free // 2**20} MB free"


def _engine(config: Config) -> str:
    if not config.engine_workers:
        return "switched off by ENGINE_WORKERS=0"
    if not engine_installed():
        return NO_ENGINE
    print("     starting the engine; the first time, it compiles for a minute or two", flush=True)
    Game.new().play_turn(parse_path(asyncio.run(_first_turn())))
    return "it played a legal turn"


async def _first_turn() -> str:
    from bot.core.engines import EnginePool, EngineUnavailable

    pool = EnginePool(1)
    request = {"job": "turn", "position": Position.kick_off().encode(), "level": 5, "ms": 50}
    try:
        return str((await pool.ask(0, request))["turn"])
    except EngineUnavailable:
        raise Failure(
            "it does not start (its error is above): install paper-soccer again, "
            "or set ENGINE_WORKERS=0 to run without it"
        ) from None
    finally:
        await pool.close()
