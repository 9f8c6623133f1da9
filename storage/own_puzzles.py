"""A person's reviewed games, and the puzzles made of their mistakes. Void matches are left out."""

from collections.abc import Sequence
from typing import NamedTuple

from rules import Position
from rules.mistakes import Mistake, OwnPuzzle
from storage.session import Row, Session


class Own(NamedTuple):
    """`due_at` is 0 until the puzzle is failed, and None once it is solved."""

    id: int
    match_id: int
    game: int
    due_at: float | None
    puzzle: OwnPuzzle


class Counts(NamedTuple):
    """`next_at` is when the first of the `later` ones is due."""

    due: int
    later: int
    solved: int
    next_at: float | None


_THEIRS = "CROSS JOIN matches m ON m.id = match_id WHERE o.user_id = :user AND m.status != 'void'"
_NEWEST_FIRST = "ORDER BY match_id DESC, game DESC"


def _own(row: Row) -> Own:
    puzzle = OwnPuzzle.of(
        Position.decode(row["start"]),
        row["moves"],
        row["solution"],
        Mistake(row["mistake"]),
        row["played"],
        bool(row["turned"]),
    )
    return Own(row["id"], row["match_id"], row["game"], row["due_at"], puzzle)


async def unexamined(db: Session, user_id: int, first: int, limit: int) -> list[tuple[int, int]]:
    """Each game's match and number: those of the match `first`, and then the newest."""
    sql = (
        f"SELECT match_id, game FROM reviewed_games o {_THEIRS} AND mistakes IS NULL "
        "ORDER BY match_id = :first DESC, match_id DESC, game DESC LIMIT :limit"
    )
    rows = await db.rows(sql, {"user": user_id, "first": first, "limit": limit})
    return [(row[0], row[1]) for row in rows]


async def note_examined(
    db: Session, user_id: int, match_id: int, game: int, mistakes: Sequence[Mistake]
) -> bool:
    """False if that was done already, or the person or the match was erased meanwhile."""
    sql = (
        "UPDATE reviewed_games SET mistakes = ? "
        "WHERE user_id = ? AND match_id = ? AND game = ? AND mistakes IS NULL RETURNING 1"
    )
    return bool(await db.write(sql, (" ".join(mistakes), user_id, match_id, game)))


async def latest_mistakes(db: Session, user_id: int, games: int) -> list[list[Mistake]]:
    """Of each examined game, the newest first."""
    sql = (
        f"SELECT mistakes FROM reviewed_games o {_THEIRS} AND mistakes IS NOT NULL "
        f"{_NEWEST_FIRST} LIMIT :games"
    )
    rows = await db.rows(sql, {"user": user_id, "games": games})
    return [list(map(Mistake, row[0].split())) for row in rows]


async def add(tx: Session, user_id: int, match_id: int, game: int, puzzle: OwnPuzzle) -> None:
    """A position is kept once. It starts afresh if the person went wrong there in a later game."""
    await tx.write(
        "DELETE FROM own_puzzles WHERE user_id = ? AND position = ? AND ((match_id, game) < (?, ?) "
        "OR (SELECT status FROM matches WHERE id = match_id) = 'void')",
        (user_id, puzzle.key, match_id, game),
    )
    shown = puzzle.start.encode(), puzzle.moves, puzzle.solution, puzzle.mistake, puzzle.played
    await tx.write(
        "INSERT OR IGNORE INTO own_puzzles "
        "(user_id, match_id, game, position, start, moves, solution, mistake, played, turned) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (user_id, match_id, game, puzzle.key, *shown, puzzle.turned),
    )


async def trim(db: Session, user_id: int, keep: int) -> None:
    """Solved ones go first, then those of the oldest games, and last those that were failed."""
    await db.write(
        "DELETE FROM own_puzzles WHERE id IN (SELECT id FROM own_puzzles WHERE user_id = ? "
        "ORDER BY due_at > 0 DESC NULLS LAST, match_id DESC, game DESC LIMIT -1 OFFSET ?)",
        (user_id, keep),
    )


async def get(db: Session, own_id: int) -> Own | None:
    rows = await db.by_key("SELECT * FROM own_puzzles WHERE id = ?", (own_id,))
    return _own(rows[0]) if rows else None


async def due(db: Session, user_id: int, first: int, now: float) -> list[Own]:
    """Those of the match `first`, then those that were begun or failed, then the newest games'."""
    sql = (
        f"SELECT o.* FROM own_puzzles o {_THEIRS} AND o.due_at <= :now "
        "ORDER BY match_id = :first DESC, "
        "EXISTS (SELECT 1 FROM puzzle_attempts WHERE own_id = o.id) DESC, "
        "match_id DESC, game DESC, o.id"
    )
    return list(map(_own, await db.rows(sql, {"user": user_id, "first": first, "now": now})))


async def counts(db: Session, user_id: int, now: float) -> Counts:
    later = "FILTER (WHERE o.due_at > :now)"
    sql = (
        f"SELECT count(*) FILTER (WHERE o.due_at <= :now), count(*) {later}, "
        f"count(*) - count(o.due_at), min(o.due_at) {later} FROM own_puzzles o {_THEIRS}"
    )
    (row,) = await db.rows(sql, {"user": user_id, "now": now})
    return Counts(*row)


async def set_due(db: Session, own_id: int, due_at: float | None) -> None:
    await db.write("UPDATE own_puzzles SET due_at = ? WHERE id = ?", (due_at, own_id))
