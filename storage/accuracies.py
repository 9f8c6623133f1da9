"""Each person's accuracy in their reviewed games."""

from rules import Side
from storage.session import Session


async def keep(db: Session, match_id: int, game: int, side: Side, accuracy: int) -> None:
    """Does nothing unless one person holds that seat, and has not been forgotten meanwhile."""
    await db.write(
        "INSERT OR REPLACE INTO accuracies SELECT user_id, match_id, ?, ? FROM seats "
        "WHERE match_id = ? AND side = ? AND kind = 'person' AND user_id IS NOT NULL",
        (game, accuracy, match_id, side),
    )


async def latest(db: Session, user_id: int, limit: int) -> list[int]:
    """In every chat, oldest first."""
    sql = (
        "SELECT accuracy FROM accuracies WHERE user_id = ? "
        "ORDER BY match_id DESC, game DESC LIMIT ?"
    )
    return [row[0] for row in reversed(await db.rows(sql, (user_id, limit)))]
