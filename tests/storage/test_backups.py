import os
import shutil
import threading
import time
from datetime import UTC, datetime

import pytest

from storage.backups import back_up, daily_copy
from storage.errors import StorageDamaged
from storage.schema import UnusableDatabase, migrate, migrations
from tests.support.damage import USERS, filled, flip_pages, old_database, query, tighten_disk

DAY = 86_400
NOON = datetime(2030, 1, 1, 12, tzinfo=UTC).timestamp()
SEQUENCES = "SELECT name, seq FROM sqlite_sequence"


@pytest.fixture
def path(tmp_path):
    return filled(tmp_path / "bot.db")


def copy_at(path, now, keep=3):
    return daily_copy(path, keep, now, threading.Event())


def kept(path):
    return sorted(file.name for file in path.with_name("backups").iterdir())


@pytest.mark.parametrize(
    "spoil",
    [
        flip_pages,
        lambda path: os.truncate(path, path.stat().st_size // 2),
        lambda path: os.truncate(path, 0),
        lambda path: path.write_bytes(b"junk" * 5000),
        lambda path: query(path, "PRAGMA application_id = 7"),
        lambda path: path.unlink(),
    ],
    ids=["pages", "cut short", "emptied", "junk", "another program's", "deleted"],
)
def test_a_damaged_database_replaces_no_copy(path, spoil):
    back_up(path, good := path.with_name("good.db"))
    copy_at(path, NOON, keep=1)
    before = good.read_bytes(), kept(path)
    spoil(path)
    with pytest.raises(StorageDamaged):
        back_up(path, good)
    with pytest.raises(StorageDamaged):
        copy_at(path, NOON + DAY, keep=1)
    assert (good.read_bytes(), kept(path)) == before
    assert not list(path.parent.glob("*partial*"))


def test_one_copy_a_day_and_the_oldest_go(path):
    assert copy_at(path, NOON) == copy_at(path, NOON + DAY - 1) == NOON + DAY
    assert kept(path) == ["bot.db.2030-01-01T120000Z.backup"]
    strangers = ["bot.db.mine.backup", "other.db.2020-01-01T120000Z.backup"]
    for name in (*strangers, "bot.db.2029-01-01T120000Z.backup.partial"):
        (path.with_name("backups") / name).touch()
    for day in range(1, 5):
        assert copy_at(path, NOON + day * DAY) == NOON + (day + 1) * DAY
    assert kept(path) == [f"bot.db.2030-01-0{day}T120000Z.backup" for day in (3, 4, 5)] + strangers
    newest = path.with_name("backups") / kept(path)[2]
    assert query(newest, "SELECT count(*) FROM users") == [(USERS,)]


def days_kept(path):
    return [int(name.split("-")[2][:2]) for name in kept(path)]


def test_on_a_tight_disk_the_oldest_copies_make_room(path, monkeypatch):
    tighten_disk(monkeypatch, path, copies=3.5)
    for day in range(5):
        copy_at(path, NOON + day * DAY, keep=7)
    assert days_kept(path) == [3, 4, 5]
    tighten_disk(monkeypatch, path, copies=2.5)
    copy_at(path, NOON + 5 * DAY, keep=7)
    assert days_kept(path) == [5, 6]


@pytest.mark.parametrize(
    ("copies", "spoil", "error", "words"),
    [
        (1.5, lambda _: None, UnusableDatabase, "free 1 MB"),
        (2.5, flip_pages, StorageDamaged, None),
    ],
    ids=["no room beside the newest", "damaged"],
)
def test_no_copy_goes_unless_a_new_one_can_follow(path, monkeypatch, copies, spoil, error, words):
    for day in range(3):
        copy_at(path, NOON + day * DAY)
    tighten_disk(monkeypatch, path, copies)
    spoil(path)
    with pytest.raises(error, match=words):
        copy_at(path, NOON + 3 * DAY)
    assert days_kept(path) == [1, 2, 3]


def test_a_clock_that_ran_ahead_does_not_stop_the_copies(path):
    copy_at(path, NOON + 365 * DAY, keep=1)
    assert copy_at(path, NOON, keep=1) == NOON + DAY
    assert "bot.db.2030-01-01T120000Z.backup" in kept(path)


def test_switched_off_stopped_or_unable_it_leaves_nothing(path):
    assert copy_at(path, NOON, keep=0) > NOON
    assert not path.with_name("backups").exists()
    stop = threading.Event()
    stop.set()
    assert daily_copy(path, 3, NOON, stop) == NOON
    assert kept(path) == []
    path.with_name("backups").rmdir()
    path.with_name("backups").touch()
    with pytest.raises(UnusableDatabase, match="cannot keep copies"):
        copy_at(path, NOON)


@pytest.mark.parametrize("released", [False, True])
def test_a_restored_backup_skips_more_numbers_the_older_it_is(tmp_path, released):
    """The copy's file is new, as after `cp`, so only its matches tell its age."""
    skipped = []
    for days in (0, 3):
        live = old_database(tmp_path / f"live-{days}.db")
        query(live, f"UPDATE matches SET started_at = {time.time() - days * DAY}")
        if not released:
            migrate(live)
        back_up(live, copy := tmp_path / "copy.db")
        migrate(live)
        before = dict(query(live, SEQUENCES))
        migrate(restored := shutil.copy(copy, tmp_path / f"restored-{days}.db"))
        after = dict(query(restored, SEQUENCES))
        assert all(after[table] >= last + 1000 for table, last in before.items())
        skipped.append(after["matches"] - before["matches"])
        migrate(restored)
        assert dict(query(restored, SEQUENCES)) == after
        assert query(restored, "PRAGMA user_version") == [(migrations()[-1][0],)]
    assert skipped[0] < 2000 < 3 * DAY < skipped[1]


def test_a_backup_from_before_the_first_match_skips_numbers_too(path):
    back_up(path, copy := path.with_name("copy.db"))
    migrate(path)
    migrate(copy)
    assert query(path, SEQUENCES) == []
    assert dict(query(copy, SEQUENCES))["matches"] >= 1000
