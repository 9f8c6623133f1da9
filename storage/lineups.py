"""Two teams that are still being formed. A lineup is deleted when its match starts."""

from typing import NamedTuple

from rules import Side
from storage import names, users
from storage.database import Session
from storage.names import Names
from storage.teams import TeamMode
from storage.values import Terms


class Lineup(NamedTuple):
    """`sides` is by person, in the order of joining."""

    id: int
    chat_id: int
    organiser_id: int
    first_message_id: int
    mode: TeamMode
    terms: Terms
    expires_at: float
    sides: dict[int, Side]
    names: Names

    def team(self, side: Side) -> list[int]:
        return [user_id for user_id, chosen in self.sides.items() if chosen is side]


async def add(db: Session, lineup: Lineup) -> int:
    await users.ensure(db, lineup.organiser_id)
    own = ("chat_id", "organiser_id", "first_message_id", "mode", "expires_at")
    columns = {name: getattr(lineup, name) for name in own}
    return await db.insert("lineups", columns | lineup.terms.columns())


async def get(db: Session, lineup_id: int) -> Lineup | None:
    if not (row := await db.row("SELECT * FROM lineups WHERE id = ?", (lineup_id,))):
        return None
    sql = "SELECT user_id, side FROM lineup_members WHERE lineup_id = ? ORDER BY id"
    sides = {each[0]: Side(each[1]) for each in await db.rows(sql, (lineup_id,))}
    return Lineup(
        row["id"],
        row["chat_id"],
        row["organiser_id"],
        row["first_message_id"],
        TeamMode(row["mode"]),
        Terms.from_row(row),
        row["expires_at"],
        sides,
        await names.in_chat(db, row["chat_id"], [row["organiser_id"], *sides]),
    )


async def set_side(db: Session, lineup_id: int, user_id: int, side: Side | None) -> None:
    """None takes the person out."""
    key = (lineup_id, user_id)
    await db.write("DELETE FROM lineup_members WHERE lineup_id = ? AND user_id = ?", key)
    if side:
        await users.ensure(db, user_id)
        await db.insert(
            "lineup_members", {"lineup_id": lineup_id, "user_id": user_id, "side": side}
        )


async def delete(db: Session, lineup_id: int) -> None:
    await db.write("DELETE FROM lineups WHERE id = ?", (lineup_id,))


async def make_room(db: Session, organiser_id: int, keep: int, now: float) -> None:
    """Delete every expired lineup, and all but the organiser's newest."""
    await db.write("DELETE FROM lineups WHERE expires_at <= ?", (now,))
    await db.write(
        "DELETE FROM lineups WHERE id IN "
        "(SELECT id FROM lineups WHERE organiser_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (organiser_id, keep),
    )
