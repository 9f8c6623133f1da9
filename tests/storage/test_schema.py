import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storage import matches, tournaments
from storage.database import Database
from storage.schema import APPLICATION_ID, UnusableDatabase, examine, migrate, migrations

RELEASED = Path(__file__).parent / "released"
# Every old column of a match, put together again from where it is kept now.
MATCHES_AS_IN_SCHEMA_4 = """(
    SELECT m.*, b.chat_id, b.channel_id, b.message_id, b.reachable, b.game AS board_game,
           replace(b.state, 'behind', 'owed') AS board,
           m.pool IS b.chat_id AS rated, m.tournament_id IS NOT NULL AS tournament,
           f.user_id AS first_id, f.rating AS first_rating, f.rating_change AS first_change,
           s.user_id AS second_id, s.rating AS second_rating, s.rating_change AS second_change,
           CASE 'computer' WHEN f.kind THEN 'first' WHEN s.kind THEN 'second' END AS computer,
           coalesce(f.level, s.level) AS level
    FROM matches m JOIN boards b ON b.match_id = m.id
    JOIN seats f ON f.match_id = m.id AND f.side = 'first'
    JOIN seats s ON s.match_id = m.id AND s.side = 'second'
)"""
AS_IN_SCHEMA_15 = {
    "tournaments": "(SELECT t.*, user_id AS champion_id FROM tournaments t "
    "LEFT JOIN entrants ON tournament_id = t.id AND champion)",
    "seasons": "(SELECT *, user_id AS champion_id FROM seasons "
    "LEFT JOIN season_champions USING (chat_id, number))",
    "season_plans": "(SELECT *, user_id AS holder_id FROM season_plans "
    "LEFT JOIN role_holders USING (chat_id))",
}
AS_IN_SCHEMA_4 = {**AS_IN_SCHEMA_15, "matches": MATCHES_AS_IN_SCHEMA_4}
# They only put a table into an order other than that of its points.
DROPPED = {"beaten", "one_beaten_id", "other_beaten_id"}


def run(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def run_live(path, script):
    """As the bot leaves its file. Without WAL, it would be taken for a restored backup."""
    run(path, f"PRAGMA journal_mode = WAL; {script}")


def contents(path, columns=None, moved=None):
    """Each table's columns and rows: all, or those named in an earlier result.

    `moved` gives the query that stands in for a table whose columns are now elsewhere.
    """
    with closing(sqlite3.connect(path)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        found = {}
        for table in columns or [name for (name,) in names]:
            known = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            kept = columns[table][0] if columns else [n for n in known if n not in DROPPED]
            wanted = ", ".join(kept)
            source = (moved or {}).get(table, table)
            cursor = connection.execute(f"SELECT {wanted} FROM {source}")
            found[table] = [each[0] for each in cursor.description], set(cursor)
        return found


async def test_a_database_of_schema_4_opens_whole(tmp_path):
    path = tmp_path / "bot.db"
    run_live(path, (RELEASED / "schema-4.sql").read_text("utf-8"))
    before = contents(path)
    assert all(rows for _, rows in before.values()), "a fixture fills every table"
    db = await Database.open(path)
    try:
        assert contents(path, before, AS_IN_SCHEMA_4) == before
        await assert_every_match_loads(db)
        assert (await tournaments.get(db, 1)).draw.round == 1
    finally:
        await db.close()


async def test_databases_of_schema_15_open_whole(tmp_path):
    """Each file but the layout holds the rows that the bot wrote in one scenario."""
    scripts = {each.stem: each.read_text("utf-8") for each in (RELEASED / "schema-15").iterdir()}
    layout, filled = scripts.pop("layout"), set()
    for name, rows in scripts.items():
        path = tmp_path / f"{name}.db"
        run_live(path, layout.replace("-- The rows go here, before the triggers.", rows))
        before = contents(path)
        filled |= {table for table, (_, found) in before.items() if found}
        db = await Database.open(path)
        try:
            assert contents(path, before, AS_IN_SCHEMA_15) == before
            await assert_every_match_loads(db)
        finally:
            await db.close()
    assert filled == before.keys(), "together they fill every table"


async def assert_every_match_loads(db):
    for match_id, status in await db.rows("SELECT id, status FROM matches"):
        ended = (await matches.get(db, match_id)).match.outcome
        assert bool(ended) == (status != "playing")


def test_no_released_migration_was_edited():
    digests = dict(map(str.split, (RELEASED / "migrations.txt").read_text().splitlines()))
    current = {str(n): hashlib.sha256(sql.encode()).hexdigest() for n, sql in migrations()}
    assert digests
    assert digests.items() <= current.items()


def test_an_older_database_is_copied_before_it_is_upgraded(tmp_path):
    path, (number, sql) = tmp_path / "bot.db", migrations()[0]
    marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}"
    run_live(path, f"{sql}; {marks}; INSERT INTO users (id) VALUES (7)")
    before = contents(path)
    migrate(path)
    assert examine(path)[0] == migrations()[-1][0]
    assert contents(path, before, AS_IN_SCHEMA_4) == before
    assert before == contents(tmp_path / "bot.db.schema-1.backup")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 999", "newer version"),
        ("CREATE TABLE recipes (name)", "another program"),
    ],
)
def test_a_database_that_is_not_ours_to_open_is_left_untouched(tmp_path, script, cause):
    path = tmp_path / "bot.db"
    run(path, script)
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=cause):
        migrate(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


async def test_every_commit_is_on_disk_before_it_returns(tmp_path):
    db = await Database.open(tmp_path / "bot.db")
    try:
        async with db.transaction() as tx:
            settings = [
                await tx.value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")
            ]
    finally:
        await db.close()
    assert settings == ["wal", 2]
