"""Works a chat's ratings out again from its ledger, after a void, a reset or an undone reset.

Play goes on meanwhile. The sums are done on a thread and written in small transactions, and
matches that end on the way are taken in until none is left. The request is deleted last, so after
a kill it all starts over.
"""

import asyncio
import logging
import math
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import groupby

from bot.core.app import App
from bot.features.ladder import scoring
from bot.features.ladder.events import SeasonsChanged
from bot.match.events import BoardsOutdated
from storage import ledger, seasons, standings, stats, voiding
from storage.database import Session
from storage.ledger import NAMELESS, Line, Player, Reset
from storage.standings import ALL_TIME, Standing

log = logging.getLogger(__name__)

# The rows of one read or one transaction: a few milliseconds' worth.
_BATCH = 200
_FIRST_KEY: tuple[float, int] = (-(2**62), 0)


class _Superseded(Exception):
    """A manager acted again, a player was forgotten, or the chat was deleted."""


class _Tables:
    """A ladder in memory, as of line `seen`. `unsaved` has the keys of the changed rows."""

    def __init__(self, resets: Iterable[Reset]) -> None:
        self.seen = 0
        self.rows: defaultdict[int, dict[int, Standing]] = defaultdict(dict)
        self.unsaved: set[tuple[int, int]] = set()
        self._resets = deque(resets)
        self._forgotten_after = {NAMELESS: 0}

    def take_in(self, lines: Sequence[Line]) -> list[tuple[int, Player]]:
        """Gives the match and the player of each stored rating that is now wrong."""
        corrected = []
        for line in lines:
            self._reset_before(line.number)
            if not line.void:
                corrected += self._count(line)
            self.seen = line.number
            time.sleep(0)  # Hands Python's lock to the event loop, if that is waiting for it.
        self._reset_before(self.seen + 1)
        return corrected

    def champions(self) -> dict[int, int]:
        """Who leads each season, by its period."""
        return {
            period: max(rows.values(), key=lambda s: (s.beaten, s.points, -s.user_id)).user_id
            for period, rows in self.rows.items()
            if period < ALL_TIME and rows
        }

    def _reset_before(self, number: int) -> None:
        while self._resets and self._resets[0].line < number:
            reset = self._resets.popleft()
            for period in scoring.periods(reset.made_at, reset.season):
                if reset.player_id:
                    self.rows[period].pop(reset.player_id, None)
                else:
                    self.rows[period].clear()

    def _count(self, line: Line) -> list[tuple[int, Player]]:
        players = (line.winner, line.loser)
        self._forgotten_after.update({p.id: p.last_match for p in players if p.last_match})
        before = {
            period: (
                self._before(period, line, line.winner),
                self._before(period, line, line.loser),
            )
            for period in scoring.periods(line.ended_at, line.season)
        }
        after, ratings = scoring.count(before, line.ended_at)
        for period, pair in after.items():
            for standing in pair:
                self.rows[period][standing.user_id] = standing
                self.unsaved.add((period, standing.user_id))
        return [
            (line.match_id, player._replace(rating=rating))
            for player, rating in zip(players, ratings, strict=True)
            if rating != player.rating and player.id != NAMELESS
        ]

    def _before(self, period: int, line: Line, player: Player) -> Standing:
        if player.id == NAMELESS:  # Their other matches are unknown, but not their rating then.
            points = player.rating.rating - player.rating.change
            return scoring.newcomer(period, NAMELESS)._replace(points=points)
        old = self.rows[period].get(player.id) or scoring.newcomer(period, player.id)
        known = (v for v in old.victims if self._forgotten_after.get(v, math.inf) >= line.match_id)
        return old._replace(victims=tuple(known))


async def work_off(app: App) -> None:
    """Do every recount that is owed."""
    while (chat_id := await ledger.next_recount(app.db)) is not None:
        with suppress(_Superseded):
            await _Recount(app, chat_id, await ledger.recount_owed(app.db, chat_id)).run()
            log.info("the ratings of chat %d are worked out again", chat_id)
            app.events.announce(SeasonsChanged(chat_id))


class _Recount:
    def __init__(self, app: App, chat_id: int, version: int | None) -> None:
        self._app, self._db, self._chat_id, self._version = app, app.db, chat_id, version

    async def run(self) -> None:
        for user_id in await voiding.stale_streaks(self._db, self._chat_id):
            while not await self._mend_streak(user_id):
                pass
        began_at_line = await ledger.last_line(self._db, self._chat_id)
        tables = _Tables(await ledger.resets(self._db, self._chat_id))
        await self._catch_up(tables)
        await self._delete_the_rest(tables)
        while not await self._finish(tables):
            await self._catch_up(tables)
        # Their boards may show ratings that came from the old tables.
        meanwhile = await ledger.lines(self._db, self._chat_id, began_at_line, _BATCH)
        self._app.events.announce(BoardsOutdated([line.match_id for line in meanwhile]))

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[Session]:
        async with self._db.transaction() as tx:
            if not self._version or await ledger.recount_owed(tx, self._chat_id) != self._version:
                raise _Superseded
            yield tx

    async def _mend_streak(self, user_id: int) -> bool:
        """False if they finished a match meanwhile."""
        theirs, after = (user_id, self._chat_id), _FIRST_KEY
        run = best = 0
        endings = await stats.endings(self._db, *theirs)
        while results := await voiding.played(self._db, *theirs, after, _BATCH):
            for result in (each for each in results if each.against_a_person):
                run = max(run, 0) + 1 if result.won else min(run, 0) - 1
                best = max(best, run)
            after = results[-1][:2]
        async with self._transaction() as tx:
            if unchanged := await stats.endings(tx, *theirs) == endings:
                await voiding.set_streak(tx, *theirs, run, best)
        return unchanged

    async def _catch_up(self, tables: _Tables) -> None:
        while lines := await ledger.lines(self._db, self._chat_id, tables.seen, _BATCH):
            if corrected := await asyncio.to_thread(tables.take_in, lines):
                async with self._transaction() as tx:
                    await ledger.correct(tx, corrected)
        while tables.unsaved:
            keys = [tables.unsaved.pop() for _ in range(min(_BATCH, len(tables.unsaved)))]
            rows = [
                (period, row._replace(victims=tuple(v for v in row.victims if v > 0)))
                for period, user_id in keys
                if user_id > 0 and (row := tables.rows[period].get(user_id))
            ]
            if rows:
                async with self._transaction() as tx:
                    await standings.save(tx, self._chat_id, rows)

    async def _delete_the_rest(self, tables: _Tables) -> None:
        """A row that a new match has just added comes back when that match is taken in."""
        after = _FIRST_KEY
        while keys := await standings.keys(self._db, self._chat_id, after, _BATCH):
            for period, own in groupby(keys, lambda key: key[0]):
                if gone := [user_id for _, user_id in own if user_id not in tables.rows[period]]:
                    async with self._transaction() as tx:
                        await standings.delete(tx, self._chat_id, period, gone)
            after = keys[-1]

    async def _finish(self, tables: _Tables) -> bool:
        """False if another match has ended."""
        champions = await asyncio.to_thread(tables.champions)
        async with self._transaction() as tx:
            if await ledger.last_line(tx, self._chat_id) > tables.seen:
                return False
            for season in await seasons.newest(tx, self._chat_id, limit=-1):
                champion_id = max(champions.get(season.period, 0), 0) or None
                if season.closed and champion_id != season.champion_id:
                    await seasons.update(tx, season, champion_id=champion_id)
            await ledger.settle_recount(tx, self._chat_id)
        return True
