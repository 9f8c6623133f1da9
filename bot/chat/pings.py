"""Sends a ping that stands beside a board."""

from collections.abc import Callable

from bot.chat.page import Page
from bot.chat.services import Services
from bot.core.delivery import Delivery
from bot.match import pings
from storage.boards import Board
from storage.stored_match import StoredMatch


def ping(
    services: Services,
    stored: StoredMatch,
    board: Board,
    page: Callable[[StoredMatch, Board], Page],
    *,
    any_turn: bool = False,
    standing: bool = True,
) -> None:
    """`page` is given the match and the board as they are by the time it is sent.

    One that is not `standing` replaces no other, and stays.
    """

    async def send(stored: StoredMatch, board: Board) -> int | Delivery:
        return await services.messages.send(board.place, page(stored, board))

    sending = pings.ping(
        services.app,
        stored,
        board.id,
        send,
        services.messages.delete if standing else None,
        any_turn,
    )
    services.scheduler.once(sending, f"match {stored.id}: a ping")
