"""The bot's care of itself: its health, and the daily copy of its database."""

import asyncio
import logging
import threading
from dataclasses import dataclass

from bot.core.app import App
from bot.core.events import BackupFailed
from storage import backups, match_lists
from storage.errors import StorageDamaged
from storage.schema import UnusableDatabase

log = logging.getLogger(__name__)

_RETRY_SECONDS = 3600.0


@dataclass(frozen=True)
class BackupState:
    # When the newest daily copy was made, or None if there is none.
    made_at: float | None
    # Why the latest try failed, in words for the operator. None once a copy is made again.
    failure: str | None


async def backup_state(app: App, now: float) -> BackupState:
    copies = await asyncio.to_thread(backups.daily_copies, app.db.path, now)
    return BackupState(max(copies, default=None), app.backup_failure)


async def troubles(app: App) -> list[str]:
    """What is wrong just now, after a look at the database."""
    await app.db.check()
    engine = app.engines.broken or app.engines.beginner.broken
    failing = {"engine": engine, "backups": app.backup_failure}
    return sorted({*app.outage.causes, *(name for name in failing if failing[name])})


async def database_is_sound(app: App) -> bool:
    await app.db.check()
    return not app.db.damaged


async def count_playing(app: App) -> int:
    return await match_lists.count_playing(app.db)


async def copy_database(app: App, keep: int, now: float) -> float:
    """Make today's copy if it is due, and say when the next one is."""
    stop = threading.Event()
    try:
        due = await asyncio.to_thread(backups.daily_copy, app.db.path, keep, now, stop)
    except StorageDamaged as error:
        app.backup_failure = f"the database is damaged ({error})"
        app.db.report_damage(str(error))
    except UnusableDatabase as error:
        app.backup_failure = str(error)
        log.warning("no backup was made: %s", error)
    else:
        app.backup_failure = None
        await app.db.check()  # It clears away the rows that were erased during the copy.
        return due
    finally:
        stop.set()  # Shutting down does not wait for a large copy.
    app.events.announce(BackupFailed())
    return now + _RETRY_SECONDS


async def recall_commands(app: App) -> str | None:
    """The digest of the commands that Discord was last told."""
    return await app.db.recall("commands")


async def note_commands(app: App, digest: str) -> None:
    await app.db.note("commands", digest)
