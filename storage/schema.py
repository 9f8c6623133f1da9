"""Makes a database file ready for this version: creates it, upgrades it, or takes in a backup."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from storage.backups import back_up, daily_copies, daily_folder
from storage.connections import APPLICATION_ID, Progress, Stopped, open_read_only
from storage.damage import find_damage
from storage.errors import StorageDamaged, means_damage, result_code
from storage.errors import UnusableDatabase as UnusableDatabase

log = logging.getLogger(__name__)

# The first with RETURNING and a DROP COLUMN that is safe.
_OLDEST_SQLITE = (3, 35, 5)
_LOCK_SECONDS = 3.0
# How many numbers a restored backup skips. One a second is 86,400 new matches a day.
_SKIPPED_AT_LEAST, _SKIPPED_PER_SECOND = 1000, 1


def migrations() -> list[tuple[int, str]]:
    """Each migration's number and SQL, in order."""
    scripts = (file for file in files("storage.migrations").iterdir() if file.name.endswith(".sql"))
    return sorted((int(file.name[:4]), file.read_text("utf-8")) for file in scripts)


def require_sqlite() -> str:
    """The version of SQLite that this Python uses, if it is new enough."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise UnusableDatabase(
            f"SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or newer is needed, and this Python has "
            f"{sqlite3.sqlite_version}: upgrade the system, or use another Python or Docker"
        )
    return sqlite3.sqlite_version


def schema_version(connection: sqlite3.Connection, path: Path) -> int:
    """The file's schema number, if this version can use the file."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise UnusableDatabase(f"{path} is another program's database: change DATABASE_PATH")
    latest = migrations()[-1][0]
    if version > latest:
        raise UnusableDatabase(
            f"{path} was written by a newer version (schema {version}; this one knows {latest}): "
            "upgrade paper-soccer, or restore a backup"
        )
    return int(version)


def migrate(path: Path, stop: threading.Event | None = None) -> None:
    """Create or upgrade the file, wholly or not at all. An existing one is copied first.

    Raises `Stopped` soon after `stop` is set.
    """
    require_sqlite()
    progress = Progress(stop, logging.INFO)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, timeout=_LOCK_SECONDS, isolation_level=None)
        with closing(connection):
            _prepare(connection, path, progress)
    except (sqlite3.Error, OSError, StorageDamaged) as error:
        if progress.stop.is_set():
            raise Stopped from error
        raise explain(path, error) from error


def examine(path: Path) -> tuple[int, int]:
    """The schema number and the number of matches, read without changing the file."""
    try:
        with closing(open_read_only(path, _LOCK_SECONDS)) as connection:
            if not (version := schema_version(connection, path)):
                return 0, 0
            if damage := find_damage(connection):
                raise StorageDamaged(damage)
            return version, connection.execute("SELECT count(*) FROM matches").fetchone()[0]
    except (sqlite3.Error, StorageDamaged) as error:
        raise explain(path, error) from error


def explain(path: Path, error: Exception) -> UnusableDatabase:
    """Why the file cannot be opened, and what to do."""
    if isinstance(error, StorageDamaged) or means_damage(error):
        return UnusableDatabase(f"{path} is damaged ({error}): restore a backup")
    if result_code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return UnusableDatabase(f"{path} is locked by another program: close that and try again")
    if result_code(error) == sqlite3.SQLITE_FULL:
        return UnusableDatabase(f"cannot write to {path} ({error}): free some disk space")
    return UnusableDatabase(f"cannot open the database {path} ({error}): check DATABASE_PATH")


def _prepare(connection: sqlite3.Connection, path: Path, progress: Progress) -> None:
    version = schema_version(connection, path)
    # A live file is in WAL mode, and a backup never is. The mode changes only after the commit,
    # so that a kill cannot hide that the file was restored.
    restored = version and connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal"
    changed_at = path.stat().st_mtime
    if not version:
        connection.execute("PRAGMA journal_mode = WAL")
        if daily_copies(path):
            log.warning("%s is new and empty, but %s has backups", path, daily_folder(path))
    # With foreign keys on, dropping a table that is being rebuilt would delete rows elsewhere.
    for pragma in ("foreign_keys = OFF", "synchronous = FULL", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
    # Even with nothing to change, so that a lock is found now.
    connection.execute("BEGIN IMMEDIATE")
    version = schema_version(connection, path)  # Another process may have been first.
    pending = [(number, sql) for number, sql in migrations() if number > version]
    if pending and version:
        copy = path.with_name(f"{path.name}.schema-{version}.backup")
        log.info("upgrading %s from schema %d; the old one is kept as %s", path, version, copy)
        back_up(path, copy, progress)
    progress.follow(connection)
    last_numbers = _last_numbers(connection)
    for number, sql in pending:
        _apply(connection, number, sql, progress)
    skipped = _numbers_to_skip(connection, changed_at) if restored else 0
    if pending or restored:
        _move_numbers_on(connection, last_numbers, skipped)
    if restored:  # A link that was revoked since the backup must not work again.
        connection.execute("DELETE FROM links")
    connection.execute("COMMIT")
    connection.execute("PRAGMA journal_mode = WAL")
    if pending and version:
        log.info("upgraded %s to schema %d", path, pending[-1][0])
    if restored:
        log.info("%s is a restored backup: new matches skip %d numbers", path, skipped)


def _apply(connection: sqlite3.Connection, number: int, sql: str, progress: Progress) -> None:
    statements = list(_statements(sql))
    for step, statement in enumerate(statements, 1):
        progress.report(f"upgrading to schema {number}: step {step} of {len(statements)}")
        connection.execute(statement).fetchall()
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {number}")


def _statements(script: str) -> Iterator[str]:
    """SQLite says where each ends, since triggers, strings and comments hold semicolons too."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            if statement.strip() != ";":
                yield statement
            statement = ""
    if statement:
        yield statement


def _last_numbers(connection: sqlite3.Connection) -> dict[str, int]:
    """The last id that each AUTOINCREMENT table has handed out."""
    tables = connection.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    )
    numbers = {name: 0 for (name,) in tables}
    if numbers:
        numbers.update(connection.execute("SELECT name, seq FROM sqlite_sequence"))
    return numbers


def _numbers_to_skip(connection: sqlite3.Connection, changed_at: float) -> int:
    """Copying a file can renew its date, so its last match also says how old it may be."""
    last = connection.execute("SELECT started_at FROM matches ORDER BY id DESC LIMIT 1").fetchone()
    age = time.time() - (min(changed_at, last[0]) if last else changed_at)
    return _SKIPPED_AT_LEAST + int(max(age, 0) * _SKIPPED_PER_SECOND)


def _move_numbers_on(connection: sqlite3.Connection, before: dict[str, int], skipped: int) -> None:
    """Ids live on in buttons, so neither a restore nor a rebuilt table may hand one out again."""
    for table, last in _last_numbers(connection).items():
        if (wanted := max(last, before.get(table, 0)) + skipped) != last:
            connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            connection.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, wanted))
