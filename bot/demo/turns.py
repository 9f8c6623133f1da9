"""Whose turn it is in each match and on which board, so that the page can follow the play."""

from itertools import count
from typing import Any, NamedTuple

from bot.core.app import App
from bot.match import relay, voting
from bot.match.events import MatchChanged, TeamChanged
from storage import matches
from storage.stored_match import StoredMatch
from storage.users import User


class _Change(NamedTuple):
    number: int
    by: str | None


class Turns:
    def __init__(self, app: App) -> None:
        # The id of the page whose click or command the bot is answering.
        self.acting: str | None = None
        # Every match, as the page reads it. The one that changed last comes last.
        self.matches: list[dict[str, Any]] = []
        # The boards' message ids, of running matches and of the one that ended last.
        self.recent_boards: set[int] = set()
        # A turn on the touch board comes before the chat's board shows it.
        self.unread = False
        self._app = app
        self._numbers = count(1)
        self._changes: dict[int, _Change] = {}
        app.events.listen(MatchChanged, self._note)
        app.events.listen(TeamChanged, self._note)

    def _note(self, event: MatchChanged | TeamChanged) -> None:
        self.unread = True
        self._changes.pop(event.stored.id, None)
        self._changes[event.stored.id] = _Change(next(self._numbers), self.acting)

    async def read(self) -> None:
        """From the database, because a board can move without any change to its match."""
        changes, self.unread = list(self._changes.items()), False
        found = [
            (await matches.get(self._app.db, match_id), change) for match_id, change in changes
        ]
        self.matches = [_for_the_page(stored, change) for stored, change in found if stored]
        running = [stored for stored, _ in found if stored and stored.playing]
        ended = [stored for stored, _ in found if stored and not stored.playing]
        boards = (board for stored in (*running, *ended[-1:]) for board in stored.boards)
        self.recent_boards = {board.place.message_id for board in boards if board.place.message_id}


def _waited_for(stored: StoredMatch) -> list[User]:
    """Whoever should move now. In a vote, that is everyone who has yet to cast theirs."""
    side = stored.match.to_move
    if not stored.playing:
        return []
    if voting.is_by_vote(stored):
        return [
            m.user for m in voting.voters(stored, side) if m.voted_at_turn != stored.turn_number
        ]
    if relay.is_relay(stored) and (member := relay.on_turn(stored)):
        return [member.user]
    return stored.seats[side].users


def _for_the_page(stored: StoredMatch, change: _Change) -> dict[str, Any]:
    """Ids are text, because JavaScript's numbers cannot hold them."""
    return {
        "id": stored.id,
        "change": change.number,
        "changedBy": change.by,
        "playing": stored.playing,
        "players": [str(user.id) for seat in stored.seats.values() for user in seat.users],
        "movers": [str(user.id) for user in _waited_for(stored)],
        "boards": [
            {
                "channel": str(board.place.channel_id),
                "message": str(board.place.message_id),
                "moverPlaysHere": board.side in (stored.match.to_move, None),
            }
            for board in stored.boards
        ],
    }
