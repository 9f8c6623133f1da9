"""Who may see a match, and who may play in it."""

from bot.core.app import Actor, App
from bot.core.refusal import Refusal, outdated
from rules import Side
from storage import matches
from storage.boards import Board
from storage.stored_match import StoredMatch
from storage.values import Place


def may_see(stored: StoredMatch, actor: Actor) -> bool:
    """Its players may, anywhere, and so may everyone in a channel that may."""
    if actor.clicked_before(stored.first_message_id):
        return False
    return bool(stored.side_of(actor.user_id)) or channel_may_see(stored, actor.place)


def channel_may_see(stored: StoredMatch, place: Place) -> bool:
    """Any channel of a chat that has its board, unless that board is in a private thread."""
    board = stored.board_in(place.chat_id)
    if board and board.place.private_thread:
        return board.place.channel_id == place.channel_id
    return bool(board)


async def visible(app: App, actor: Actor, match_id: int) -> StoredMatch | None:
    stored = await matches.get(app.db, match_id)
    return stored if stored and may_see(stored, actor) else None


async def find_here(app: App, actor: Actor, match_id: int) -> StoredMatch:
    """A match that the actor may see, and that has a board in their chat."""
    stored = await visible(app, actor, match_id)
    if not stored or not stored.board_in(actor.chat_id):
        raise outdated()
    return stored


def side_for(stored: StoredMatch, actor: Actor) -> Side | None:
    """The side that the actor may play. When the chat plays the computer, anyone there may."""
    if side := stored.side_of(actor.user_id):
        return side
    return stored.computer.opponent if stored.teams and stored.computer else None


def seat_here(stored: StoredMatch, actor: Actor) -> Side:
    side = side_of(stored, actor)
    if not plays_here(stored, actor):
        raise Refusal("You play this match from your own board, in another chat.")
    return side


def side_of(stored: StoredMatch, actor: Actor) -> Side:
    if side := side_for(stored, actor):
        return side
    if stored.teams and stored.playing:
        raise Refusal("You are not playing in this match. Join a team on its board first.")
    raise Refusal("You are not playing in this match. Start your own with `/challenge` or `/play`.")


def board_for(stored: StoredMatch, actor: Actor) -> Board:
    """The board in the actor's chat, or else the one that they play from."""
    if board := stored.board_in(actor.chat_id) or stored.board_of(side_of(stored, actor)):
        return board
    raise outdated()


def plays_here(stored: StoredMatch, actor: Actor) -> bool:
    """Whether the actor's own board is in this chat. A stranger's board is not theirs to use."""
    board, side = stored.board_in(actor.chat_id), side_for(stored, actor)
    return bool(board and side and board.side in (side, None))
