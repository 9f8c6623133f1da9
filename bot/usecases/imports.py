"""Bringing in a game from a record."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from bot.usecases import limits, replays
from bot.usecases.app import Actor, App
from bot.usecases.refusal import Refusal
from bot.usecases.replays import NAME_TAGS, Replay
from rules import Match
from rules.records import BrokenRecord, Flaw, Record, scan_records, to_match, write_match
from storage.replays import Source, add_import

_NAME_LENGTH = 40
_LONGEST_SERIES = 3


class Imported(NamedTuple):
    """`game` is the chosen one's place in its match, and `games` counts the whole text's."""

    replay: Replay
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
    match, game = _with_its_series(found, number - 1)
    names = {tag: chosen.tags.get(tag, "?")[:_NAME_LENGTH] for tag in NAME_TAGS.values()}
    async with app.db.transaction() as tx:
        kept = await add_import(
            tx, actor.user_id, write_match(match, names), actor.now, limits.IMPORTS_KEPT
        )
    broken = next((each for each in found if isinstance(each, BrokenRecord)), None)
    return Imported(await replays.find(app, actor, Source.IMPORT, kept), game, len(found), broken)


def _with_its_series(found: list[Record | BrokenRecord], index: int) -> tuple[Match, int]:
    """The longest run of games around that one which makes a match, and its place there."""
    for length in range(_LONGEST_SERIES, 0, -1):
        for start in range(max(index - length + 1, 0), index + 1):
            run = [each for each in found[start : start + length] if isinstance(each, Record)]
            # A later round cannot open a series, though its moves might fit.
            if len(run) == length and (length == 1 or run[0].tags.get("Round") not in ("2", "3")):
                with suppress(BrokenRecord):
                    return to_match(run), index - start + 1
    raise BrokenRecord(Flaw.SERIES, index + 1)
