"""What a board's chat is told when its match has ended, and who is pinged."""

from collections.abc import Callable
from typing import NamedTuple

from bot.core import limits
from bot.core.app import App
from bot.features.endings.remarks import Remark, remark_on
from rules import Termination
from storage import boards, matches
from storage.boards import Board
from storage.stored_match import StoredMatch
from storage.users import User
from storage.values import Place

# Someone who did anything in the match this shortly before its end has seen that.
_PRESENT_SECONDS = 60


class News(NamedTuple):
    stored: StoredMatch
    board: Board
    to_ping: list[int]
    remark: Remark | None
    animated: bool


async def take(
    app: App, match_id: int, board_id: int, can_post: Callable[[Place], bool]
) -> News | None:
    """The news is noted before it is sent, so that it is never sent twice."""
    stored = await matches.get(app.db, match_id)
    board = next((each for each in stored.boards if each.id == board_id), None) if stored else None
    if not (stored and board and can_post(board.place) and await boards.take_news(app.db, board)):
        return None
    seats = [seat for side, seat in stored.seats.items() if board.side in (side, None)]
    players = [user for seat in seats for user in seat.users]
    to_ping = [user.id for user in players if user.reminders and _was_away(app, stored, user)]
    on_the_pitch = bool(stored.result and stored.match.game.outcome)
    # A tournament's matches end by the dozen, and it has news of its own.
    if not to_ping and (stored.tournament_id or not on_the_pitch):
        return None
    animated = on_the_pitch and not all(user.text_board for user in players)
    return News(stored, board, to_ping[: limits.TEAM_PINGS], await remark_on(app, stored), animated)


def _was_away(app: App, stored: StoredMatch, user: User) -> bool:
    outcome = stored.match.outcome
    assert outcome and stored.ended_at
    if app.presence.has(stored.id, user.id, stored.ended_at):
        return False
    if stored.side_of(user.id) is not outcome.winner and not stored.annulled:
        if outcome.termination is Termination.TIMEOUT:
            return True
        if outcome.termination is Termination.RESIGNATION and not stored.teams:
            return False
    return stored.ended_at - app.active_at.get((stored.id, user.id), 0.0) > _PRESENT_SECONDS
