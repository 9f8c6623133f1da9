"""Whose turn it is in each match and on which board, so that the page can follow the play."""

from itertools import count
from typing import Any, NamedTuple

from bot.usecases.app import App
from bot.usecases.events import MatchChanged
from storage import matches
from storage.matches import StoredMatch


class _Change(NamedTuple):
    number: int
    by: str | None


class Turns:
    def __init__(self, app: App) -> None:
        # The id of the page whose click or command the bot is answering.
        self.acting: str | None = None
        # Every match, as the page reads it. The one that changed last comes last.
        self.matches: list[dict[str, Any]] = []
        self._app = app
        self._numbers = count(1)
        self._changes: dict[int, _Change] = {}
        app.events.listen(MatchChanged, self._note)

    def _note(self, event: MatchChanged) -> None:
        self._changes.pop(event.stored.id, None)
        self._changes[event.stored.id] = _Change(next(self._numbers), self.acting)

    async def read(self) -> None:
        """From the database, because a board can move without any change to its match."""
        changes = list(self._changes.items())
        found = [
            (await matches.get(self._app.db, match_id), change) for match_id, change in changes
        ]
        self.matches = [_for_the_page(stored, change) for stored, change in found if stored]


def _for_the_page(stored: StoredMatch, change: _Change) -> dict[str, Any]:
    """Ids are text, because JavaScript's numbers cannot hold them."""
    mover = stored.user_id(stored.match.to_move) if stored.playing else None
    return {
        "id": stored.id,
        "change": change.number,
        "changedBy": change.by,
        "playing": stored.playing,
        "players": [str(user.id) for user in stored.people.values()],
        "mover": mover and str(mover),
        "boards": [
            {
                "channel": str(board.place.channel_id),
                "message": str(board.place.message_id),
                "moverPlaysHere": board.side in (stored.match.to_move, None),
            }
            for board in stored.boards
        ],
    }
