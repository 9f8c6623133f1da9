"""Keeps every board in step with its match.

A change to a match marks its boards as behind, and each is redrawn until it has caught up. The
interaction that made the change gets the first chance, so that a click costs one request. Drawing
takes the board's lock and then the newest match, so an old picture never ends up on top.
"""

import itertools
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import TTLCache

from bot.chat.board import view
from bot.chat.messages import Messages
from bot.chat.page import Page
from bot.chat.tasks import Scheduler, Tasks, now, retry_time
from bot.core.app import App, Lock
from bot.core.delivery import Delivery
from bot.core.events import BoardsOutdated, MatchChanged, OutageEnded, TeamChanged
from bot.core.refusal import Refusal, outdated
from bot.match import alarms, boards
from storage.boards import Board, BoardState
from storage.matches import StoredMatch
from storage.values import Place

# Recording what was shown in batches keeps a click at one commit.
_RECORD_SECONDS = 30.0
_DOUBLE_CLICK_SECONDS = 3.0
_MERGE_SECONDS = 1.0
# How long another chat's board waits for the rest of a turn that is being played step by step.
_MID_TURN_SECONDS = 10.0
_REDRAWS_AT_ONCE = 4


class _Key(NamedTuple):
    match_id: int
    board_id: int


class _Mark(NamedTuple):
    """A board is behind. `version` is the match's, and a `merged` board gets one edit a second."""

    serial: int
    version: int
    merged: bool


class Drawing(NamedTuple):
    """A board, its match and its `mark` of being behind, as read under the board's lock."""

    stored: StoredMatch
    board: Board
    mark: _Mark | None

    @property
    def key(self) -> _Key:
        return _Key(self.stored.id, self.board.id)

    @property
    def next_game_is_due(self) -> bool:
        """Whether a series has started a game that the message does not show yet."""
        return len(self.stored.match.games) > self.board.game


@dataclass
class _FirstChance:
    """The boards in one chat that wait for an interaction's handler to finish."""

    chat_id: int | None
    # How many boards had moved to another message when the handler began.
    moves: int
    # The mark that the handler's own change gave each board.
    marks: dict[_Key, _Mark] = field(default_factory=dict)


_first_chance: ContextVar[_FirstChance | None] = ContextVar("first_chance", default=None)


