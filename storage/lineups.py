"""Two teams that are still being formed. A lineup is deleted when its match starts."""

from typing import NamedTuple

from rules import Side
from storage import names, users
from storage.names import Names
from storage.session import Session, assignments
from storage.teams import TeamMode
from storage.values import Place, Terms


class Lineup(NamedTuple):
    """`sides` is by person, in the order of joining."""

    id: int
    place: Place
    organiser_id: int
    first_message_id: int
    mode: TeamMode
    terms: Terms
    expires_at: float
    rematch_of: int | None
    sides: dict[int, Side]
    names: Names
    language: str

    def team(self, side: Side) -> list[int]:
        return [user_id for user_id, chosen in self.sides.items() if chosen is side]


async def add(
    db: Session,
    place: Place,
    organiser_id: int,
    first_message_id: int,
    mode: TeamMode,
    terms: Terms,
    expires_at: float,
    rematch_of: int | None,
) -> int:
    await users.ensure(db, organiser_id)
    origin = {"organiser_id": organiser_id, "first_message_id": first_message_id}
    own = {"mode": mode, "expires_at": expires_at, "rematch_of": rematch_of}
    return await db.insert("lineups", place.columns() | terms.columns() | origin | own)


async def get(db: Session, lineup_id: int) -> Lineup | None:
    row = await db.row(
        "SELECT l.*, coalesce(c.language, c.locale) AS language "
        "FROM lineups l JOIN chats c ON c.id = l.chat_id WHERE l.id = ?",
        (lineup_id,),
    )
    if not row:
        return None
    sql = "SELECT user_id, side FROM lineup_members WHERE lineup_id = ? ORDER BY id"
    sides = {each[0]: Side(each[1]) for each in await db.rows(sql, (lineup_id,))}
    return Lineup(
        row["id"],
        Place.from_row(row),
        row["organiser_id"],
        row["first_message_id"],
        TeamMode(row["mode"]),
        Terms.from_row(row),
        row["expires_at"],
        row["rematch_of"],
        sides,
        await names.in_chat(db, row["chat_id"], [row["organiser_id"], *sides]),
        row["language"],
    )


async def _select(db: Session, condition: str, *parameters: float) -> list[Lineup]:
    rows = await db.rows(f"SELECT id FROM lineups WHERE {condition}", parameters)
    return [lineup for row in rows if (lineup := await get(db, row[0]))]


async def organised_by(db: Session, user_id: int) -> list[Lineup]:
    """Newest first."""
    return await _select(db, "organiser_id = ? ORDER BY id DESC", user_id)


async def joined_by(db: Session, user_id: int) -> list[Lineup]:
    joined = "SELECT lineup_id FROM lineup_members WHERE user_id = ?"
    return await _select(db, f"id IN ({joined})", user_id)


async def rematch_of(db: Session, match_id: int, now: float) -> Lineup | None:
    return next(iter(await _select(db, "rematch_of = ? AND +expires_at > ?", match_id, now)), None)


async def expired(db: Session, now: float) -> list[Lineup]:
    return await _select(db, "expires_at <= ?", now)


async def next_expiry(db: Session) -> float | None:
    """Of those that have a message."""
    sql = "SELECT min(expires_at) FROM lineups WHERE message_id IS NOT NULL"
    expiry: float | None = await db.value(sql)
    return expiry


async def move(db: Session, lineup_id: int, place: Place) -> None:
    sql = f"UPDATE lineups SET {assignments(place.columns())} WHERE id = :id"
    await db.write(sql, {**place.columns(), "id": lineup_id})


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
