"""The real bot process, when something stands in the way of its start."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storage.schema import migrate
from tests.support.damage import old_database
from tests.support.standin import stand_in, until


def running_first(folder, code):
    """Settings that make the bot's Python run this code as it starts."""
    (folder / "sitecustomize.py").write_text(code)
    return {"PYTHONPATH": f"{Path(__file__).parents[2]}{os.pathsep}{folder}"}


async def test_a_second_bot_is_refused_and_a_killed_one_leaves_no_lock(discord, match, tmp_path):
    await discord.start(ready=False)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    async with stand_in(elsewhere) as second:
        second.database.symlink_to(discord.database)
        await second.launch()
        assert await second.exited() == 1
    (line,) = second.log
    assert "already running" in line
    await discord.kill()
    await discord.start(ready=False)
    await match()


@pytest.mark.parametrize(
    "lock", ["BEGIN IMMEDIATE", "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"]
)
async def test_a_locked_database_gets_one_line(discord, lock):
    migrate(discord.database)
    with closing(sqlite3.connect(discord.database, isolation_level=None)) as other:
        other.executescript(lock)
        await discord.launch()
        assert await discord.exited() == 1
    (line,) = discord.log
    assert "locked by another program" in line


async def test_a_restore_is_told_in_the_log(discord):
    with closing(sqlite3.connect(old_database(discord.database))) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
    await discord.launch(LOG_LEVEL="INFO")
    await until(lambda: any("is a restored backup" in line for line in discord.log))


async def test_sigterm_stops_an_upgrade_that_would_never_end(discord, tmp_path):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
    settings = running_first(
        tmp_path,
        "from storage import schema; real = schema.migrations()\n"
        f"schema.migrations = lambda: [*real, (999, {endless!r})]",
    )
    old_database(discord.database)
    await discord.launch(**settings)
    await until(lambda: any("upgrading to schema 999" in line for line in discord.log))
    discord.process.terminate()
    assert await discord.exited() == 0
    assert discord.sql("PRAGMA user_version") == [(4,)]


async def test_without_numba_it_says_so_once_and_the_beginner_plays(discord, match, tmp_path):
    settings = running_first(tmp_path, "import sys; sys.modules.update(numba=None, numpy=None)")
    await discord.start(ready=False, ENGINE_WORKERS="1", **settings)
    await match()
    await discord.slash(discord.channels[0], 99, "play", first="opponent")
    await until(lambda: discord.sql("SELECT 1 FROM matches WHERE id = 2 AND moves != ''"))
    assert sum("only the Beginner can play" in line for line in discord.log) == 1


async def test_a_gateway_that_is_down_costs_one_line_a_try(discord):
    discord.gateway.down = True
    await discord.launch()
    await until(lambda: any("Failed to connect" in line for line in discord.log))
    await discord.kill()
    assert "Traceback" not in "".join(discord.log)
