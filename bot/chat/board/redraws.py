"""Keeps every board in step with its match.

A change to a match marks its boards as behind. The interaction that made the change gets the first
chance to show it, so that a click costs one request.
"""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import TTLCache

from bot.chat.board import view
from bot.chat.kept import KeptMessages, Mark
from bot.chat.messages import Messages
from bot.chat.pacing import Slots, hurry
from bot.chat.page import Page
from bot.chat.scheduler import Scheduler
from bot.chat.tasks import now
from bot.core.app import App
from bot.core.delivery import Delivery
from bot.core.refusal import Refusal, outdated
from bot.match import boards, lost_time
from bot.match.events import BoardsOutdated, FinalBoardDrawn, MatchChanged, TeamChanged
from storage.boards import Board, BoardState
from storage.stored_match import StoredMatch
from storage.values import Place

# Recording what was shown in batches keeps a click at one commit.
_RECORD_SECONDS = 30.0
_DOUBLE_CLICK_SECONDS = 3.0
_MERGE_SECONDS = 1.0
# How long another chat's board waits for the rest of a turn that is being played step by step.
_MID_TURN_SECONDS = 10.0


class KeptBoard(NamedTuple):
    redraws: "Redraws"
    match_id: int
    board_id: int

    async def redraw(self) -> Delivery:
        try:
            drawing = await self.redraws.read(self)
        except Refusal:  # It was deleted meanwhile.
            return Delivery.GONE
        delivery = await self.redraws.edit(drawing)
        await self.redraws.record(drawing, delivery)
        return delivery


class Drawing(NamedTuple):
    """A board, its match and its `mark` of being behind, as read under the board's lock."""

    key: KeptBoard
    stored: StoredMatch
    board: Board
    mark: Mark | None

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
    marks: dict[KeptBoard, Mark] = field(default_factory=dict)


_first_chance: ContextVar[_FirstChance | None] = ContextVar("first_chance", default=None)


