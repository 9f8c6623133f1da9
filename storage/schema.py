"""Brings a database file up to this version's schema, and copies it safely."""

import os
import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

# "PSOC": tells our files from another program's.
APPLICATION_ID = 0x50534F43


class UnusableDatabase(Exception):
    """The file cannot be used, and was left as it was."""


def migrations() -> list[tuple[int, str]]:
    """Each migration's number and SQL, in order."""
    scripts = (file for file in files("storage.migrations").iterdir() if file.name.endswith(".sql"))
    return sorted((int(file.name[:4]), file.read_text("utf-8")) for file in scripts)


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


def migrate(path: Path) -> None:
    """Create or upgrade the file. An existing one is copied first."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            version = schema_version(connection, path)
            pending = [(number, sql) for number, sql in migrations() if number > version]
            if pending and version:
                back_up(path, path.with_name(f"{path.name}.schema-{version}.backup"))
            connection.execute("PRAGMA journal_mode = WAL")
            for number, sql in pending:
                connection.executescript(
                    f"BEGIN IMMEDIATE; {sql}; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {number}; COMMIT;"
                )
    except (sqlite3.Error, OSError) as error:
        raise UnusableDatabase(f"cannot open the database {path}: {error}") from error


def open_read_only(path: Path, timeout: float = 5.0) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", timeout=timeout, uri=True)


def examine(path: Path) -> tuple[int, int]:
    """The schema number and the number of matches, read without changing the file."""
    try:
        with closing(open_read_only(path)) as connection:
            version = schema_version(connection, path)
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
            matches = connection.execute("SELECT count(*) FROM matches") if version else [(0,)]
            return version, next(iter(matches))[0]
    except sqlite3.OperationalError as error:
        raise UnusableDatabase(f"cannot read {path} ({error}): check DATABASE_PATH") from error
    except sqlite3.Error as error:
        raise UnusableDatabase(f"{path} is damaged ({error}): restore a backup") from error


def back_up(path: Path, target: Path) -> None:
    """Write a consistent copy, also while the bot runs. `target` appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        with closing(open_read_only(path)) as source, closing(sqlite3.connect(partial)) as copy:
            shutil.copymode(path, partial)
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        os.replace(partial, target)
    except sqlite3.Error as error:
        raise UnusableDatabase(f"cannot copy {path} to {target}: {error}") from error
    finally:
        partial.unlink(missing_ok=True)
