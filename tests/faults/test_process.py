"""The real bot process: starting, stopping, and faults of its own machine."""

import asyncio
import os
import signal
import socket
import sqlite3
import sys
from contextlib import closing, contextmanager

import aiohttp
import pytest

from bot.cli import main
from tests.support.standin import text, until


@contextmanager
def locked(discord):
    with closing(sqlite3.connect(discord.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(discord):
    """The kernel refuses every write to a file, as on a full disk."""
    if sys.platform != "linux":
        pytest.skip("only Linux can limit another process's files")
    import resource

    usual = resource.prlimit(discord.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(discord.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    yield
    resource.prlimit(discord.process.pid, resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("fault", [locked, full])
async def test_a_move_that_is_not_saved_says_so_and_play_resumes(discord, match, hurry, fault):
    await discord.start()
    pair = await match(pace="blitz")
    await hurry(pair, 3)
    with fault(discord):
        click = await pair.click()
        (said,) = await until(lambda: click.said)
        assert "not saved" in text(said)
        assert pair.version == 2
        await asyncio.sleep(3)
    await pair.step(2)
    assert discord.sql("SELECT moves, status FROM matches WHERE id = 1") == [("2206", "playing")]


async def test_sigterm_finishes_the_click_in_hand(discord, match):
    await discord.start()
    pair = await match()

    async def stop_meanwhile(request, body):
        discord.process.terminate()
        await asyncio.sleep(1)

    discord.api.trouble = stop_meanwhile
    await pair.click()
    assert await discord.exited() == 0
    assert pair.version == 3


async def test_sigterm_does_not_wait_for_a_request_that_hangs(discord, match):
    await discord.start()
    pair = await match()

    async def hang(request, body):
        discord.api.trouble = None
        discord.process.terminate()
        await asyncio.Event().wait()

    discord.api.trouble = hang
    await pair.click()
    assert await asyncio.wait_for(discord.exited(), 60) == 0
    await discord.start()
    await until(lambda: pair.version == 3)


async def test_a_rejected_token_gets_one_line(discord):
    await discord.launch(DISCORD_TOKEN="another.made-up.token")
    assert await discord.exited() == 1
    (line,) = discord.log
    assert "Discord rejected DISCORD_TOKEN" in line
    assert "made-up" not in line


async def test_it_prints_its_invite_link_and_syncs_commands_only_once(discord):
    for _ in range(2):
        await discord.start(ready=False)
        await discord.kill()
    assert discord.api.requests["sync"] == 1
    assert sum("/oauth2/authorize?client_id=" in line for line in discord.log) == 2


@pytest.mark.parametrize("shards", [2])
async def test_it_runs_as_many_shards_as_discord_asks_for(discord, match):
    await discord.start()
    pairs = [await match(0), await match(-1)]
    assert {discord.gateway.shard_of(discord.guild_of[pair.channel]) for pair in pairs} == {0, 1}
    assert any("match 2 starts" in line for line in discord.log)


async def test_a_backup_of_a_running_bot_can_be_restored(discord, match, tmp_path, monkeypatch):
    await discord.start(ready=False)
    pair = await match()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", str(discord.database))
    assert main(["backup", "copy.db"]) == 0
    await pair.step(2)
    await discord.kill()
    # The steps in docs/operating.md.
    for file in tmp_path.glob("bot.db*"):
        file.unlink()
    (tmp_path / "copy.db").rename(discord.database)
    await discord.start()
    await until(lambda: pair.version == 2)
    await pair.step()
    assert discord.sql("SELECT moves FROM matches") == [("220",)]


async def test_health_and_metrics(discord, match):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        await discord.launch(MONITOR_PORT=port)
        assert await discord.exited() == 1
        assert "change MONITOR_HOST or MONITOR_PORT" in discord.log[-1]
    await discord.start(MONITOR_PORT=port)
    await match()
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:
        assert (await session.get("/health")).status == 200
        assert "paper_soccer_matches_playing 1.0" in await (await session.get("/metrics")).text()
        discord.gateway.down = True
        await discord.gateway.drop()
        async with asyncio.timeout(60):
            while (health := await session.get("/health")).ok:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        assert await health.json() == {"ok": False, "waiting_for": ["shard 0"]}


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the process through /proc")
async def test_boards_are_still_drawn_when_the_drawing_process_hangs(discord, match):
    await discord.start()
    pair = await match()
    (painter,) = discord.children()
    os.kill(painter, signal.SIGSTOP)
    await pair.step()
    await until(lambda: set(discord.children()) - {painter})
    await pair.step()
