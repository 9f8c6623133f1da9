"""The owner's private message about trouble."""

import pytest

from tests.support import simulated
from tests.support.club import buttons, text
from tests.support.standin import until

HOUR = 3600


@pytest.fixture
def notices(club, owner):
    return lambda: simulated.direct_messages(club.env, owner)


@pytest.fixture
def obstacle(club):
    """A file in the place of the folder, so that every backup fails."""
    (path := club.database.with_name("backups")).touch()
    return path


async def test_one_a_day_while_it_lasts_even_across_a_restart(club, notices, obstacle):
    await club.env.advance_time(301)
    (notice,) = notices()
    assert "The daily backup failed" in text(notice)
    await club.restart()
    await club.env.advance_time(23 * HOUR)
    assert len(notices()) == 1
    await club.env.advance_time(HOUR + 1)
    assert len(notices()) == 2
    obstacle.unlink()
    await club.env.advance_time(25 * HOUR)
    assert len(notices()) == 2


async def test_they_can_be_switched_off_for_good_and_on_again(club, notices, obstacle, open_panel):
    await club.press(club.boss, await open_panel(), "Switch notices off")
    await club.restart()
    await club.env.advance_time(301)
    assert notices() == []
    await club.press(club.boss, await open_panel(), "Switch notices on")
    (notice,) = notices()
    switch = buttons(notice)["Switch notices off"]["custom_id"]
    panel = (await club.forge(club.boss, notice, switch)).response
    assert "Switch notices on" in buttons(panel)


async def test_one_that_discord_drops_is_tried_again(club, notices, obstacle):
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.env.advance_time(301)
    assert notices() == []
    await club.env.advance_time(30)
    assert len(notices()) == 1


async def test_an_owner_who_takes_no_messages_is_tried_once_a_day(club, notices, obstacle):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    await club.env.advance_time(3 * HOUR)
    assert notices() == []


async def test_damage_is_told_once_though_nothing_can_be_saved(club, notices, caplog):
    for _ in range(2):
        for ending in ("", "-wal", "-shm"):
            club.database.with_name(club.database.name + ending).unlink()
        await club.slash(club.ann, "challenge")
        (notice,) = notices()
        assert "The database is damaged" in text(notice)
        await club.restart()
    caplog.clear()


async def test_a_dead_engine_is_told(club, notices, tmp_path, monkeypatch, caplog):
    (tmp_path / "sitecustomize.py").write_text("import os; os._exit(1)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("ENGINE_WORKERS", "1")
    await club.restart()
    (notice,) = await until(notices, 20)  # A real process fails in real time.
    assert "The computer player keeps failing" in text(notice)
    caplog.clear()
