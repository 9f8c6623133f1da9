"""How migrations are run, shown with one more than the real ones."""

import asyncio
import logging
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from storage import schema
from storage.database import Database
from storage.schema import UnusableDatabase, examine, migrate
from tests.support.damage import flip_pages, old_database, query

REBUILD = """
-- A comment; with a semicolon.
CREATE TABLE new_parents (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT DEFAULT 'a;b');
INSERT INTO new_parents (id) SELECT id FROM parents;
DROP TABLE parents;
ALTER TABLE new_parents RENAME TO parents;
CREATE TRIGGER born AFTER INSERT ON parents BEGIN
    INSERT INTO children VALUES (new.id);
END;
-- The end.
"""
FOR_EVER = """
DELETE FROM matches;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n;
"""


@pytest.fixture
def path(tmp_path):
    return old_database(tmp_path / "bot.db")


@pytest.fixture
def add_migration(monkeypatch):
    real = schema.migrations()
    return lambda sql: monkeypatch.setattr(schema, "migrations", lambda: [*real, (999, sql)])


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.iterdump(), *connection.execute("PRAGMA user_version")]


def test_a_rebuilt_table_keeps_its_children_and_its_numbering(path, add_migration):
    query(path, "CREATE TABLE parents (id INTEGER PRIMARY KEY AUTOINCREMENT)")
    query(path, "CREATE TABLE children (parent REFERENCES parents ON DELETE CASCADE)")
    query(path, "INSERT INTO parents VALUES (1), (2)")
    query(path, "DELETE FROM parents WHERE id = 2")
    query(path, "INSERT INTO children VALUES (1)")
    add_migration(REBUILD)
    migrate(path)
    assert query(path, "INSERT INTO parents DEFAULT VALUES RETURNING *") == [(3, "a;b")]
    assert query(path, "SELECT * FROM children") == [(1,), (3,)]


def test_a_migration_that_fails_changes_nothing(path, add_migration):
    before = dump(path)
    add_migration("DELETE FROM matches; SELECT nothing_such;")
    with pytest.raises(UnusableDatabase, match="nothing_such"):
        migrate(path)
    assert dump(path) == before


def test_a_damaged_database_is_not_upgraded(path, add_migration):
    add_migration("SELECT 1")
    flip_pages(path)
    with pytest.raises(UnusableDatabase, match=r"is damaged .*restore a backup"):
        migrate(path)
    assert not list(path.parent.glob("*.backup*"))


async def test_a_long_one_logs_its_progress_and_can_be_cancelled(path, add_migration, caplog):
    caplog.set_level(logging.INFO, "storage")
    before = dump(path)
    add_migration(FOR_EVER)
    opening = asyncio.create_task(Database.open(path))
    while "schema 999: step 2 of 2" not in caplog.text:
        assert not opening.done()
        await asyncio.sleep(0.05)
    opening.cancel()
    with pytest.raises(asyncio.CancelledError):
        await opening
    assert dump(path) == before
    query(path, "DELETE FROM meta")  # It has let go of its lock.


def test_a_kill_midway_loses_nothing(path):
    before = dump(path)
    script = (
        "import logging, pathlib, sys; from storage import connections, schema;"
        "logging.basicConfig(level='INFO'); connections._LOG_EVERY_SECONDS = 0.05;"
        "real = schema.migrations(); schema.migrations = lambda: [*real, (999, sys.argv[2])];"
        "schema.migrate(pathlib.Path(sys.argv[1]))"
    )
    command = [sys.executable, "-c", script, path, FOR_EVER]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("schema 999: step 2" in line for line in process.stderr)
        finally:
            process.kill()
    assert dump(path) == before
    migrate(path)
    assert examine(path)[1] > 0


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(UnusableDatabase, match=r"SQLite 3\.35\.5 or newer .* has 3\.34\.1"):
        migrate(tmp_path / "bot.db")
    assert list(tmp_path.iterdir()) == []
