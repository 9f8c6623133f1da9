"""The stored side of boards: where each one is, and whether it shows its match."""

from collections.abc import Collection, Mapping

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.match import access
from bot.match.events import BoardMoved
from storage import boards, match_lists, matches
from storage.boards import Board, BoardState
from storage.stored_match import StoredMatch
from storage.values import Place

_UNSEEN_AT_ONCE = 3


async def latest(app: App, match_id: int) -> StoredMatch | None:
    return await matches.get(app.db, match_id)


async def of_matches(app: App, match_ids: Collection[int]) -> list[tuple[int, int]]:
    """Each board's match, and its own number."""
    return await boards.of_matches(app.db, match_ids)


async def move(app: App, board: Board, place: Place, game: int) -> Board:
    await boards.move(app.db, board.id, place, game)
    app.events.announce(BoardMoved(place.chat_id))
    return board._replace(place=place, game=game)


async def mark(app: App, state: BoardState, versions: Mapping[int, int]) -> None:
    """`versions` holds, for each board, the version of its match that was drawn."""
    await boards.mark(app.db, state, versions)


async def unseen(app: App, actor: Actor) -> list[StoredMatch]:
    """This channel's matches whose ending, or the computer's turn, could not be shown."""
    return await match_lists.unseen_in(app.db, actor.place.channel_id, _UNSEEN_AT_ONCE)


async def to_watch(app: App, actor: Actor) -> list[StoredMatch]:
    """This channel's running matches."""
    return await match_lists.playing_in(app.db, actor.place.channel_id, limits.RUNNING_MATCHES)


async def running(app: App, actor: Actor, match_id: int) -> StoredMatch:
    stored = await access.find_here(app, actor, match_id)
    if not stored.playing:
        raise Refusal("This match is over: {link}", link=access.board_for(stored, actor).place)
    return stored
