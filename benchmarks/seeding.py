"""Fills a database of schema 4. The bot under test migrates it."""

import random
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from rules import Game, Pace, format_path
from storage.schema import migrations
from tests.support.standin import StandIn
from tests.support.standin.players import Pair, random_game

SCHEMA = 4
PLAYERS, REGULAR = 2000, 1
_APPLICATION_ID = 0x50534F43
_CHAT = "INSERT OR IGNORE INTO chats (id, is_server, installed, locale) VALUES (:chat, 1, 1, 'en')"
_COLUMNS = """chat_id, channel_id, reachable, first_id, second_id, pitch, goal, crossing, series,
    pace, rated, moves"""
_TERMS = "'8x10', 2, 1, 'single', 'normal', 1"


def long_game() -> Game:
    rng = random.Random(1)
    games = (random_game(rng) for _ in range(1000))
    return next(game for game in games if len(game.steps) > 60)


@contextmanager
def _writing(discord: StandIn) -> Iterator[sqlite3.Connection]:
    is_new = not discord.database.exists()
    with closing(sqlite3.connect(discord.database)) as connection:
        if is_new:
            for _, sql in migrations()[:SCHEMA]:
                connection.executescript(sql)
            connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {SCHEMA}")
        connection.execute("PRAGMA cache_size = -1000000")
        with connection:
            yield connection
        connection.execute("PRAGMA journal_mode = WAL")


def finished_matches(discord: StandIn, count: int, game: Game) -> None:
    """In one server, through the same tables and triggers that a real result goes through.

    `REGULAR` has played in one of ten.
    """
    assert game.outcome
    values = {
        "chat": discord.guild_of[discord.channels[0]],
        "since": time.time() - count,  # Recent, or the leaderboard would list nobody.
        "moves": format_path(game.steps),
        "winner": game.outcome.winner,
        "termination": game.outcome.termination,
    }
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
    script = [
        _CHAT,
        f"{numbers.format(PLAYERS)} INSERT INTO users (id) SELECT i FROM n",
        "INSERT INTO standings SELECT :chat, 0, id, 1200 + id % 700, 50, 9, 9 FROM users",
        f"""{numbers.format(count)}
        INSERT INTO matches ({_COLUMNS}, message_id, version, status, winner, termination,
            first_rating, first_change, second_rating, second_change, board, started_at, ended_at)
        SELECT :chat, {discord.channels[0]}, 1, iif(i % 10, 2 + i % 997, {REGULAR}), 1000 + i % 991,
            {_TERMS}, :moves, :chat - i, length(:moves), 'finished', :winner, :termination,
            1400 + i * 7 % 200, iif(:winner = 'first', 8, -8),
            1400 + i * 11 % 200, iif(:winner = 'second', 8, -8), 'shown',
            :since + i, :since + i FROM n""",
        *(
            f"""INSERT INTO results SELECT id, {own}_id, chat_id, {other}_id, NULL,
                winner = '{own}', termination, {own}_rating, ended_at FROM matches"""
            for own, other in (("first", "second"), ("second", "first"))
        ),
    ]
    with _writing(discord) as connection:
        for sql in script:
            connection.execute(sql, values)


def running_matches(discord: StandIn, pairs: Sequence[Pair]) -> None:
    """Each pair gets an empty message, on which the bot owes it a board."""
    now = time.time()
    deadline = now + Pace.NORMAL.seconds
    with _writing(discord) as connection:
        for pair in pairs:
            pair.board = discord.api.post(pair.channel, {"flags": 1 << 15})
            first, second = pair.users.values()
            values = {
                "chat": discord.guild_of[pair.channel],
                "moves": format_path(step for _, step in pair.steps[: pair.head_start]),
            }
            connection.execute(_CHAT, values)
            connection.execute("INSERT INTO users (id) VALUES (?), (?)", (first, second))
            connection.execute(
                f"""INSERT INTO matches ({_COLUMNS}, message_id, deadline, alarm, alarm_at,
                    started_at)
                VALUES (:chat, {pair.channel}, 1, {first}, {second}, {_TERMS}, :moves,
                    {pair.board["id"]}, {deadline}, 'warning', {deadline - Pace.NORMAL.warning},
                    {now})""",
                values,
            )


def skip_ahead(discord: StandIn, pair: Pair, steps: int) -> None:
    """For a match that the running bot has just started. Its boards follow with the next click."""
    pair.head_start = steps
    moves = format_path(step for _, step in pair.steps[:steps])
    discord.sql("UPDATE matches SET moves = ? WHERE id = ?", moves, pair.match_id)
