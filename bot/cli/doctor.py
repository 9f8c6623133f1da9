"""`doctor`: checks the set-up and says what to fix. It changes nothing."""

import asyncio
import os
import shutil
from argparse import Namespace
from collections.abc import Callable
from datetime import UTC, datetime
from importlib.machinery import PathFinder
from pathlib import Path

from bot.cli.common import NO_TOKEN, Commands, Failure, Finding, add_command, require_token_shape
from bot.config import (
    NO_ENGINE,
    SETTINGS,
    BadConfig,
    Config,
    engine_installed,
    read_env_file,
    read_environment,
)
from rules import Game, Position, parse_path
from storage.backups import daily_copies
from storage.schema import UnusableDatabase, examine, migrations, require_sqlite

_SPARE_BYTES = 50 * 2**20
_PACKAGES = ("bot", "engine", "rendering", "rules", "storage")
# What editors and other bots' tutorials lead people to write.
_MISNAMED_FILES = (".env.txt", "env.txt", "env")
_MISNAMED_TOKENS = ("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN")


def register(commands: Commands) -> None:
    summary = "check the settings, the database and the engine"
    parser = add_command(commands, "doctor", doctor, summary)
    parser.add_argument(
        "--online", action="store_true", help="also ask Discord, and try the public address"
    )


def doctor(options: Namespace) -> None:
    config = Config.load()
    _print_settings(config)
    failed: list[str] = []

    def report(finding: Finding) -> None:
        print(f"{finding.verdict:4} {finding.subject}: {finding.words}", flush=True)
        if finding.verdict == "FIX" and finding.subject not in failed:
            failed.append(finding.subject)

    checks: dict[str, Callable[[Config], str]] = {
        "token": _token,
        "folder": _folder,
        "sqlite": lambda _: f"version {require_sqlite()}",
        "database": _database,
        "disk": _disk,
        "backups": _backups,
        "engine": _engine,
        "touch board": _touch_board,
    }
    for name, check in checks.items():
        try:
            report(Finding("ok", name, check(config)))
        except (Failure, BadConfig, UnusableDatabase, OSError) as error:
            report(Finding("FIX", name, str(error)))
    if options.online and config.token and "token" not in failed:
        _ask_discord(config.token, report)
    if options.online and config.public_url:
        from bot.cli.online.address import check_address

        report(asyncio.run(check_address(config, config.public_url)))
    if failed:
        raise Failure(f"to fix: {', '.join(failed)}")


def _print_settings(config: Config) -> None:
    sources = dict.fromkeys(read_env_file(), ".env") | dict.fromkeys(
        read_environment(), "environment"
    )
    for name, setting in SETTINGS.items():
        value = getattr(config, setting.name)
        shown = "" if value is None else value if setting.repr else "[hidden]"
        print(f"     {name}={shown}  ({sources.get(name, 'default')})")


def _ask_discord(token: str, report: Callable[[Finding], None]) -> None:
    from bot.cli.online.diagnosis import diagnose
    from bot.cli.online.visit import visit

    try:
        visit(token, lambda client: diagnose(client, report))
    except Failure as error:
        report(Finding("FIX", "discord", str(error)))


def _token(config: Config) -> str:
    if not config.token:
        written = read_env_file()
        for name in _MISNAMED_TOKENS:
            if name in written:
                raise Failure(f".env has a {name}= line: change it to DISCORD_TOKEN=")
        raise Failure(NO_TOKEN)
    require_token_shape(config.token)
    return "it has a token's shape; `doctor --online` tells whether Discord takes it"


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


def _backups(config: Config) -> str:
    if not config.backups_kept:
        return "switched off by BACKUPS_KEPT=0"
    if not (copies := daily_copies(config.database_path)):
        return "none yet: the bot makes the first five minutes after it starts"
    newest = datetime.fromtimestamp(max(copies), UTC)
    return f"{len(copies)} kept, the newest from {newest:%Y-%m-%d %H:%M} UTC"


def _touch_board(config: Config) -> str:
    if not config.public_url:
        return "off, since PUBLIC_URL is not set"
    if (config.web_host, config.web_port) == (config.monitor_host, config.monitor_port):
        raise Failure("WEB_PORT and MONITOR_PORT are the same: change one")
    if config.public_url.startswith("http:"):
        return f"on at {config.public_url}, where links can be overheard: use https:// in public"
    return f"on at {config.public_url}; `doctor --online` tells whether that leads here"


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
