"""The file is corrupted, deleted or replaced while the bot has it open."""

import logging
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from storage.backups import back_up
from storage.database import Database
from storage.errors import StorageDamaged
from storage.schema import examine
from tests.support.damage import USERS, filled, flip_pages, query

READ_ALL = "SELECT sum(id) FROM users NOT INDEXED"


@pytest.fixture
async def db(tmp_path):
    opened = await Database.open(filled(tmp_path / "live" / "bot.db"))
    opened.faults = []
    opened.on_fault = lambda: opened.faults.append(opened.damaged)
    yield opened
    await opened.close()


def errors(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]


async def lone_write(db):
    await db.note("mark", "refused")


async def transaction(db):
    async with db.transaction() as tx:
        await tx.note("mark", "refused")


def delete(path):
    path.unlink()


def delete_log(path):
    path.with_name("bot.db-wal").unlink()


def delete_folder(path):
    shutil.rmtree(path.parent)


def replace(path):
    filled(path.with_name("other.db")).replace(path)


@pytest.mark.parametrize("write", [lone_write, transaction])
@pytest.mark.parametrize("lose", [delete, delete_log, delete_folder, replace])
async def test_a_lost_file_refuses_writes_and_its_data_is_rescued(db, caplog, lose, write):
    await db.note("mark", "saved")
    lose(db.path)
    for _ in range(2):
        with pytest.raises(StorageDamaged):
            await write(db)
        await db.check()
    assert db.damaged
    assert set(db.faults) == {True}
    (line,) = errors(caplog)
    assert "stop the bot" in line
    (rescued,) = db.path.parent.glob("rescued-*")
    assert str(rescued) in caplog.text
    assert query(rescued, "SELECT value FROM meta WHERE key = 'mark'") == [("saved",)]
    assert query(rescued, "SELECT count(*) FROM users") == [(USERS,)]


async def test_a_backup_moved_over_the_open_file_is_not_spoilt_by_the_old_log(db):
    back_up(db.path, copy := db.path.with_name("copy.db"))
    await db.note("mark", "later")
    copy.replace(db.path)
    await db.close()
    assert examine(db.path)
    assert query(db.path, "SELECT value FROM meta WHERE key = 'mark'") == [("first",)]


@pytest.mark.parametrize("read", ["rows", "by_key"])
async def test_a_read_finds_corruption(db, read):
    flip_pages(db.path)
    with pytest.raises(StorageDamaged):
        await getattr(db, read)(READ_ALL, ())
    assert db.faults == [True]
    with pytest.raises(StorageDamaged):
        await lone_write(db)


async def test_a_write_that_meets_corruption_saves_nothing(db):
    flip_pages(db.path)
    with pytest.raises(StorageDamaged):
        await db.write("DELETE FROM users WHERE id > 0")
    assert db.damaged


async def test_a_check_finds_what_caches_hide_and_clears_once_the_file_is_mended(db, caplog):
    total = await db.value(READ_ALL)
    await db.check()
    assert (db.damaged, db.faults) == (False, [])
    flip_pages(db.path)
    for _ in range(3):
        await db.check()
        assert db.damaged
    assert len(errors(caplog)) == 1
    flip_pages(db.path)
    await db.check()
    assert not db.damaged
    await db.note("mark", "again")
    assert await db.value(READ_ALL) == total


async def test_checks_of_a_big_file_work_their_way_to_the_damage(db):
    await db.write("CREATE TABLE ballast (weight)")
    await db.write(
        "INSERT INTO ballast SELECT zeroblob(900) FROM users, (VALUES (1), (2), (3)) LIMIT 50000"
    )
    await db.scrub()
    flip_pages(db.path, back=1000)
    found = []
    for _ in range(10):
        await db.check()
        found.append(db.damaged)
    assert (found[0], found[-1]) == (False, True)


async def test_an_emptied_file_is_damage(db):
    os.truncate(db.path, 0)
    await db.check()
    assert db.damaged


async def test_a_lock_is_not_damage_and_a_false_alarm_passes(db):
    with closing(sqlite3.connect(db.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        await db.check()
    assert not db.damaged
    db.report_damage("a backup said so")
    assert db.faults == [True]
    await db.check()
    assert not db.damaged
