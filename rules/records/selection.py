"""Reads a few games out of a large text, with a limit on the work that any text can cause."""

from collections.abc import Callable, Container
from typing import NamedTuple

from rules.records.drafts import split_games
from rules.records.errors import BrokenRecord, Flaw
from rules.records.reader import read_game, to_text
from rules.records.record import Record

# Four times as many as 2 MiB of kurnik's records hold.
_MAX_GAMES = 20_000
# In the units of `split_games`. A kurnik game costs about 30, and 2 MiB of them 140,000.
_MAX_WORK = 250_000
# Unifying line ends takes memory for each one that is replaced.
_MAX_CARRIAGE_RETURNS = 250_000


class Selection(NamedTuple):
    """The games that were asked for, by their numbers from 1, and how many the text has."""

    games: dict[int, Record | BrokenRecord]
    total: int


def select_records(
    source: str | bytes, numbers: Container[int], cancelled: Callable[[], bool] = lambda: False
) -> Selection:
    """Count every game, but replay only those with the given numbers.

    Raises `BrokenRecord` if there is no game or too much to read, and `InterruptedError` soon
    after `cancelled` turns true.
    """
    work = 0

    def spend(units: int) -> None:
        nonlocal work
        work += units
        if work > _MAX_WORK:
            raise BrokenRecord(Flaw.TOO_MANY)
        if cancelled():
            raise InterruptedError

    returns = source.count("\r") if isinstance(source, str) else source.count(b"\r")
    if returns > _MAX_CARRIAGE_RETURNS:
        raise BrokenRecord(Flaw.TOO_MANY)
    games, total = {}, 0
    for total, draft in enumerate(split_games(to_text(source), spend), 1):
        if total > _MAX_GAMES:
            raise BrokenRecord(Flaw.TOO_MANY)
        if total in numbers:
            games[total] = read_game(draft, total)
    if not total:
        raise BrokenRecord(Flaw.NO_GAME)
    return Selection(games, total)
