"""The daily copies, and old messages after a restore."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.chat.tasks import now
from bot.cli import main
from bot.core import upkeep
from tests.support.club import buttons, private_text, text
from tests.support.damage import tighten_disk

DAY = 86_400


def matches_in_each_copy(club):
    counts = []
    for path in club.database.parent.rglob("*"):
        if path != club.database and path.is_file() and path.read_bytes().startswith(b"SQLite"):
            with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as copy:
                assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                counts += copy.execute("SELECT count(*) FROM matches").fetchone()
    return sorted(counts)


async def test_a_copy_is_made_each_day_and_the_last_seven_stay(club):
    for day in range(1, 10):
        await club.start()
        await club.env.advance_time(DAY)
        assert day in matches_in_each_copy(club)
    assert matches_in_each_copy(club) == [3, 4, 5, 6, 7, 8, 9]


async def test_restarts_do_not_push_out_older_copies(club):
    await club.start()
    await club.env.advance_time(DAY + 60)
    await club.start()
    for _ in range(8):
        await club.restart(60)
    assert 1 in matches_in_each_copy(club)


async def test_failing_backups_are_a_trouble_until_one_is_made(club, monkeypatch):
    app = club.env.bot.app
    assert await upkeep.backup_state(app, now()) == upkeep.BackupState(None, None)
    await club.env.advance_time(600)
    first = await upkeep.backup_state(app, now())
    assert first.made_at and not first.failure
    with monkeypatch.context() as patch:
        tighten_disk(patch, club.database, copies=1.5)
        await club.env.advance_time(DAY)
        failing = await upkeep.backup_state(app, now())
        assert failing.made_at == first.made_at and "no room" in failing.failure
        assert await upkeep.troubles(app) == ["backups"]
    await club.env.advance_time(3600)
    assert (await upkeep.backup_state(app, now())).made_at > first.made_at
    assert await upkeep.troubles(app) == []


async def by_command(club, copy):
    assert main(["backup", str(copy)]) == 0


async def by_file_copy(club, copy):
    await club.env.bot.close()
    club.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(club.database, copy)
    await club.restart()


@pytest.fixture(params=[by_command, by_file_copy])
def across_a_restore(club, request, tmp_path_factory):
    """Has Ann and Bob make a message that the backup misses, and Cat and Boss one after it."""

    async def make_both(make):
        copy = tmp_path_factory.mktemp("elsewhere") / "copy.db"
        await club.win()
        await request.param(club, copy)
        await club.env.advance_time(60)
        old = await make(club.ann, club.bob)
        await club.env.bot.close()
        for ending in ("", "-wal", "-shm"):
            club.database.with_name(club.database.name + ending).unlink(missing_ok=True)
        shutil.copy(copy, club.database)
        await club.restart(60)
        return old, await make(club.cat, club.boss)

    return make_both


async def all_are_refused(club, old, new, labels):
    """Whoever presses these on the old message is refused, and the newer thing is untouched."""

    def state():
        tables = ("challenges", "tournaments")
        rows = [club.sql(f"SELECT id FROM {table}") for table in tables]
        return text(new), club.sql("SELECT moves, status FROM matches"), rows, len(club.public())

    before, seen, controls = state(), club.snapshot(old), buttons(old)
    for user in (club.bob, club.boss, club.cat):
        for label in labels:
            result = await club.forge(user, seen, controls[label]["custom_id"])
            assert club.cat.mention not in text(old)
            assert state() == before
            assert private_text(result)
            told = [each for each in (result.response, *result.followups) if each.ephemeral]
            assert not any(buttons(each) or each.attachments for each in told)


async def test_an_old_board_is_not_taken_for_a_newer_match(club, across_a_restore):
    old, new = await across_a_restore(club.start)
    await all_are_refused(club, old, new, ["⬆️", "Resign"])
    await club.play(new, "0", club.cat, club.boss)
    await all_are_refused(club, old, new, ["⬆️", "Resign"])


async def test_nor_is_an_old_final_board(club, across_a_restore):
    old, new = await across_a_restore(club.win)
    await all_are_refused(club, old, new, ["Replay", "Rematch"])


async def test_an_old_challenge_is_not_taken_for_a_newer_one(club, across_a_restore):
    async def challenge(challenger, _):
        return (await club.slash(challenger, "challenge")).response

    old, new = await across_a_restore(challenge)
    await all_are_refused(club, old, new, ["Accept", "Withdraw"])
    await club.press(club.boss, new, "Accept")
    assert "to move" in text(new)


async def test_an_old_tournament_is_not_taken_for_a_newer_one(club, across_a_restore):
    async def tournament(organiser, _):
        return (await club.slash(organiser, "tournament")).response

    old, new = await across_a_restore(tournament)
    await all_are_refused(club, old, new, ["Join", "Start"])
    assert "You are in" in private_text(await club.press(club.boss, new, "Join"))
