"""Bringing in a game from a record."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from bot.usecases import limits, replays
from bot.usecases.app import Actor, App
from bot.usecases.refusal import Refusal
from bot.usecases.replays import NAME_TAGS, Replay
from rules import Match
from rules.records import BrokenRecord, Record, scan_records, to_match, write_match
from storage.replays import Source, add_import

_NAME_LENGTH = 40
_LONGEST_SERIES = 3


class Imported(NamedTuple):
    """`games` counts the whole text's, and `broken` is the first other one that cannot be read."""

    replay: Replay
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
    app.heavy.spend(actor.user_id, actor.now)
    async with app.lock("import"):  # Reading is pure Python, so several at once would slow clicks.
        found = await asyncio.to_thread(lambda: list(scan_records(data)))
    if number > len(found):
        raise Refusal(
            "There is no game {number}: the last is {last}.", number=number, last=len(found)
        )
    chosen = found[number - 1]
    if isinstance(chosen, BrokenRecord):
        raise chosen
    if not chosen.game.turns:
        raise Refusal("Game {number} has no moves, so there is nothing to show.", number=number)
    match = _with_its_series(chosen, found[number : number + _LONGEST_SERIES - 1])
    names = {tag: chosen.tags.get(tag, "?")[:_NAME_LENGTH] for tag in NAME_TAGS.values()}
    async with app.db.transaction() as tx:
        kept = await add_import(tx, actor.user_id, write_match(match, names), limits.IMPORTS_KEPT)
    broken = next((each for each in found if isinstance(each, BrokenRecord)), None)
    return Imported(await replays.find(app, actor, Source.IMPORT, kept), len(found), broken)


def _with_its_series(first: Record, following: list[Record | BrokenRecord]) -> Match:
    games, match = [first], to_match([first])
    with suppress(BrokenRecord):  # The next game belongs to another match.
        for record in following:
            if isinstance(record, BrokenRecord):
                break
            games.append(record)
            match = to_match(games)
    return match
