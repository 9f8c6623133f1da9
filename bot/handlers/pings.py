"""Sends the pings that stand beside a board, and takes them away again."""

from collections.abc import Callable

from bot.runtime.feature import Feature
from bot.runtime.services import Services
from bot.usecases import notices
from bot.usecases.delivery import Delivery
from bot.usecases.events import MatchChanged
from bot.usecases.model import Board, StoredMatch
from bot.views.page import Page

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

    sending = notices.ping(services.app, stored, board.id, send, services.messages.delete, any_turn)
    services.tasks.spawn(sending, f"match {stored.id}: a ping")


@feature.on(MatchChanged)
def clear_ping(services: Services, change: MatchChanged) -> None:
    if notices.may_outdate_a_ping(change):
        clearing = notices.clear(services.app, change.stored, services.messages.delete)
        services.tasks.spawn(clearing, f"match {change.stored.id}: clearing a ping")
