"""Taking a result out of the running totals that it went into."""

from typing import NamedTuple

from storage import results
from storage.session import Session
from storage.stored_match import StoredMatch


class Played(NamedTuple):
    ended_at: float
    match_id: int
    won: bool
    against_a_person: bool


async def void(tx: Session, stored: StoredMatch) -> None:
    """Ratings, streaks and titles depend on all that came later, and are left to a recount."""
    chat_id = stored.boards[0].place.chat_id
    values = {"match": stored.id, "chat": chat_id}
    less = "SET wins = wins - won, losses = losses - (NOT won) FROM results r"
    theirs = "r.match_id = :match AND t.user_id = r.user_id AND t.chat_id = r.chat_id"
    players = "SELECT user_id FROM results WHERE match_id = :match"
    empty = f"user_id IN ({players}) AND chat_id = :chat AND wins + losses = 0"
    for sql in (
        f"UPDATE tallies AS t {less} WHERE {theirs} "
        "AND t.level = coalesce(r.level, 0) AND t.termination = r.termination",
        f"UPDATE rivalries AS t {less} WHERE {theirs} AND t.opponent_id = r.opponent_id",
        f"DELETE FROM tallies WHERE {empty}",
        f"DELETE FROM rivalries WHERE {empty}",
        "INSERT OR IGNORE INTO stale_streaks "
        "SELECT chat_id, user_id FROM results WHERE match_id = :match AND level IS NULL",
        "UPDATE seasons SET crowned = 0 "
        "WHERE chat_id = :chat AND number = (SELECT season FROM ledger WHERE match_id = :match)",
        "DELETE FROM results WHERE match_id = :match",
        "UPDATE seats SET rating = NULL, rating_change = NULL WHERE match_id = :match",
        "UPDATE matches SET status = 'void', annulled = 1, version = version + 1 WHERE id = :match",
    ):
        await tx.write(sql, values)
    await results.add_void(tx, stored)
    if stored.teams and stored.level and stored.result:
        won = stored.result.winner is not stored.computer
        await tx.write(
            "UPDATE chat_records SET wins = wins - ?, losses = losses - ? "
            "WHERE chat_id = ? AND level = ?",
            (won, not won, chat_id, stored.level),
        )
        await tx.write(
            "DELETE FROM chat_records WHERE chat_id = :chat AND wins + losses = 0", values
        )


async def stale_streaks(db: Session, chat_id: int) -> list[int]:
    rows = await db.rows("SELECT user_id FROM stale_streaks WHERE chat_id = ?", (chat_id,))
    return [row[0] for row in rows]


async def played(
    db: Session, user_id: int, chat_id: int, after: tuple[float, int], limit: int
) -> list[Played]:
    """A person's results in that chat, oldest first."""
    sql = (
        "SELECT ended_at, match_id, won, level IS NULL FROM results INDEXED BY results_user_chat "
        "WHERE user_id = ? AND chat_id = ? AND (ended_at, match_id) > (?, ?) "
        "ORDER BY ended_at, match_id LIMIT ?"
    )
    return [Played(*row) for row in await db.rows(sql, (user_id, chat_id, *after, limit))]


async def set_streak(tx: Session, user_id: int, chat_id: int, run: int, best: int) -> None:
    theirs = (user_id, chat_id)
    await tx.write("DELETE FROM win_streaks WHERE user_id = ? AND chat_id = ?", theirs)
    if run:
        await tx.write("INSERT INTO win_streaks VALUES (?, ?, ?, ?)", (*theirs, run, best))
    await tx.write("DELETE FROM stale_streaks WHERE user_id = ? AND chat_id = ?", theirs)
