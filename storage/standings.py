"""Results, and the leaderboards that they add up to."""

from typing import NamedTuple

from storage import teams
from storage.database import Session
from storage.matches import StoredMatch
from storage.stats import TEAM_LEVEL

ALL_TIME = 0
# In place of a chat's id: the one ladder of the matches that are played across chats.
WHOLE_BOT = 0
_COLUMNS = "user_id, points, deviation, wins, losses"
_TABLE = "FROM standings WHERE chat_id = ? AND month = ?"


class Standing(NamedTuple):
    """`points` is the rating, or in a month's table the rating gained."""

    user_id: int
    points: float
    deviation: float
    wins: int = 0
    losses: int = 0


async def get(db: Session, chat_id: int, month: int, user_id: int) -> Standing | None:
    row = await db.row(f"SELECT {_COLUMNS} {_TABLE} AND user_id = ?", (chat_id, month, user_id))
    return Standing(*row) if row else None


async def save(db: Session, chat_id: int, month: int, standing: Standing) -> None:
    sql = "INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?)"
    await db.write(sql, (chat_id, month, *standing))


async def count(db: Session, chat_id: int, month: int) -> int:
    return int(await db.value(f"SELECT count(*) {_TABLE}", (chat_id, month)))


async def page(db: Session, chat_id: int, month: int, offset: int, limit: int) -> list[Standing]:
    sql = f"SELECT {_COLUMNS} {_TABLE} ORDER BY points DESC, user_id LIMIT ? OFFSET ?"
    return [Standing(*row) for row in await db.rows(sql, (chat_id, month, limit, offset))]


async def rank(db: Session, chat_id: int, month: int, standing: Standing) -> int:
    sql = f"SELECT count(*) {_TABLE} AND points >= ? AND (points > ? OR user_id <= ?)"
    points = standing.points
    return int(await db.value(sql, (chat_id, month, points, points, standing.user_id)))


async def add_results(db: Session, stored: StoredMatch) -> None:
    outcome = stored.match.outcome
    assert outcome
    if stored.teams:
        chat_id = stored.boards[0].place.chat_id
        await db.write(
            "INSERT INTO results SELECT match_id, user_id, ?, NULL, ?, side = ?, ?, NULL, ? "
            "FROM members WHERE match_id = ?",
            (chat_id, TEAM_LEVEL, outcome.winner, outcome.termination, stored.ended_at, stored.id),
        )
        if stored.level:
            won = outcome.winner is not stored.computer
            await teams.count_for_chat(db, chat_id, stored.level, won)
    for side, user in stored.people.items():
        if not (board := stored.board_of(side)):
            continue
        # A result belongs to its chat, which knows neither a stranger nor the whole bot's ladder.
        rating = None if stored.across else stored.seats[side].rating
        await db.write(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                stored.id,
                user.id,
                board.place.chat_id,
                None if stored.across else stored.user_id(side.opponent),
                stored.level,
                outcome.winner is side,
                outcome.termination,
                rating.rating if rating else None,
                stored.ended_at,
            ),
        )