class Redraws:
    def __init__(
        self, app: App, messages: Messages, kept: KeptMessages, scheduler: Scheduler
    ) -> None:
        self._app, self._messages, self._kept, self._scheduler = app, messages, kept, scheduler
        self._moves = 0
        self._slots = Slots()
        self._unrecorded: dict[KeptBoard, int] = {}
        # The version that each board has just shown.
        self._just_drawn: TTLCache[int, int] = TTLCache(5000, _DOUBLE_CLICK_SECONDS, timer=now)
        app.events.listen(MatchChanged, lambda event: self._changed(event.stored))
        app.events.listen(TeamChanged, lambda event: self._changed(event.stored))
        app.events.listen(
            BoardsOutdated, lambda event: scheduler.wake(self._outdate, tuple(event.match_ids))
        )

    @contextmanager
    def first_chance(self, chat_id: int) -> Iterator[None]:
        """Around a handler: boards in its chat that it leaves behind are redrawn afterwards."""
        chance = _FirstChance(chat_id, self._moves)
        _first_chance.set(chance)
        try:
            yield
        finally:
            chance.chat_id = None  # Tasks that the handler started still see this object.
            for key in chance.marks:
                if key in self._kept.behind:
                    self._kept.wake(key)

    async def caught_up(self, stored: StoredMatch, board: Board) -> None:
        """Wait for a drawing of that board that is under way."""
        await self._kept.catch_up(KeptBoard(self, stored.id, board.id))

    def is_in_hand(self, stored: StoredMatch, board: Board) -> bool:
        """Whether the board has just been drawn, or is about to be."""
        key = KeptBoard(self, stored.id, board.id)
        if self._kept.lock(key).locked():
            return True
        if stored.teams and key in self._kept.behind:
            return self._messages.can_edit(board.place)
        return self._just_drawn.get(board.id) == stored.version

    async def record_shown(self) -> None:
        """Store which boards have caught up, so that a restart redraws only the rest."""
        caught_up = [key for key in self._unrecorded if key not in self._kept.behind]
        if shown := {key.board_id: self._unrecorded.pop(key) for key in caught_up}:
            await boards.mark(self._app, BoardState.SHOWN, shown)

    def _changed(self, stored: StoredMatch) -> None:
        chance = _first_chance.get()
        for board in stored.boards:
            key = KeptBoard(self, stored.id, board.id)
            gap = _MERGE_SECONDS if stored.teams or board.side else 0.0
            mark = self._kept.mark(key, version=stored.version, gap=gap)
            onlooking = board.side is stored.match.to_move.opponent
            if onlooking and stored.playing and stored.match.game.mid_turn:
                self._kept.wake(key, now() + _MID_TURN_SECONDS)
            elif chance and chance.chat_id == board.place.chat_id:
                chance.marks[key] = mark
            elif self._only_follows(stored, board):
                self._follow(key, board.place)
            else:
                self._kept.wake(key)

    def _only_follows(self, stored: StoredMatch, board: Board) -> bool:
        """Whether the match is played on the touch board, and no mover waits for this one."""
        presence = self._app.presence
        if not presence.has_anyone(stored.id):
            return False
        is_movers = stored.clock and board.side in (stored.match.to_move, None)
        return not is_movers or presence.has_mover(stored, now())

    def _follow(self, key: KeptBoard, place: Place) -> None:
        # Edits by a token do not count against their channel's limit.
        lane = key if self._messages.has_token(place) else place.channel_id
        with hurry(False):
            self._scheduler.wake_at(self._slots.book(key, lane), self._use_slot, key)

    async def _use_slot(self, key: KeptBoard) -> None:
        """A job of its own kind, so that it does not wait in line behind a restart's redraws."""
        await self._kept.catch_up(key)

    async def _outdate(self, match_ids: tuple[int, ...]) -> None:
        found = await boards.of_matches(self._app, match_ids)
        self._kept.outdate_many([KeptBoard(self, *numbers) for numbers in found])

    @asynccontextmanager
    async def drawing(self, stored: StoredMatch, board: Board) -> AsyncIterator[Drawing]:
        key = KeptBoard(self, stored.id, board.id)
        async with self._kept.lock(key):
            yield self._own_change(key, stored, board) or await self.read(key)

    def _own_change(self, key: KeptBoard, stored: StoredMatch, board: Board) -> Drawing | None:
        """A handler's own change to a running match need not be read back, if it is the newest."""
        chance = _first_chance.get()
        if not chance or chance.moves != self._moves or not stored.playing or stored.teams:
            return None
        mark = chance.marks.get(key)
        is_newest = mark and mark is self._kept.behind.get(key) and mark.version == stored.version
        return Drawing(key, stored, board, mark) if is_newest else None

    async def read(self, key: KeptBoard) -> Drawing:
        mark = self._kept.behind.get(key)
        stored = await boards.latest(self._app, key.match_id)
        for board in stored.boards if stored else ():
            if stored and board.id == key.board_id:
                return Drawing(key, stored, board, mark)
        raise outdated()

    def _has_shown(self, drawing: Drawing) -> bool:
        """Whether the message has shown this version, so that only its wording is out of date."""
        recently = self._unrecorded.get(drawing.key) == drawing.stored.version
        return recently or drawing.board.state is BoardState.SHOWN

    def page(self, drawing: Drawing) -> Page:
        return view.board(self._app, drawing.stored, drawing.board)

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
        """For a drawing that an interaction made."""
        self._kept.note(drawing.key, drawing.mark, delivery)
        await self.record(drawing, delivery)

    async def record(self, drawing: Drawing, delivery: Delivery) -> None:
        """The match's clock runs again, unless a retry is to come."""
        stored, board = drawing.stored, drawing.board
        if delivery is Delivery.FAILED:
            return
        if delivery is Delivery.DONE:
            self._just_drawn[board.id] = self._unrecorded[drawing.key] = stored.version
            self._scheduler.wake_at(now() + _RECORD_SECONDS, self.record_shown)
        elif not self._has_shown(drawing):
            await boards.mark(self._app, BoardState.LOST, {board.id: stored.version})
        if not stored.playing:
            self._app.events.announce(FinalBoardDrawn(stored, board.id))
        latest = self._kept.behind.get(drawing.key)
        is_current = not latest or latest.version <= stored.version
        if is_current and board.id == (stored.board_of(stored.match.to_move) or board).id:
            await lost_time.release(self._app, stored, now())
