"""A server's seasons, and its managers' settings for them."""

from typing import Any, NamedTuple

from storage.chats import RoleTrouble
from storage.database import Session, assignments


class SeasonSettings(NamedTuple):
    """`months` is a season's length, or 0 for none. `holder_id` was given `given_role_id`."""

    months: int = 0
    channel_id: int | None = None
    role_id: int | None = None
    given_role_id: int | None = None
    holder_id: int | None = None
    trouble: RoleTrouble | None = None


class Season(NamedTuple):
    chat_id: int
    number: int
    starts_at: float
    ends_at: float
    closed: bool
    champion_id: int | None
    sending_since: float | None

    @property
    def period(self) -> int:
        """Of its standings."""
        return -self.number


_SELECT = f"SELECT {', '.join(Season._fields)} FROM seasons"


async def settings(db: Session, chat_id: int) -> SeasonSettings:
    sql = f"SELECT {', '.join(SeasonSettings._fields)} FROM season_plans WHERE chat_id = ?"
    row = await db.row(sql, (chat_id,))
    return (
        SeasonSettings._make([*row[:-1], row[-1] and RoleTrouble(row[-1])])
        if row
        else SeasonSettings()
    )


async def change_settings(tx: Session, chat_id: int, **columns: Any) -> None:
    await tx.write("INSERT OR IGNORE INTO season_plans (chat_id) VALUES (?)", (chat_id,))
    sql = f"UPDATE season_plans SET {assignments(columns)} WHERE chat_id = :chat"
    await tx.write(sql, {**columns, "chat": chat_id})


async def note_role(
    db: Session, chat_id: int, given: tuple[int, int] | None, trouble: RoleTrouble | None
) -> None:
    """`given` is a role and its holder, who may have been forgotten meanwhile."""
    await db.write(
        "UPDATE season_plans SET given_role_id = ?, "
        "holder_id = (SELECT id FROM users WHERE id = ?), trouble = ? WHERE chat_id = ?",
        (*(given or (None, None)), trouble, chat_id),
    )


async def newest(db: Session, chat_id: int, limit: int, up_to: int = 2**62) -> list[Season]:
    sql = f"{_SELECT} WHERE chat_id = ? AND number <= ? ORDER BY number DESC LIMIT ?"
    return [Season(*row) for row in await db.rows(sql, (chat_id, up_to, limit))]


async def first_due(db: Session) -> tuple[float, Season] | None:
    sql = (
        f"SELECT due_at, {', '.join(Season._fields)} FROM seasons "
        "WHERE due_at > 0 ORDER BY due_at LIMIT 1"
    )
    row = await db.row(sql)
    return (row[0], Season(*row[1:])) if row else None


async def add(tx: Session, chat_id: int, starts_at: float, ends_at: float) -> None:
    await tx.write(
        "INSERT INTO seasons (chat_id, number, starts_at, ends_at, due_at) "
        "SELECT :chat, coalesce(max(number), 0) + 1, :starts, :ends, :ends "
        "FROM seasons WHERE chat_id = :chat",
        {"chat": chat_id, "starts": starts_at, "ends": ends_at},
    )


async def update(db: Session, season: Season, **columns: Any) -> None:
    sql = f"UPDATE seasons SET {assignments(columns)} WHERE chat_id = :chat AND number = :number"
    await db.write(sql, {**columns, "chat": season.chat_id, "number": season.number})


async def was_played_in(db: Session, season: Season) -> bool:
    """By the ledger, since an undone reset can fill a table that is empty now."""
    sql = "SELECT season FROM ledger WHERE chat_id = ? ORDER BY line DESC LIMIT 1"
    return bool(await db.value(sql, (season.chat_id,)) == season.number)


async def delete(tx: Session, season: Season) -> None:
    await tx.write("DELETE FROM seasons WHERE chat_id = ? AND number = ?", season[:2])


async def titles(db: Session, user_id: int, chat_id: int) -> list[int]:
    """The numbers of the seasons that they won, newest first."""
    sql = "SELECT number FROM seasons WHERE champion_id = ? AND chat_id = ? ORDER BY number DESC"
    return [row[0] for row in await db.rows(sql, (user_id, chat_id))]
