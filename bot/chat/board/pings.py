"""Sends the pings that stand beside a board, and takes them away again."""

from collections.abc import Callable

from bot.chat.feature import Feature
from bot.chat.page import Page
from bot.chat.services import Services
from bot.core.delivery import Delivery
from bot.core.events import MatchChanged
from bot.match import pings
from storage.boards import Board
from storage.matches import StoredMatch

feature = Feature()


def ping(
    services: Services,
    stored: StoredMatch,
    board: Board,
    page: Callable[[StoredMatch, Board], Page],
    *,
    any_turn: bool = False,
) -> None:
    """`page` is given the match and the board as they are by the time it is sent."""

    async def send(stored: StoredMatch, board: Board) -> int | Delivery:
        return await services.messages.send(board.place, page(stored, board))

    sending = pings.ping(services.app, stored, board.id, send, services.messages.delete, any_turn)
    services.tasks.spawn(sending, f"match {stored.id}: a ping")


@feature.on(MatchChanged)
def clear_ping(services: Services, change: MatchChanged) -> None:
    if pings.may_outdate_a_ping(change):
        clearing = pings.clear(services.app, change.stored, services.messages.delete)
        services.tasks.spawn(clearing, f"match {change.stored.id}: clearing a ping")
