import asyncio
import sqlite3
from contextlib import closing

import pytest

from storage.database import Database
from storage.errors import StorageBusy, StorageUnavailable

ADD = "INSERT INTO users (id) VALUES (?) RETURNING id"


@pytest.fixture
async def db(tmp_path):
    opened = await Database.open(tmp_path / "bot.db")
    yield opened
    await opened.close()


async def add_all(db, *ids):
    return await asyncio.gather(*(db.write(ADD, (each,)) for each in ids), return_exceptions=True)


async def stored(db):
    return [row[0] for row in await db.rows("SELECT id FROM users")]


async def test_writes_that_share_a_commit_get_their_own_answers(db):
    first, repeated, second = await add_all(db, 1, 1, 2)
    assert (first[0][0], second[0][0]) == (1, 2)
    assert isinstance(repeated, sqlite3.IntegrityError)
    assert await stored(db) == [1, 2]


async def test_a_locked_file_fails_them_all_and_the_next_ones_work(db, tmp_path):
    with closing(sqlite3.connect(tmp_path / "bot.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert [type(each) for each in await add_all(db, 1, 2)] == [StorageUnavailable] * 2
    await add_all(db, 3, 4)
    assert await stored(db) == [3, 4]


async def test_a_long_queue_of_our_own_is_no_fault_of_the_machine(db, monkeypatch):
    monkeypatch.setattr("storage.database._QUEUE_SECONDS", 0.01)
    heard = []
    db.on_fault, db.on_busy = lambda: heard.append("fault"), lambda: heard.append("busy")
    async with db.transaction():
        with pytest.raises(StorageBusy):
            await db.note("key", "value")
    assert heard == ["busy"]
    assert await db.recall("key") is None


async def test_a_scrub_does_not_wait_for_a_backup_and_is_finished_after_it(db, tmp_path):
    await db.note("name", "to be erased")
    with closing(sqlite3.connect(db.path, isolation_level=None)) as backup:
        backup.executescript("BEGIN; SELECT * FROM meta")
        await db.write("DELETE FROM meta WHERE key = 'name'")
        scrub, moves = asyncio.ensure_future(db.scrub()), 0
        while not scrub.done():
            await db.write(ADD, (moves := moves + 1,))
        # One that waited with the write lock would let a single move through, before or after.
        assert moves > 2
        assert (tmp_path / "bot.db-wal").stat().st_size
    await db.check()
    assert not any(b"to be erased" in file.read_bytes() for file in tmp_path.glob("bot.db*"))
    assert (await db.write("PRAGMA busy_timeout"))[0][0] == 1000


async def test_a_disk_that_fills_midway_saves_none_of_them(db):
    await db.write(f"PRAGMA max_page_count = {await db.value('PRAGMA page_count')}")
    writes = db.write(ADD, (1,)), db.note("large", "x" * 100_000), db.write(ADD, (2,))
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(each) for each in results] == [StorageUnavailable] * 3
    assert await stored(db) == []


async def test_a_lone_write_is_not_undone_with_someone_elses_transaction(db):
    with pytest.raises(ZeroDivisionError):
        async with db.transaction() as tx:
            await tx.write(ADD, (1,))
            lone = asyncio.ensure_future(add_all(db, 2))
            await asyncio.sleep(0.01)
            raise ZeroDivisionError
    await lone
    assert await stored(db) == [2]


async def test_a_batch_writes_nothing_unless_its_block_ends_well(tmp_path):
    db = await Database.open(tmp_path / "bot.db")
    try:
        with pytest.raises(KeyError):
            async with db.batch() as writes:
                await writes.note("dropped", "1")
                raise KeyError
        async with db.batch() as writes:
            await writes.note("kept", "1")
            await writes.note("kept", "2")
            assert await db.recall("kept") is None
        assert (await db.recall("dropped"), await db.recall("kept")) == (None, "2")
    finally:
        await db.close()


async def add_as_batch(db, *ids):
    async with db.batch() as writes:
        for each in ids:
            await writes.write(ADD, (each,))


@pytest.mark.parametrize(("bad", "error"), [(2, sqlite3.IntegrityError), (2**70, OverflowError)])
async def test_a_batch_that_fails_saves_nothing_and_spares_those_in_its_commit(db, bad, error):
    writes = db.write(ADD, (1,)), add_as_batch(db, 2, bad, 3), add_as_batch(db, 4, 5)
    lone, failed, whole = await asyncio.gather(*writes, return_exceptions=True)
    assert (lone[0][0], type(failed), whole) == (1, error, None)
    assert await stored(db) == [1, 4, 5]


async def test_a_disk_that_fills_during_a_batch_is_named_as_the_cause(db):
    await db.write(f"PRAGMA max_page_count = {await db.value('PRAGMA page_count')}")
    with pytest.raises(StorageUnavailable, match="full"):
        async with db.batch() as writes:
            await writes.write(ADD, (1,))
            await writes.note("large", "x" * 100_000)
    await add_as_batch(db, 2, 3)
    assert await stored(db) == [2, 3]