class Redraws:
    def __init__(self, app: App, messages: Messages, tasks: Tasks, scheduler: Scheduler) -> None:
        self._app, self._messages, self._tasks, self._scheduler = app, messages, tasks, scheduler
        # Each change gives a new mark, so a drawing that was overtaken leaves its board behind.
        self._behind: dict[_Key, _Mark] = {}
        self._marks = itertools.count()
        self._moves = 0
        self._failing_since: dict[_Key, float] = {}
        self._unrecorded: dict[int, int] = {}
        self._just_drawn: TTLCache[int, tuple[int, float]] = TTLCache(
            5000, _DOUBLE_CLICK_SECONDS, timer=now
        )
        app.events.listen(MatchChanged, lambda event: self._changed(event.stored))
        app.events.listen(TeamChanged, lambda event: self._changed(event.stored))
        app.events.listen(BoardsOutdated, lambda event: self._redraw_slowly(event.match_ids))
        app.events.listen(OutageEnded, self._retry_failures)

    @contextmanager
    def first_chance(self, chat_id: int) -> Iterator[None]:
        """Around a handler: boards in its chat that it leaves behind are redrawn afterwards."""
        chance = _FirstChance(chat_id, self._moves)
        _first_chance.set(chance)
        try:
            yield
        finally:
            chance.chat_id = None  # Tasks that the handler started still see this object.
            for key in chance.marks.keys() & self._behind.keys():
                self._scheduler.wake(self._catch_up, *key)

    async def caught_up(self, stored: StoredMatch, board: Board) -> None:
        """Wait for a drawing of that board that is under way."""
        await self._catch_up(stored.id, board.id)

    def is_in_hand(self, stored: StoredMatch, board: Board) -> bool:
        """Whether the board has just been drawn, or is about to be."""
        if self._app.lock(Lock.BOARD, board.id).locked():
            return True
        if stored.teams and _Key(stored.id, board.id) in self._behind:
            return self._messages.can_edit(board.place)
        return self._just_drawn.get(board.id, (None, 0))[0] == stored.version

    async def record_shown(self) -> None:
        """Store which boards have caught up, so that a restart redraws only the rest."""
        shown, self._unrecorded = self._unrecorded, {}
        if shown:
            await boards.mark(self._app, BoardState.SHOWN, shown)

    def _changed(self, stored: StoredMatch) -> None:
        chance = _first_chance.get()
        for board in stored.boards:
            key = self._mark(stored, board)
            onlooking = board.side is stored.match.to_move.opponent
            if onlooking and stored.playing and stored.match.game.mid_turn:
                self._scheduler.wake_at(now() + _MID_TURN_SECONDS, self._catch_up, *key)
            elif chance and chance.chat_id == board.place.chat_id:
                chance.marks[key] = self._behind[key]
            else:
                self._scheduler.wake(self._catch_up, *key)

    def _mark(self, stored: StoredMatch, board: Board) -> _Key:
        key = _Key(stored.id, board.id)
        version = max(stored.version, self._behind[key].version if key in self._behind else 0)
        self._behind[key] = _Mark(next(self._marks), version, bool(stored.teams or board.side))
        return key

    def _redraw_slowly(self, match_ids: Collection[int]) -> None:
        """A few at a time, so that a crowd of boards leaves room for clicks."""
        queue = iter(list(match_ids))

        async def work() -> None:
            for match_id in queue:
                if self._scheduler.stopped:
                    return
                try:
                    await self._redraw(match_id)
                except Exception:
                    # The scheduler logs the fault if it lasts, and keeps trying.
                    self._scheduler.wake(self._redraw, match_id)

        for _ in range(min(len(match_ids), _REDRAWS_AT_ONCE)):
            self._tasks.spawn(work(), f"redrawing {len(match_ids)} matches")

    async def _redraw(self, match_id: int) -> None:
        stored = await boards.latest(self._app, match_id)
        if not stored:
            return
        for board in stored.boards:
            self._mark(stored, board)
            await self._catch_up(match_id, board.id)

    def _retry_failures(self, _: OutageEnded) -> None:
        self._redraw_slowly({key.match_id for key in self._failing_since})

    async def _catch_up(self, match_id: int, board_id: int) -> None:
        """Edit the board if it is still behind."""
        key = _Key(match_id, board_id)
        async with self._app.lock(Lock.BOARD, board_id):
            if key not in self._behind:
                return
            due = self._just_drawn.get(board_id, (0, 0.0))[1] + _MERGE_SECONDS
            if self._behind[key].merged and due > now():
                self._scheduler.wake_at(due, self._catch_up, *key)
                return
            try:
                drawing = await self.read(key)
            except Refusal:  # It was deleted meanwhile.
                del self._behind[key]
                self._failing_since.pop(key, None)
                return
            await self.note(drawing, await self.edit(drawing))

    @asynccontextmanager
    async def drawing(self, stored: StoredMatch, board: Board) -> AsyncIterator[Drawing]:
        async with self._app.lock(Lock.BOARD, board.id):
            own = self._own_change(stored, board)
            yield own or await self.read(_Key(stored.id, board.id))

    def _own_change(self, stored: StoredMatch, board: Board) -> Drawing | None:
        """A handler's own change to a running match need not be read back, if it is the newest."""
        key, chance = _Key(stored.id, board.id), _first_chance.get()
        if not chance or chance.moves != self._moves or not stored.playing or stored.teams:
            return None
        mark = chance.marks.get(key)
        is_newest = mark and mark is self._behind.get(key) and mark.version == stored.version
        return Drawing(stored, board, mark) if is_newest else None

    async def read(self, key: _Key) -> Drawing:
        mark = self._behind.get(key)
        stored = await boards.latest(self._app, key.match_id)
        for board in stored.boards if stored else ():
            if stored and board.id == key.board_id:
                return Drawing(stored, board, mark)
        raise outdated()

    def _has_shown(self, drawing: Drawing) -> bool:
        """Whether the message has shown this version, so that only its wording is out of date."""
        recently = self._unrecorded.get(drawing.board.id) == drawing.stored.version
        return recently or drawing.board.state is BoardState.SHOWN

    def page(self, drawing: Drawing) -> Page:
        return view.board(drawing.stored, drawing.board, self._app.computer_works)

    async def move(self, drawing: Drawing, place: Place, game: int | None = None) -> Drawing:
        """By default the message shows the match's current game."""
        game = game or len(drawing.stored.match.games)
        moved = await boards.move(self._app, drawing.board, place, game)
        self._moves += 1
        return drawing._replace(board=moved)

    async def edit(self, drawing: Drawing) -> Delivery:
        stored, board = drawing.stored, drawing.board
        if drawing.next_game_is_due and board.place.message_id:
            ending = await self._messages.edit(board.place, view.finished_game(stored, board))
            return ending if ending is Delivery.FAILED else await self.post_next_game(drawing)
        if stored.across and not stored.version and not board.place.message_id:
            return await self._send(drawing)  # A rematch has begun in the other chat.
        delivery = await self._messages.edit(board.place, self.page(drawing))
        unseen_result = not stored.playing and not self._has_shown(drawing)
        if delivery is Delivery.REFUSED and board.place.reachable and unseen_result:
            # Sending reopens an archived thread, and nobody is going to click for this result.
            return await self._send(drawing)
        if delivery is Delivery.GONE and board.place.message_id:
            await self.move(drawing, board.place.at(None), board.game)
        return delivery

    async def post_next_game(self, drawing: Drawing) -> Delivery:
        delivery = await self._send(drawing)
        if delivery is Delivery.REFUSED:
            # The series matters more than the last game's picture.
            delivery = await self._messages.edit(drawing.board.place, self.page(drawing))
            if delivery is Delivery.DONE:
                await self.move(drawing, drawing.board.place)
        return delivery

    async def _send(self, drawing: Drawing) -> Delivery:
        sent = await self._messages.send(drawing.board.place, self.page(drawing))
        if isinstance(sent, Delivery):
            return sent
        await self.move(drawing, drawing.board.place.at(sent))
        return Delivery.DONE

    async def note(self, drawing: Drawing, delivery: Delivery) -> None:
        """Record how drawing went. The match's clock runs again unless a retry is to come."""
        stored, board, key = drawing.stored, drawing.board, drawing.key
        if delivery is Delivery.FAILED:
            if key not in self._behind:
                self._mark(stored, board)
            since = self._failing_since.setdefault(key, now())
            self._scheduler.wake_at(retry_time(since), self._catch_up, *key)
            return
        self._failing_since.pop(key, None)
        if delivery is Delivery.DONE:
            self._just_drawn[board.id] = stored.version, now()
            self._unrecorded[board.id] = stored.version
            self._scheduler.wake_at(now() + _RECORD_SECONDS, self.record_shown)
        elif not self._has_shown(drawing):
            await boards.mark(self._app, BoardState.LOST, {board.id: stored.version})
        latest = self._behind.get(key)
        if latest == drawing.mark:
            self._behind.pop(key, None)
        is_current = not latest or latest.version <= stored.version
        if is_current and board.id == (stored.board_of(stored.match.to_move) or board).id:
            await alarms.release(self._app, stored, now())
