"""The daily puzzles that count for a solver's streak, and for a chat's."""

from typing import NamedTuple

from storage.session import Session


class StreakDay(NamedTuple):
    """The streak goes on if the next daily puzzle is solved before `keeps_until`."""

    day: int
    solved_at: float
    keeps_until: float


async def add(db: Session, user_id: int, solved: StreakDay) -> None:
    await db.write("INSERT OR IGNORE INTO streak_days VALUES (?, ?, ?, ?)", (user_id, *solved))


async def newest_first(db: Session, user_id: int) -> list[StreakDay]:
    sql = "SELECT day, solved_at, keeps_until FROM streak_days WHERE user_id = ? ORDER BY day DESC"
    return [StreakDay(*row) for row in await db.rows(sql, (user_id,))]


async def keep(db: Session, user_id: int, day: int, until: float) -> None:
    sql = "UPDATE streak_days SET keeps_until = max(keeps_until, ?) WHERE user_id = ? AND day = ?"
    await db.write(sql, (until, user_id, day))


async def extend_over(db: Session, day: int, begins_at: float, seconds: float) -> None:
    """Give more time to every streak that was alive when that day began."""
    await db.write(
        "UPDATE streak_days SET keeps_until = keeps_until + ? WHERE keeps_until > ? AND day < ?",
        (seconds, begins_at, day),
    )


async def add_for_chats(db: Session, user_id: int, since_day: int) -> None:
    """The days that count for this solver count for their chats too."""
    sql = (
        "INSERT OR IGNORE INTO chat_streak_days SELECT chat_id, day "
        "FROM chat_solvers JOIN streak_days USING (user_id) WHERE user_id = ? AND day >= ?"
    )
    await db.write(sql, (user_id, since_day))


async def excuse_for_chats(db: Session, day: int) -> None:
    sql = (
        "INSERT OR IGNORE INTO chat_streak_days "
        "SELECT chat_id, ? FROM chat_streak_days WHERE day = ?"
    )
    await db.write(sql, (day, day - 1))


async def of_chat(db: Session, chat_id: int, today: int) -> int:
    """The days in a row up to yesterday, and today too once it counts."""
    counts = "EXISTS (SELECT 1 FROM chat_streak_days d WHERE chat_id = :chat AND d.day = {})"
    sql = (
        "WITH RECURSIVE run (day) AS (SELECT :today - 1 UNION ALL "
        f"SELECT day - 1 FROM run WHERE {counts.format('run.day')}) "
        f"SELECT count(*) - 1 + {counts.format(':today')} FROM run"
    )
    return int(await db.value(sql, {"chat": chat_id, "today": today}))
