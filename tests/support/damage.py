"""Database files to test with, and ways to spoil them."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from storage.schema import migrate

USERS = 20_000


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def filled(path):
    """A live database whose last pages hold users."""
    migrate(path)
    query(
        path,
        f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {4 * USERS}) "
        "INSERT INTO users (id) SELECT i FROM n WHERE i % 4 = 0",
    )
    query(path, "INSERT INTO meta VALUES ('mark', 'first')")
    return path


def old_database(path):
    """A live database as version 1.0 left it."""
    dump = Path(__file__).parents[1] / "storage" / "released" / "schema-4.sql"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA journal_mode = WAL; {dump.read_text('utf-8')}")
    return path


def flip_pages(path, back=6):
    """Spoil three pages near the end, or mend them again.

    In another process, since closing the file in this one would drop SQLite's locks on it.
    """
    script = (
        "import sys\n"
        "with open(sys.argv[1], 'r+b') as file:\n"
        "    start = file.seek(-4096 * int(sys.argv[2]), 2); data = file.read(3 * 4096)\n"
        "    file.seek(start); file.write(bytes(byte ^ 255 for byte in data))"
    )
    subprocess.run([sys.executable, "-S", "-c", script, path, str(back)], check=True)


def tighten_disk(monkeypatch, path, copies):
    """From now on the disk holds only so many copies of the database, beside 20 MB to spare."""
    room = int(copies * path.stat().st_size) + 20 * 2**20
    usage = shutil.disk_usage(path)

    def left(_):
        taken = sum(file.stat().st_size for file in path.parent.glob("backups/*"))
        return usage._replace(free=room - taken)

    monkeypatch.setattr(shutil, "disk_usage", left)
