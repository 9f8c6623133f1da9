"""Keeps each match's message in step with the database.

A match is committed first and shown second. Showing takes the match's board lock and never draws
an older version than the last, so slow requests cannot leave an old picture on top.
"""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.ids import custom_id
from bot.runtime import places
from bot.runtime.call import Call
from bot.runtime.messages import SEND_ERRORS, Delivery, describe_error
from bot.runtime.tasks import now
from bot.views import board as view
from storage import matches
from storage.matches import StoredMatch
from storage.values import Place

if TYPE_CHECKING:
    from bot.client import Bot

log = logging.getLogger(__name__)

# Noting what was shown in batches keeps a click at one commit.
_BOOKKEEPING_SECONDS = 30.0
_RETRIES = 5
_REMEMBERED = 5000
_REPAIRS_AT_ONCE = 4


class Boards:
    def __init__(self, bot: "Bot") -> None:
        self._bot = bot
        self._drawn: dict[int, int] = {}
        self._unrecorded: dict[int, int] = {}
        self._failures: Counter[int] = Counter()

    async def answer(self, call: Call, stored: StoredMatch) -> None:
        """Show the match as the response to a click on its board: one request."""
        if not _clicked_its_message(call, stored):
            await self.show(call, stored, call.t("Done."))
            return
        async with self._bot.app.lock("board", stored.id):
            stored = await self._newest(stored)
            clicked, current = call.message_id or 0, stored.place.message_id or 0
            if clicked < current:
                await call.update(view.retired(stored))
                await self._edit(stored)
                return
            if clicked > current:
                # The bot stopped between posting this board and noting it.
                stored = await self._move(stored, replace(stored.place, message_id=clicked))
            try:
                if _moved_on(stored):
                    await call.update(view.finished_game(stored, stored.board_game))
                    await self._post_next_game(stored)
                else:
                    await call.update(view.board(stored))
                    self._shown(stored)
            except SEND_ERRORS as error:
                log.warning("match %d: cannot answer a click: %s", stored.id, describe_error(error))
                await self._edit(stored)

    async def repair(self, call: Call, stored: StoredMatch, seen_version: int | None) -> None:
        """After a refused click: bring the clicked message up to date, if it is behind."""
        if seen_version == stored.version or not _clicked_its_message(call, stored):
            return
        if call.message_id == stored.place.message_id:
            being_drawn = self._bot.app.lock("board", stored.id).locked()
            if being_drawn or self._drawn.get(stored.id) == stored.version:
                return  # A double click: the first one has redrawn the board.
        await self.answer(call, stored)

    async def show(self, call: Call, stored: StoredMatch, confirmation: str) -> None:
        """After a command: edit the board where it is and confirm in private, or else repost it."""
        # One hold of the lock, so that a reminder finds the board where it ends up.
        async with self._bot.app.lock("board", stored.id):
            stored = await self._reload(stored)
            if _needs_new_token(stored) or not await self._edit(stored):
                await self._post(call, stored)
                return
        line = f"{confirmation} {(await self._reload(stored)).place.link}"
        await (call.update(line) if call.from_private_message else call.tell(line))

    async def post(self, call: Call, stored: StoredMatch) -> None:
        """Answer with a new board, and retire the old one."""
        async with self._bot.app.lock("board", stored.id):
            await self._post(call, stored)

    async def send(self, stored: StoredMatch, place: Place) -> StoredMatch | None:
        """Post the board in a channel, notifying its players. None if that fails."""
        async with self._bot.app.lock("board", stored.id):
            stored = await self._reload(stored)
            page = replace(view.board(stored), pings=[user.id for user in stored.players.values()])
            sent = await self._bot.messages.send(place, page)
            if isinstance(sent, Delivery):
                return None
            stored = await self._move(stored, replace(place, message_id=sent))
            self._shown(stored)
            return stored

    async def refresh(self, match_id: int) -> bool:
        """Edit the board where it is. False if it could not be."""
        async with self._bot.app.lock("board", match_id):
            stored = await matches.get(self._bot.app.db, match_id)
            return await self._edit(stored) if stored else False

    def refresh_soon(self, match_ids: Iterable[int]) -> None:
        """In the background, a few at a time, so that a crowd leaves room for clicks."""
        waiting = list(match_ids)
        queue = iter(waiting)

        async def work() -> None:
            for match_id in queue:
                if not self._bot.closing:
                    await self.refresh(match_id)

        for _ in waiting[:_REPAIRS_AT_ONCE]:
            self._bot.tasks.spawn(work(), f"redrawing {len(waiting)} boards")

    async def keep_books(self) -> None:
        """Record what was shown, so that a restart redraws only the rest."""
        shown, self._unrecorded = self._unrecorded, {}
        if shown:
            await matches.mark_boards(self._bot.app.db, "shown", shown)

    def retry_failures(self) -> None:
        self.refresh_soon(self._failures)

    async def _reload(self, stored: StoredMatch) -> StoredMatch:
        return await matches.get(self._bot.app.db, stored.id) or stored

    async def _newest(self, stored: StoredMatch) -> StoredMatch:
        fresh = self._drawn.get(stored.id, -1) < stored.version and not _moved_on(stored)
        return stored if fresh else await self._reload(stored)

    async def _move(self, stored: StoredMatch, place: Place, game: int = 0) -> StoredMatch:
        game = game or stored.board_game
        await matches.set_board(self._bot.app.db, stored.id, place, game)
        return replace(stored, place=place, board_game=game)

    async def _post(self, call: Call, stored: StoredMatch) -> None:
        old, messages = await self._reload(stored), self._bot.messages
        if _moved_on(old):
            ending = view.finished_game(old, old.board_game)
            if await messages.edit(old.place, ending) is not Delivery.DONE:
                await call.post(ending)
        place = replace(places.here(call), message_id=await call.post(view.board(old)))
        stored = await self._move(old, place, len(old.match.games))
        self._shown(stored)
        if old.place.message_id and not _moved_on(old):
            retiring = messages.edit(old.place, view.retired(stored))
            self._bot.tasks.spawn(retiring, f"match {stored.id}: retiring a board")

    async def _edit(self, stored: StoredMatch) -> bool:
        messages = self._bot.messages
        if _moved_on(stored) and stored.place.message_id:
            await messages.edit(stored.place, view.finished_game(stored, stored.board_game))
            return await self._post_next_game(stored)
        delivery = await messages.edit(stored.place, view.board(stored))
        if delivery is Delivery.REFUSED and stored.place.reachable and not stored.playing:
            # Sending reopens an archived thread, and nobody is going to click for this result.
            return await self._note_sent(
                stored, await messages.send(stored.place, view.board(stored))
            )
        return await self._note(stored, delivery)

    async def _post_next_game(self, stored: StoredMatch) -> bool:
        messages = self._bot.messages
        sent = await messages.send(stored.place, view.board(stored))
        if sent is Delivery.REFUSED:
            # The series matters more than the last game's picture.
            sent = await messages.edit(stored.place, view.board(stored))
            if sent is Delivery.DONE:
                stored = await self._move(stored, stored.place, len(stored.match.games))
        return await self._note_sent(stored, sent)

    async def _note_sent(self, stored: StoredMatch, sent: int | Delivery) -> bool:
        if isinstance(sent, Delivery):
            return await self._note(stored, sent)
        place = replace(stored.place, message_id=sent)
        self._shown(await self._move(stored, place, len(stored.match.games)))
        return True

    async def _note(self, stored: StoredMatch, delivery: Delivery) -> bool:
        if delivery is Delivery.DONE:
            self._shown(stored)
            return True
        log.warning("match %d: its board is behind (%s)", stored.id, delivery.name.lower())
        self._failures[stored.id] += 1
        if delivery is Delivery.FAILED and self._failures[stored.id] <= _RETRIES:
            self._bot.scheduler.wake("keep_boards", now() + _BOOKKEEPING_SECONDS)
            return False
        del self._failures[stored.id]
        await matches.mark_boards(self._bot.app.db, "lost", {stored.id: stored.version})
        if delivery is Delivery.GONE and stored.place.message_id:
            await self._move(stored, replace(stored.place, message_id=None))
        return False

    def _shown(self, stored: StoredMatch) -> None:
        self._failures.pop(stored.id, None)
        self._drawn.pop(stored.id, None)
        self._drawn[stored.id] = self._unrecorded[stored.id] = stored.version
        if len(self._drawn) > _REMEMBERED:
            del self._drawn[next(iter(self._drawn))]
        self._bot.scheduler.wake("keep_boards", now() + _BOOKKEEPING_SECONDS)


def _clicked_its_message(call: Call, stored: StoredMatch) -> bool:
    """Whether the click came from one of this match's boards. An id alone can be forged."""
    message = call.interaction.message
    if not message or message.id == stored.place.message_id:
        return bool(message)
    return not message.flags.ephemeral and call.carries(custom_id("resign", stored.id))


def _needs_new_token(stored: StoredMatch) -> bool:
    """Where the bot can only answer, a token has five messages, and each turn's ping takes one."""
    pings = stored.playing and not stored.terms.pace.live and not stored.computer
    return pings and not stored.place.reachable and not stored.match.game.mid_turn


def _moved_on(stored: StoredMatch) -> bool:
    """Whether a series has started a game that its message does not show yet."""
    return len(stored.match.games) > stored.board_game
