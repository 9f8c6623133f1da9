"""Who has said that they are free for which league fixture."""

from typing import NamedTuple

from storage.session import Session


class Call(NamedTuple):
    """`unanswered` is how often the opponent was called since they were last free themselves."""

    fixture_id: int
    seed: int
    tried_at: float = 0.0
    free_until: float = 0.0
    called_at: float = 0.0
    unanswered: int = 0


# By fixture and seed.
Calls = dict[tuple[int, int], Call]


async def in_league(db: Session, tournament_id: int) -> Calls:
    rows = await db.rows(
        "SELECT c.* FROM fixtures f CROSS JOIN calls c ON c.fixture_id = f.id "
        "WHERE f.tournament_id = ?",
        (tournament_id,),
    )
    return {(row["fixture_id"], row["seed"]): Call(*row) for row in rows}


async def save(db: Session, call: Call) -> None:
    await db.write("INSERT OR REPLACE INTO calls VALUES (?, ?, ?, ?, ?, ?)", call)


async def end_offers(db: Session, tournament_id: int, seed: int) -> None:
    """That player is not free any more."""
    await db.write(
        "UPDATE calls SET free_until = 0 "
        "WHERE seed = ? AND fixture_id IN (SELECT id FROM fixtures WHERE tournament_id = ?)",
        (seed, tournament_id),
    )
