"""Sends a ping that stands beside a board. Nobody who is at the touch board is pinged."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.page import Page
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core.app import App
from bot.core.delivery import Delivery
from bot.core.refusal import Refusal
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
        meant = page(stored, board)
        if not (spared := sparing(services.app, stored.id, meant)).pings and meant.pings:
            return Delivery.REFUSED
        return await services.messages.send(board.place, spared)

    sending = pings.ping(
        services.app,
        stored,
        board.id,
        send,
        services.messages.delete if standing else None,
        any_turn,
    )
    services.scheduler.once(sending, f"match {stored.id}: a ping")


def sparing(app: App, match_id: int, page: Page) -> Page:
    """The page, without its pings for those who are at that match's touch board."""
    away = [user_id for user_id in page.pings if not app.presence.has(match_id, user_id, now())]
    return replace(page, pings=away)


async def offer(services: Services, match_id: int, board: Board, card: Page) -> int | None:
    """Post a card from the touch board, for the opponent whom it pings. Gives its message.

    Where the bot can only answer, its token may have run out. An opponent at the page needs none.
    """
    card = sparing(services.app, match_id, card)
    if not isinstance(sent := await services.messages.send(board.place, card), Delivery):
        return sent
    if card.pings:
        raise Refusal(
            "Your opponent is not at the touch board, and I cannot post in the chat just now. "
            "Use the button in Discord."
        )
    return None
