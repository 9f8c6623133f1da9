"""Works a chat's ratings out again from its ledger, after a void, a reset or an undone reset.

Play goes on meanwhile. The sums are done on a thread and written in small transactions, and
matches that end on the way are taken in until none is left. The request is deleted last, so after
a kill it all starts over.
"""

import asyncio
import logging
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import groupby
from typing import Any

from bot.core.app import App
from bot.features.ladder import scoring
from bot.features.ladder.events import SeasonsChanged
from bot.match.events import BoardsOutdated
from storage import ledger, standings, stats, voiding
from storage.ledger import NAMELESS, Line, Player, Reset
from storage.session import Session
from storage.standings import ALL_TIME, Gains, Period, Standing

log = logging.getLogger(__name__)

# The rows of one read or one transaction: a few milliseconds' worth.
_BATCH = 200


class _Superseded(Exception):
    """A manager acted again, a player was forgotten, or the chat was deleted."""


class _Tables:
    """A ladder in memory, as of line `seen`. `unsaved` has the keys of the changed rows."""

    def __init__(self, resets: Iterable[Reset]) -> None:
        self.seen = 0
        self.rows: defaultdict[Period, dict[int, Standing]] = defaultdict(dict)
        # By player, and then by opponent.
        self.gains: defaultdict[int, dict[int, Gains]] = defaultdict(dict)
        self.unsaved: set[tuple[Period, int]] = set()
        self._resets = deque(resets)

    def take_in(self, lines: Sequence[Line]) -> list[tuple[int, Player]]:
        """Gives the match and the player of each stored rating that is now wrong."""
        corrected = []
        for line in lines:
            self._reset_before(line.number)
            for player, other in ((line.winner, line.loser), (line.loser, line.winner)):
                if other.stands_for in (own := self.gains[player.id]):
                    own.setdefault(other.id, own.pop(other.stands_for))
            if not line.void:
                corrected += self._count(line)
            self.seen = line.number
            time.sleep(0)  # Hands Python's lock to the event loop, if that is waiting for it.
        self._reset_before(self.seen + 1)
        return corrected

    def take_unsaved(self) -> tuple[list[tuple[Period, Standing]], list[tuple[int, int, Gains]]]:
        """About a batch of changed rows, with all the gains of those that are for all time."""
        rows: list[tuple[Period, Standing]] = []
        gains: list[tuple[int, int, Gains]] = []
        while self.unsaved and len(rows) + len(gains) < _BATCH:
            period, user_id = self.unsaved.pop()
            if user_id > 0 and (row := self.rows[period].get(user_id)):
                rows.append((period, row))
                if period == ALL_TIME:
                    gains += [(user_id, *each) for each in self.gains[user_id].items()]
        return rows, gains

    def _reset_before(self, number: int) -> None:
        while self._resets and self._resets[0].line < number:
            reset = self._resets.popleft()
            running = scoring.periods(reset.made_at, reset.season)
            afresh: list[dict[int, Any]] = [self.gains, *(self.rows[each] for each in running)]
            for by_player in afresh:
                if reset.player_id:
                    by_player.pop(reset.player_id, None)
                else:
                    by_player.clear()

    def _count(self, line: Line) -> list[tuple[int, Player]]:
        players = (line.winner, line.loser)
        pairs = (line.winner.id, line.loser.id), (line.loser.id, line.winner.id)
        before = {
            period: (self._before(period, line.winner), self._before(period, line.loser))
            for period in scoring.periods(line.ended_at, line.season)
        }
        gains = [self.gains[own].get(other, {}) for own, other in pairs]
        after, ratings, gained = scoring.count(before, gains, line.gain_limit, line.ended_at)
        if line.gain_limit:  # What was gained before there was a limit does not count towards it.
            for (own, other), new in zip(pairs, gained, strict=True):
                self.gains[own][other] = new
        for period, pair in after.items():
            for standing in pair:
                self.rows[period][standing.user_id] = standing
                self.unsaved.add((period, standing.user_id))
        return [
            (line.match_id, player._replace(rating=rating))
            for player, rating in zip(players, ratings, strict=True)
            if rating != player.rating and player.id != NAMELESS
        ]

    def _before(self, period: Period, player: Player) -> Standing:
        if player.id == NAMELESS:  # Their other matches are unknown, but not their rating then.
            points = player.rating.rating - player.rating.change
            return scoring.newcomer(period, NAMELESS)._replace(points=points)
        return self.rows[period].get(player.id) or scoring.newcomer(period, player.id)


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
        theirs, after = (user_id, self._chat_id), (-1.0, 0)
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
            rows, gains = tables.take_unsaved()
            if rows:
                async with self._transaction() as tx:
                    await standings.save(tx, self._chat_id, rows)
                    players = [row.user_id for period, row in rows if period == ALL_TIME]
                    await standings.delete_gains(tx, self._chat_id, players)
                    await standings.save_gains(tx, self._chat_id, gains)

    async def _delete_the_rest(self, tables: _Tables) -> None:
        """A row that a new match has just added comes back when that match is taken in."""
        after = None
        while keys := await standings.keys(self._db, self._chat_id, after, _BATCH):
            for period, own in groupby(keys, lambda key: key[0]):
                if gone := [user_id for _, user_id in own if user_id not in tables.rows[period]]:
                    async with self._transaction() as tx:
                        await standings.delete(tx, self._chat_id, period, gone)
            after = keys[-1]

    async def _finish(self, tables: _Tables) -> bool:
        """False if another match has ended."""
        async with self._transaction() as tx:
            if await ledger.last_line(tx, self._chat_id) > tables.seen:
                return False
            await ledger.settle_recount(tx, self._chat_id)
        return True
