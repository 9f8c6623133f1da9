"""Looking for damage. Each function gives the reason, or None if it found nothing.

The live file is read only through SQLite: closing any other handle on it would drop SQLite's locks.
"""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from storage.connections import APPLICATION_ID, Progress, open_read_only
from storage.errors import means_damage, result_code

_QUICK_SECONDS = 0.25
# Before version 3.41, SQLite cannot interrupt the first half of a quick_check.
_QUICK_CHECK_BYTES = 32 * 2**20
_ROWS_PER_SLICE = 20_000


def find_damage(connection: sqlite3.Connection, check: str = "integrity_check") -> str | None:
    """Errors that are not damage, such as a lock or an interruption, are raised."""
    try:
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            return "it is not a paper soccer database"
        (finding,) = connection.execute(f"PRAGMA {check}(1)").fetchone()
    except sqlite3.Error as error:
        if means_damage(error):
            return str(error)
        raise
    return None if finding == "ok" else str(finding).splitlines()[-1]


class Inspector:
    """Watches the file that the bot has open. Make it once the connections have read from it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        names = str(path), f"{path.resolve()}-wal"
        self._inodes = {name: os.stat(name).st_ino for name in names if os.path.exists(name)}
        self._read_up_to: dict[str, int] = {}
        self._failed: tuple[int, str] | None = None

    def lost_file(self) -> str | None:
        """Cheap enough for every commit. SQLite itself goes on writing to a deleted file."""
        for name, inode in self._inodes.items():
            try:
                found = os.stat(name)
            except (FileNotFoundError, NotADirectoryError):
                return f"{name} was deleted or moved"
            except OSError:
                continue
            if found.st_ino != inode:
                return f"{name} was replaced by another file"
            if not found.st_size and name == str(self._path):
                return f"{name} was emptied"
        return None

    def look_quickly(self) -> str | None:
        """On a new connection, because the open ones answer from their caches."""
        deadline = time.monotonic() + _QUICK_SECONDS
        try:
            with closing(open_read_only(self._path, _QUICK_SECONDS)) as connection:
                connection.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
                if self._path.stat().st_size <= _QUICK_CHECK_BYTES:
                    return find_damage(connection, "quick_check")
                self._read_next_slices(connection)
        except sqlite3.Error as error:
            if means_damage(error):
                return str(error)
            if result_code(error) != sqlite3.SQLITE_INTERRUPT:
                raise
        return None

    def look_fully(self, progress: Progress) -> str | None:
        """Slow on a big file, so a file that failed is not read again until it changes."""
        changed_at = self._path.stat().st_ctime_ns
        if self._failed and self._failed[0] == changed_at:
            return self._failed[1]
        with closing(open_read_only(self._path)) as connection:
            progress.follow(connection)
            progress.report(f"checking {self._path}")
            reason = find_damage(connection)
        self._failed = (changed_at, reason) if reason else None
        return reason

    def _read_next_slices(self, connection: sqlite3.Connection) -> None:
        """Read on in each table from where the last look ended, and round again."""
        tables = connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
        for table, sql in tables.fetchall():
            if "WITHOUT ROWID" in sql.upper():  # No general way to resume, so only its start.
                connection.execute(f'SELECT * FROM "{table}" LIMIT 1 OFFSET 1000').fetchall()
                continue
            last = connection.execute(
                f'SELECT rowid FROM "{table}" NOT INDEXED WHERE rowid > ? LIMIT 1 OFFSET ?',
                (self._read_up_to.get(table, 0), _ROWS_PER_SLICE),
            ).fetchone()
            self._read_up_to[table] = last[0] if last else 0
