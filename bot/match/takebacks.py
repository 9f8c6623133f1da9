"""Asking the opponent for a turn back. A request lasts until the next step."""

from collections.abc import Awaitable, Callable

from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.i18n import N_
from bot.match import access, play, referee
from bot.match.events import DetailsChanged, MatchChanged
from rules import Side
from storage import boards, matches
from storage.boards import Board, Notice
from storage.stored_match import StoredMatch, Takeback
from storage.values import Place


class Lapsed(Refusal):
    def __init__(self, board: Board) -> None:
        super().__init__(N_("The match has moved on since that takeback was asked for."))
        self.board = board


async def ask(
    app: App,
    actor: Actor,
    match_id: int,
    version: int,
    post: Callable[[StoredMatch, Side], Awaitable[int | None]],
) -> list[tuple[Board, Place]]:
    """`post` shows the request and gives its message, if any. Gives that card if it has lapsed."""
    async with play.seated(app, actor, match_id, version) as (stored, side):
        if not stored.stakes.allows_takebacks:
            raise Refusal("Takebacks are for unrated matches between two people.")
        if not stored.can_take_back(side):
            raise Refusal("You have no turn to take back in this game.")
        if stored.takeback:
            raise Refusal("A takeback has already been asked for in this position.")
        await matches.set_takeback(app.db, stored, Takeback(side, version))
    app.events.announce(DetailsChanged(match_id))
    try:
        card = actor.place.at(await post(stored, side))
    except Exception:
        await matches.set_takeback(app.db, stored, None)  # Nobody can see it.
        app.events.announce(DetailsChanged(match_id))
        raise
    if not card.message_id:
        return []
    board = access.board_for(stored, actor)
    async with app.lock("match", match_id):
        latest = await matches.get(app.db, match_id)
        if latest and latest.takeback == Takeback(side, version):
            await boards.put_notice(app.db, board.id, Notice.TAKEBACK, card)
            return []
    return [] if latest and latest.takeback else [(board, card)]


async def answer(
    app: App, actor: Actor, match_id: int, asked_at: int, allow: bool
) -> tuple[StoredMatch, list[tuple[Board, Place]]]:
    """`asked_at` is the version on the card. Raises `Lapsed` if that request no longer stands.

    Also gives the cards, which the caller rewrites.
    """
    found = await access.find_here(app, actor, match_id)
    if not found.playing:
        raise Lapsed(access.board_for(found, actor))
    async with play.seated(app, actor, match_id, None) as (stored, side):
        request = stored.takeback
        if not request or request.declined or request.version not in (None, asked_at):
            raise Lapsed(access.board_for(stored, actor))
        if side is request.side:
            raise Refusal("Your opponent decides on the takeback.")
        cards = await take_cards(app, stored)
        if not allow:
            await matches.set_takeback(app.db, stored, request._replace(declined=True))
            app.events.announce(DetailsChanged(match_id))
            return stored, cards
        match = stored.match.take_back(request.side)
        return await referee.commit(app, stored, match, actor.now, restart_turn=True), cards


def ends_a_request(change: MatchChanged) -> bool:
    return bool(change.before and change.before.takeback and not change.stored.takeback)


async def take_cards(app: App, stored: StoredMatch) -> list[tuple[Board, Place]]:
    """Forget the cards that offer the match's request, and say where they stand."""
    return [
        (board, place)
        for board in stored.boards
        if (place := await boards.take_notice(app.db, board, Notice.TAKEBACK))
    ]
