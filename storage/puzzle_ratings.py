"""What first tries have shown of how hard each puzzle is."""

from typing import NamedTuple

from storage.session import Session


class Learned(NamedTuple):
    """`shift` is added to the rating in the book."""

    shift: float = 0.0
    tries: int = 0


async def learned(db: Session, puzzle_id: int) -> Learned:
    row = await db.row("SELECT shift, tries FROM puzzle_shifts WHERE puzzle_id = ?", (puzzle_id,))
    return Learned(*row) if row else Learned()


async def shifts(db: Session, last_id: int) -> dict[int, float]:
    sql = "SELECT puzzle_id, shift FROM puzzle_shifts WHERE puzzle_id <= ?"
    return {row[0]: row[1] for row in await db.rows(sql, (last_id,))}


async def add_first_try(db: Session, user_id: int, puzzle_id: int, shift: float) -> None:
    """A person has one for each puzzle: a second does nothing."""
    sql = "INSERT INTO first_tries VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    await db.write(sql, (user_id, puzzle_id, shift))
