"""Bringing in a game from a record."""

import asyncio
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.features.analysis import replays
from bot.features.analysis.replays import Replay
from rules.records import BrokenRecord, Flaw, Record, select_records, to_match, write_records
from storage.replays import Source, add_import

# The headers that are stored, and how many characters of each. Any other could hold anything.
_KEPT_TAGS = {"Event": 80, "Site": 80} | dict.fromkeys(
    (
        "White",
        "Black",
        "WhiteElo",
        "BlackElo",
        "Date",
        "Time",
        "Round",
        "TimeControl",
        "Termination",
    ),
    40,
)
_LONGEST_SERIES = 3
# Replaying is the slow part, so only this many games are checked besides the chosen match.
_GAMES_CHECKED = 20
_LARGE_FILE = 64 * 1024


class Imported(NamedTuple):
    """`game` is the chosen one's place in its match, and `games` counts the whole text's."""

    replay: Replay
    game: int
    games: int
    broken: BrokenRecord | None


class Found(NamedTuple):
    """As `Imported`, with the text to store in place of the replay."""

    record: str
    game: int
    games: int
    broken: BrokenRecord | None


def require_size(size: int) -> None:
    if size > limits.IMPORT_MEBIBYTES * 2**20:
        raise Refusal(
            "That file is over the limit of {limit} MiB. Put your game in a smaller one.",
            limit=limits.IMPORT_MEBIBYTES,
        )


async def bring_in(app: App, actor: Actor, data: str | bytes, number: int) -> Imported:
    """Keep that game of the text, with the rest of its series. Raises `BrokenRecord`."""
    require_size(len(data))
    app.allowance.spend(actor.user_id, actor.now)
    # Reading is pure Python, so many at once would slow clicks. Small files have a queue of
    # their own, and a person has one place in each queue.
    large = len(data) > _LARGE_FILE
    async with app.lock("import", large, actor.user_id), app.lock("import", large):
        found = await read_game(data, number)
    async with app.db.transaction() as tx:
        kept = await add_import(tx, actor.user_id, found.record, actor.now, limits.IMPORTS_KEPT)
    replay = await replays.find(app, actor, Source.IMPORT, kept)
    return Imported(replay, found.game, found.games, found.broken)


async def read_game(data: str | bytes, number: int) -> Found:
    """Reads in a thread, which stops as soon as this is cancelled."""
    cancelled = threading.Event()
    try:
        return await asyncio.to_thread(_read_game, data, number, cancelled)
    finally:
        cancelled.set()


def _read_game(data: str | bytes, number: int, cancelled: threading.Event) -> Found:
    nearby = range(number - _LONGEST_SERIES + 1, number + _LONGEST_SERIES)
    games, total = select_records(data, {*range(1, _GAMES_CHECKED + 1), *nearby}, cancelled.is_set)
    if number > total:
        raise Refusal("There is no game {number}: the last is {last}.", number=number, last=total)
    chosen = games[number]
    if isinstance(chosen, BrokenRecord):
        raise chosen
    if not chosen.game.turns:
        raise Refusal("Game {number} has no moves, so there is nothing to show.", number=number)
    series, place = _with_its_series(games, number)
    broken = next((each for each in games.values() if isinstance(each, BrokenRecord)), None)
    return Found(write_records([_trimmed(record) for record in series]), place, total, broken)


def _trimmed(record: Record) -> Record:
    tags = {
        name: value[: _KEPT_TAGS[name]] for name, value in record.tags.items() if name in _KEPT_TAGS
    }
    return replace(record, tags=tags)


def _with_its_series(
    games: Mapping[int, Record | BrokenRecord], number: int
) -> tuple[list[Record], int]:
    """The longest run of games around that one which makes a match, and its place there."""
    for length in range(_LONGEST_SERIES, 0, -1):
        for start in range(number - length + 1, number + 1):
            candidates = map(games.get, range(start, start + length))
            run = [each for each in candidates if isinstance(each, Record)]
            # A later round cannot open a series, though its moves might fit.
            if len(run) == length and (length == 1 or run[0].tags.get("Round") not in ("2", "3")):
                with suppress(BrokenRecord):
                    to_match(run)
                    return run, number - start + 1
    raise BrokenRecord(Flaw.SERIES, number)
