"""Shows a match in answer to an interaction. `redraws` sees to every other drawing."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.chat.board import view
from bot.chat.board.redraws import Drawing, Redraws
from bot.chat.ids import custom_id
from bot.chat.messages import Messages
from bot.chat.page import Page
from bot.chat.responder import Responder
from bot.chat.tasks import Tasks
from bot.core.app import App
from bot.core.delivery import Delivery
from bot.core.refusal import Refusal
from bot.match import access, boards
from storage.boards import Board
from storage.stored_match import StoredMatch
from storage.values import Place


class Boards:
    def __init__(self, app: App, messages: Messages, tasks: Tasks, redraws: Redraws) -> None:
        self._app, self._messages, self._tasks, self._redraws = app, messages, tasks, redraws

    async def answer(
        self,
        responder: Responder,
        stored: StoredMatch,
        confirmation: Callable[[], str] | None = None,
    ) -> None:
        """Show the match as the response to a click on its board, or else as `show` does."""
        board = access.board_for(stored, responder.actor)
        if not _clicked_its_message(responder, stored, board):
            await self.show(
                responder, stored, confirmation() if confirmation else responder.t("Done.")
            )
            return
        async with self._redraws.drawing(stored, board) as drawing:
            clicked = responder.actor.place
            if (clicked.message_id or 0) < (drawing.board.place.message_id or 0):
                await responder.update(view.retired(drawing.stored, drawing.board))
                return
            if clicked != drawing.board.place:
                # The bot stopped between posting this board and noting it, or has since been
                # added to this server or removed from it.
                drawing = await self._redraws.move(drawing, clicked, drawing.board.game)
            if drawing.next_game_is_due:
                await responder.update(view.finished_game(drawing.stored, drawing.board))
                await self._redraws.note(drawing, await self._redraws.post_next_game(drawing))
            else:
                await responder.update(self._redraws.page(drawing))
                responder.in_mid_match = drawing.stored.playing
                await self._redraws.note(drawing, Delivery.DONE)

    async def show(
        self, responder: Responder, stored: StoredMatch, confirmation: str | Callable[[str], Page]
    ) -> None:
        """After a command: edit the board where it is and confirm in private, or else repost it.

        The confirmation is a sentence, or a function that makes a page from the board's link.
        """
        async with self._redraws.drawing(
            stored, access.board_for(stored, responder.actor)
        ) as drawing:
            if (
                _needs_new_token(drawing.stored, drawing.board)
                or await self._redraws.edit(drawing) is not Delivery.DONE
            ):
                await self._post(responder, await self._redraws.read(drawing.key))
                return
            await self._redraws.note(drawing, Delivery.DONE)
            link = (await self._redraws.read(drawing.key)).board.place.link
        await responder.conclude(
            f"{confirmation} {link}" if isinstance(confirmation, str) else confirmation(link)
        )

    async def confirm(
        self, responder: Responder, stored: StoredMatch, confirmation: str, *, evident: bool = False
    ) -> None:
        """For what a crowd does at once: answer in private, and leave the board to catch up.

        A click whose effect is `evident` on the board gets no words, which would push it away.
        """
        board = access.board_for(stored, responder.actor)
        if responder.message_id == board.place.message_id:
            await responder.defer()  # Such an answer's token can edit the board.
            if not evident:
                await responder.tell(confirmation)
        elif self._messages.can_edit(board.place) and not _needs_new_token(stored, board):
            await responder.conclude(f"{confirmation} {board.place.link}")
        else:
            if responder.from_private_message:
                await responder.update(confirmation)
            await self.post(responder, stored)

    async def post(self, responder: Responder, stored: StoredMatch) -> None:
        """Answer with a new board, and retire the old one."""
        async with self._redraws.drawing(
            stored, access.board_for(stored, responder.actor)
        ) as drawing:
            await self._post(responder, drawing)

    async def replace_clicked(self, responder: Responder, stored: StoredMatch) -> None:
        """Turn the clicked message into the board, and delete the one that was."""
        async with self._redraws.drawing(stored, access.board_for(stored, responder.actor)) as old:
            if old.next_game_is_due:
                await self._post(responder, old)
                return
            await responder.update(self._redraws.page(old))
            new = await self._redraws.move(old, responder.actor.place)
            await self._redraws.note(new, Delivery.DONE)
        if old.board.place.message_id:
            await self._messages.delete(old.board.place)

    async def post_if_unshown(self, responder: Responder, stored: StoredMatch) -> None:
        """After the interaction was answered: edit the board, or else post it as a follow-up."""
        async with self._redraws.drawing(
            stored, access.board_for(stored, responder.actor)
        ) as drawing:
            if await self._redraws.edit(drawing) is Delivery.DONE:
                await self._redraws.note(drawing, Delivery.DONE)
            else:
                await self._post(responder, await self._redraws.read(drawing.key))

    async def post_unseen(self, responder: Responder) -> bool:
        """Post this channel's boards whose news could not be shown. False if there are none."""
        await self._redraws.record_shown()
        unseen = await boards.unseen(self._app, responder.actor)
        for stored in unseen:
            await self.post(responder, stored)
        return bool(unseen)

    async def move_to(self, stored: StoredMatch, board: Board, place: Place) -> Board | None:
        """Post the board in another channel. None if that fails."""
        async with self._redraws.drawing(stored, board) as drawing:
            sent = await self._messages.send(place, self._redraws.page(drawing))
            if isinstance(sent, Delivery):
                return None
            drawing = await self._redraws.move(drawing, place.at(sent), drawing.board.game)
            await self._redraws.note(drawing, Delivery.DONE)
            return drawing.board

    async def post_after(self, earlier: StoredMatch, stored: StoredMatch) -> None:
        """For a rematch from the touch board. It goes on even if its board cannot be posted."""
        # The earlier board's token may be the only way to post there.
        await self.move_to(stored, stored.boards[0], earlier.boards[0].place)

    @asynccontextmanager
    async def repairing(
        self, responder: Responder, match_id: int, seen_version: int | None
    ) -> AsyncIterator[None]:
        """Around a click on a board: if it is refused and the message is behind, redraw that."""
        try:
            yield
        except Refusal:
            stored = await access.visible(self._app, responder.actor, match_id)
            if stored and stored.version != seen_version:
                await self.repair(responder, stored)
            raise

    async def repair(self, responder: Responder, stored: StoredMatch) -> None:
        board = stored.board_in(responder.actor.chat_id)
        if not board or not _clicked_its_message(responder, stored, board):
            return
        is_current = responder.message_id == board.place.message_id
        if is_current and self._redraws.is_in_hand(stored, board):
            return  # A double click, or one of a crowd.
        await self.answer(responder, stored)

    async def _post(self, responder: Responder, old: Drawing) -> None:
        if old.next_game_is_due:
            ending = view.finished_game(old.stored, old.board)
            if await self._messages.edit(old.board.place, ending) is not Delivery.DONE:
                await responder.post(ending)
        message_id = await responder.post(self._redraws.page(old))
        new = await self._redraws.move(old, responder.actor.place.at(message_id))
        await self._redraws.note(new, Delivery.DONE)
        if old.board.place.message_id and not old.next_game_is_due:
            retiring = self._messages.edit(old.board.place, view.retired(new.stored, new.board))
            self._tasks.spawn(retiring, f"match {new.stored.id}: retiring a board")


def _clicked_its_message(responder: Responder, stored: StoredMatch, board: Board) -> bool:
    """Whether the click came from this board or an earlier message of it. An id can be forged."""
    if not responder.message_id or responder.message_id == board.place.message_id:
        return bool(responder.message_id)
    return not responder.from_private_message and responder.carries(custom_id("resign", stored.id))


def _needs_new_token(stored: StoredMatch, board: Board) -> bool:
    """Where the bot can only answer, a token has five messages, and each turn's ping takes one."""
    pings = stored.playing and not stored.terms.pace.live and (stored.teams or not stored.computer)
    return bool(pings) and not board.place.reachable and not stored.match.game.mid_turn
