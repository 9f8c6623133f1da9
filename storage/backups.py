"""Copies of the database. Each is checked before it takes its name."""

import logging
import math
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from storage.connections import Progress, Stopped, open_read_only
from storage.damage import find_damage
from storage.errors import StorageDamaged, UnusableDatabase, means_damage

log = logging.getLogger(__name__)

_DAY = 86_400.0
_STAMP = "%Y-%m-%dT%H%M%SZ"
_PAGES_PER_STEP = 2000
# A copy must not take the room that the running bot needs for its next moves.
_SPARE_BYTES = 20 * 2**20


def back_up(path: Path, target: Path, progress: Progress | None = None) -> None:
    """Write a sound copy, also while the bot runs, or else leave `target` as it was."""
    progress = progress or Progress()
    with _copying(path, target, progress) as source:
        _copy(source, target, path.stat().st_mode, progress)


def daily_copy(path: Path, keep: int, now: float, stop: threading.Event) -> float:
    """Make a copy if the newest is a day old, keep the last `keep`, and say when one is next due.

    On a tight disk older copies make room, but never the newest. If `stop` cuts it short, the copy
    is still due.
    """
    if not keep:
        return now + _DAY
    try:
        copies = daily_copies(path, now)
        if not copies or max(copies) + _DAY <= now:
            older = [copies[at] for at in sorted(copies)[:-1]]
            copies[int(now)] = _make_daily_copy(path, now, older, Progress(stop))
        for at in sorted(copies)[:-keep]:
            copies[at].unlink(missing_ok=True)
    except Stopped:
        return now
    except OSError as error:
        raise UnusableDatabase(f"cannot keep copies in {daily_folder(path)}: {error}") from error
    return max(copies) + _DAY


def daily_folder(path: Path) -> Path:
    return path.with_name("backups")


def daily_copies(path: Path, now: float = math.inf) -> dict[float, Path]:
    """This database's daily copies, by when they were made. Other files there are not ours."""
    found = {}
    for file in daily_folder(path).glob("*.backup"):
        name, _, stamp = file.stem.rpartition(".")
        if name == path.name:
            with suppress(ValueError):
                found[datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC).timestamp()] = file
    # Copies dated by a clock that ran ahead must not hold up or push out the real ones.
    return {at: file for at, file in found.items() if at < now + _DAY}


def rescue(connection: sqlite3.Connection, path: Path) -> None:
    """Save the data of a file that is gone from `path` but still open on this connection."""
    target = path.with_name(f"rescued-{path.name}.{datetime.now(UTC):{_STAMP}}.backup")
    try:
        # Left full, the write-ahead log would be applied to whatever file takes the name next.
        with suppress(sqlite3.Error):
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        target.parent.mkdir(parents=True, exist_ok=True)
        _copy(connection, target, 0o600, Progress())
    except (sqlite3.Error, OSError, StorageDamaged) as error:
        log.warning("could not rescue the data of %s: %s", path, error)
    else:
        log.warning("rescued every saved move to %s: restore that file as a backup", target)


@contextmanager
def _copying(path: Path, target: Path, progress: Progress) -> Iterator[sqlite3.Connection]:
    """Opens the database to be copied, and names what goes wrong meanwhile."""
    try:
        # SQLite would take an empty file for a new database, and delete the log beside it.
        if not (path.exists() and path.stat().st_size):
            raise StorageDamaged("the file is missing or empty")
        with closing(open_read_only(path)) as source:
            yield source
    except (sqlite3.Error, OSError) as error:
        if progress.stop.is_set():
            raise Stopped from error
        if means_damage(error):
            raise StorageDamaged(str(error)) from error
        raise UnusableDatabase(f"cannot copy {path} to {target}: {error}") from error


def _make_daily_copy(path: Path, now: float, older: list[Path], progress: Progress) -> Path:
    folder = daily_folder(path)
    if path.exists():
        folder.mkdir(exist_ok=True)
        for unfinished in folder.glob("*.backup.partial*"):  # Left by a kill.
            if unfinished.name.startswith(f"{path.name}."):
                unfinished.unlink()
    target = folder / f"{path.name}.{datetime.fromtimestamp(now, UTC):{_STAMP}}.backup"
    with _copying(path, target, progress) as source:
        _make_room(source, folder, older, progress)
        _copy(source, target, path.stat().st_mode, progress)
    log.info("copied the database to %s", target)
    return target


def _make_room(
    source: sqlite3.Connection, folder: Path, older: list[Path], progress: Progress
) -> None:
    """Delete as few of the `older` copies as will do, and none unless a new one can follow."""
    (size,) = source.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    lacking = size + _SPARE_BYTES - shutil.disk_usage(folder).free
    if lacking <= 0:
        return
    if (still := lacking - sum(file.stat().st_size for file in older)) > 0:
        raise UnusableDatabase(
            f"no room for a copy in {folder}: free {math.ceil(still / 2**20)} MB on that disk"
        )
    progress.follow(source)
    if damage := find_damage(source):
        raise StorageDamaged(damage)
    for file in older:
        if lacking > 0:
            lacking -= file.stat().st_size
            file.unlink()
            log.warning("the disk is nearly full, so %s made room for today's copy", file)


def _copy(source: sqlite3.Connection, target: Path, mode: int, progress: Progress) -> None:
    partial = target.with_name(f"{target.name}.partial")

    def copied(_status: int, left: int, pages: int) -> None:
        progress.report(f"copying the database to {target}: {100 - 100 * left // (pages or 1)}%")

    _remove(partial)
    try:
        # One snapshot throughout. Without it, each of the bot's commits would restart the copy.
        source.execute("BEGIN")
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        with closing(sqlite3.connect(partial)) as copy:
            partial.chmod(mode & 0o777 | 0o600)
            source.backup(copy, pages=_PAGES_PER_STEP, progress=copied)
            # This makes the copy a single file, and tells it from a live database when restored.
            copy.execute("PRAGMA journal_mode = DELETE")
        with closing(open_read_only(partial)) as copy:
            progress.follow(copy)
            progress.report(f"checking the copy {target}")
            if flaw := find_damage(copy):
                progress.follow(source)
                if damage := find_damage(source):
                    raise StorageDamaged(damage)
                raise OSError(f"the copy came out damaged ({flaw}), so check that disk")
        os.replace(partial, target)
    finally:
        _remove(partial)
        source.set_progress_handler(None, 0)
        source.rollback()


def _remove(database: Path) -> None:
    for ending in ("", "-journal", "-wal", "-shm"):
        Path(f"{database}{ending}").unlink(missing_ok=True)
