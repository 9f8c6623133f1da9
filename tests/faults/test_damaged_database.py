"""The database's file is deleted or overwritten under a running bot."""

import socket
import sys

import aiohttp
import pytest

from tests.support.standin import is_private, text, until

OWNER = 1


def deleted(discord):
    for ending in ("", "-wal", "-shm"):
        discord.database.with_name(discord.database.name + ending).unlink()


def overwritten(discord):
    # Otherwise the bot would go on reading whole pages from the write-ahead log.
    assert discord.sql("PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    size = discord.database.stat().st_size
    with discord.database.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xa5" * (size - 4096))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows protects a file that is open")
@pytest.mark.parametrize("damage", [deleted, overwritten])
async def test_players_the_owner_and_the_health_check_are_told(discord, match, damage):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    await discord.start(MONITOR_PORT=str(port))
    pair = await match()
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:
        assert (await session.get("/health")).status == 200
        damage(discord)
        click = await pair.click()
        await until(lambda: any(map(text, click.said)) or pair.version != 2, 10)
        assert pair.version == 2
        (said,) = click.said
        assert is_private(said)
        assert "damaged" in text(said)
        assert (await session.get("/health")).status == 503
    (notice,) = await until(lambda: discord.api.public(OWNER), 10)
    assert "restore a backup" in text(notice)
    await discord.excuse_errors()
