"""The real bot process migrates a database of schema 4, and is killed once on the way.

It fails if a row is lost or changed, if the log shows no progress, or if it takes 5 minutes.
"""

import argparse
import asyncio
import hashlib
import re
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from benchmarks import seeding
from storage.schema import migrations
from tests.support.standin import StandIn, stand_in, text, until
from tests.support.standin.players import Pair

LIMIT_SECONDS = 300
# The kill comes once the migration has written this share of the file's size.
KILL_AT = 0.15
KEPT = {
    "matches": "id, moves, version, status, winner, termination",
    "results": "match_id, user_id, opponent_id, won, termination, rating, ended_at",
    "standings": "chat_id, month, user_id, points, wins, losses",
}


def read_only(path: Path) -> closing[sqlite3.Connection]:
    """Leaves the write-ahead log as the kill left it, for the bot to recover."""
    return closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True))


def contents(path: Path) -> dict[str, tuple[int, str]]:
    """Each table's number of rows, and a digest of them."""
    found = {}
    with read_only(path) as connection:
        for table, columns in KEPT.items():
            count, digest = 0, hashlib.sha256()
            rows = connection.execute(f"SELECT {columns} FROM {table} ORDER BY 1, 2, 3")
            while batch := rows.fetchmany(10_000):
                count += len(batch)
                digest.update(repr(batch).encode())
            found[table] = count, digest.hexdigest()
    return found


def schema(path: Path) -> int:
    with read_only(path) as connection:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])


def size(path: Path) -> int:
    total = path.stat().st_size
    with suppress(FileNotFoundError):
        total += path.with_name(f"{path.name}-wal").stat().st_size
    return total


def connected(discord: StandIn) -> bool:
    assert discord.process.returncode is None, "".join(discord.log[-80:])
    return bool(discord.gateway.sockets)


async def kill_midway(discord: StandIn, latest: int) -> None:
    path, started = discord.database, time.monotonic()
    before = size(path)
    await discord.launch(LOG_LEVEL="INFO")
    await until(lambda: connected(discord) or size(path) > before * (1 + KILL_AT), LIMIT_SECONDS)
    await discord.kill()
    seconds, written = time.monotonic() - started, size(path) - before
    assert schema(path) < latest, "the migration ended before the kill: try more matches"
    print(f"Killed after {seconds:.1f} s, with {written / 1e6:.0f} MB written.", flush=True)


async def run(count: int, folder: str) -> None:
    game, latest = seeding.long_game(), migrations()[-1][0]
    async with stand_in(folder) as discord:
        path, pair = discord.database, Pair(discord, discord.channels[0], game, head_start=10)
        seeding.finished_matches(discord, count, game)
        seeding.running_matches(discord, [pair])
        before = contents(path)
        print(f"{count:,} matches in {size(path) / 1e6:.0f} MB.", flush=True)
        if pending := latest > seeding.SCHEMA:
            await kill_midway(discord, latest)
        else:
            print("This version has no later schema, so there is no migration to kill.")

        lines, started = len(discord.log), time.monotonic()
        await discord.launch(LOG_LEVEL="INFO")
        await until(lambda: connected(discord), 4 * LIMIT_SECONDS)
        seconds, log = time.monotonic() - started, discord.log[lines:]
        progress = [line for line in log if re.search("migrat|upgrad|schema", line, re.IGNORECASE)]
        print(*log, sep="", end="")
        print(f"Connected after {seconds:.1f} s, with {len(progress)} lines of progress.")

        await until(lambda: pair.version == 0)
        after = await asyncio.to_thread(contents, path)
        for table, (rows, _) in before.items():
            print(f"{table}: {rows:,} rows before, {after[table][0]:,} after")
        assert after == before
        await pair.step()
        stats = await discord.slash(pair.channel, seeding.REGULAR, "stats")
        record = await until(lambda: re.search("Record: .*", "".join(map(text, stats.said))))
        assert sum(map(int, re.findall(r"\d+", record[0]))) == count // 10, record[0]
        await discord.kill()
        assert schema(path) == latest
        assert discord.sql("PRAGMA integrity_check") == [("ok",)]
        assert discord.sql("PRAGMA foreign_key_check") == []
        assert not discord.errors, "".join(discord.log[-80:])
        assert len(progress) >= 2 or not pending, "the log shows no progress"
        assert seconds < LIMIT_SECONDS
        print(f"Passed: the rows are equal, play goes on, and it holds {size(path) / 1e6:.0f} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.upgrade", description=__doc__)
    parser.add_argument("matches", nargs="?", type=int, default=1_000_000)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(parser.parse_args().matches, folder))


if __name__ == "__main__":
    main()
