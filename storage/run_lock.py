"""Keeps a second bot off a database that one already runs on."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from storage.errors import UnusableDatabase, result_code


@contextmanager
def run_lock(path: Path) -> Iterator[None]:
    """Holds SQLite's lock on an empty file beside the database.

    That works on every system, and ends with the process, however the process ends.
    """
    lock = Path(f"{path.resolve()}.lock")
    with ExitStack() as held:
        try:
            lock.parent.mkdir(parents=True, exist_ok=True)
            connection = held.enter_context(closing(sqlite3.connect(lock, timeout=0.5)))
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("BEGIN EXCLUSIVE")
        except (sqlite3.Error, OSError) as error:
            if result_code(error) == sqlite3.SQLITE_BUSY:
                raise UnusableDatabase(
                    f"another paper-soccer is already running on {path}: stop it first"
                ) from error
            raise UnusableDatabase(
                f"cannot use {lock} ({error}): check DATABASE_PATH and its folder's permissions"
            ) from error
        yield
