"""A player's running totals in one chat."""

from typing import NamedTuple

from rules import Termination
from storage.session import Session

_THEIRS = "user_id = ? AND chat_id = ?"
# Results and tallies have the computer's level, none or 0 against a person, and this in a team.
TEAM_LEVEL = -1
# And this where the computer had a strength instead, so that such a win beats no level.
STRENGTH_LEVEL = -2
# And this for a match that was played on from a position, which anyone can set up to win.
PLAYED_ON_LEVEL = -3


class Tally(NamedTuple):
    wins: int = 0
    losses: int = 0


async def endings(db: Session, user_id: int, chat_id: int) -> dict[Termination, Tally]:
    """Against people."""
    sql = f"SELECT termination, wins, losses FROM tallies WHERE {_THEIRS} AND level = 0"
    return {Termination(row[0]): Tally(*row[1:]) for row in await db.rows(sql, (user_id, chat_id))}


async def against_computer(db: Session, user_id: int) -> dict[int, Tally]:
    """By level, in every chat: the computer is the same everywhere."""
    sql = (
        "SELECT level, sum(wins), sum(losses) FROM tallies "
        "WHERE user_id = ? AND level > 0 GROUP BY level"
    )
    return {row[0]: Tally(*row[1:]) for row in await db.rows(sql, (user_id,))}


async def has_won(db: Session, user_id: int) -> bool:
    """Any match from its kick-off, in any chat."""
    sql = "SELECT 1 FROM tallies WHERE user_id = ? AND wins AND level != ?"
    return bool(await db.value(sql, (user_id, PLAYED_ON_LEVEL)))


async def in_teams(db: Session, user_id: int, chat_id: int) -> Tally:
    sql = f"SELECT total(wins), total(losses) FROM tallies WHERE {_THEIRS} AND level = ?"
    return Tally(*map(int, (await db.rows(sql, (user_id, chat_id, TEAM_LEVEL)))[0]))


async def streak(db: Session, user_id: int, chat_id: int) -> tuple[int, int]:
    """The current run, negative for losses, and the longest run of wins."""
    row = await db.row(f"SELECT run, best FROM win_streaks WHERE {_THEIRS}", (user_id, chat_id))
    return (row[0], row[1]) if row else (0, 0)


async def rivals(
    db: Session, user_id: int, chat_id: int, limit: int, including: int
) -> dict[int, Tally]:
    """The most frequent opponents, and that one person too if they have met."""
    sql = f"SELECT opponent_id, wins, losses FROM rivalries WHERE {_THEIRS}"
    rows = await db.rows(f"{sql} AND opponent_id = ?", (user_id, chat_id, including))
    rows += await db.rows(f"{sql} ORDER BY wins + losses DESC LIMIT ?", (user_id, chat_id, limit))
    return {row[0]: Tally(*row[1:]) for row in rows}


async def ratings(db: Session, user_id: int, chat_id: int, limit: int) -> list[int]:
    """After each of the latest rated matches, oldest first."""
    sql = (
        f"SELECT rating FROM results WHERE {_THEIRS} AND rating IS NOT NULL "
        "ORDER BY ended_at DESC LIMIT ?"
    )
    return [row[0] for row in reversed(await db.rows(sql, (user_id, chat_id, limit)))]
