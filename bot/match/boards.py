"""The stored side of boards: where each one is, and whether it shows its match."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.events import BoardMoved
from bot.core.refusal import Refusal
from bot.features.tournaments.actions import waiting_for
from bot.match import access, play
from storage import boards, matches
from storage.boards import Board, BoardState
from storage.matches import StoredMatch
from storage.tournaments import StoredFixture, Tournament
from storage.values import Place

_UNSEEN_AT_ONCE = 3


async def latest(app: App, match_id: int) -> StoredMatch | None:
    return await matches.get(app.db, match_id)


async def move(app: App, board: Board, place: Place, game: int) -> Board:
    await boards.move(app.db, board.id, place, game)
    app.events.announce(BoardMoved(place.chat_id))
    return board._replace(place=place, game=game)


async def mark(app: App, state: BoardState, versions: Mapping[int, int]) -> None:
    """`versions` holds, for each board, the version of its match that was drawn."""
    await boards.mark(app.db, state, versions)


async def unseen(app: App, actor: Actor) -> list[StoredMatch]:
    """This channel's matches whose ending, or the computer's turn, could not be shown."""
    return await matches.unseen_in(app.db, actor.place.channel_id, _UNSEEN_AT_ONCE)


class Wanted(NamedTuple):
    """What `/board` could mean. One of these is filled."""

    running: list[StoredMatch]
    unseen: list[StoredMatch]
    fixtures: list[tuple[Tournament, StoredFixture]]


async def wanted(app: App, actor: Actor) -> Wanted:
    """The person's own matches, or else news they have missed, or else this channel's matches."""
    if own := await play.candidates(app, actor):
        return Wanted(own, [], [])
    if missed := await unseen(app, actor):
        return Wanted([], missed, [])
    if fixtures := await waiting_for(app, actor):
        return Wanted([], [], fixtures)
    if others := await matches.playing_in(app.db, actor.place.channel_id, limits.RUNNING_MATCHES):
        return Wanted(others, [], [])
    raise play.no_match()


async def running(app: App, actor: Actor, match_id: int) -> StoredMatch:
    stored = await access.find_here(app, actor, match_id)
    if not stored.playing:
        raise Refusal("This match is over: {link}", link=access.board_for(stored, actor).place.link)
    return stored
