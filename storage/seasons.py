"""A server's seasons, and its managers' settings for them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from storage.chats import RoleTrouble
from storage.session import Session, assignments
from storage.standings import Period, Table


class SeasonSettings(NamedTuple):
    """`months` is a season's length, or 0 for none. The `holders` have `given_role_id`."""

    months: int = 0
    channel_id: int | None = None
    role_id: int | None = None
    given_role_id: int | None = None
    trouble: RoleTrouble | None = None


class Season(NamedTuple):
    chat_id: int
    number: int
    starts_at: float
    ends_at: float
    closed: bool
    sending_since: float | None

    @property
    def table(self) -> Table:
        return Table(self.chat_id, Period(season=self.number))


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


async def holders(db: Session, chat_id: int) -> set[int]:
    rows = await db.rows("SELECT user_id FROM role_holders WHERE chat_id = ?", (chat_id,))
    return {row[0] for row in rows}


async def note_holder(db: Session, chat_id: int, user_id: int, held: bool) -> None:
    """They may have been forgotten meanwhile."""
    given = "INSERT OR IGNORE INTO role_holders SELECT ?, id FROM users WHERE id = ?"
    taken = "DELETE FROM role_holders WHERE chat_id = ? AND user_id = ?"
    await db.write(given if held else taken, (chat_id, user_id))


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


async def chats_to_crown(db: Session) -> list[int]:
    sql = "SELECT DISTINCT chat_id FROM seasons WHERE closed AND NOT crowned AND chat_id > 0"
    return [row[0] for row in await db.rows(sql)]


async def uncrowned(db: Session, chat_id: int) -> list[Season]:
    """The closed ones whose champions have to be named."""
    rows = await db.rows(f"{_SELECT} WHERE closed AND NOT crowned AND chat_id = ?", (chat_id,))
    return [Season(*row) for row in rows]


async def champions(db: Session, season: Season) -> list[int]:
    sql = "SELECT user_id FROM season_champions WHERE chat_id = ? AND number = ?"
    return [row[0] for row in await db.rows(sql, season[:2])]


async def crown(tx: Session, season: Season, user_ids: Iterable[int]) -> None:
    await tx.write("DELETE FROM season_champions WHERE chat_id = ? AND number = ?", season[:2])
    for user_id in user_ids:
        await tx.write("INSERT INTO season_champions VALUES (?, ?, ?)", (*season[:2], user_id))
    await update(tx, season, crowned=True)


async def titles(db: Session, user_id: int, chat_id: int) -> list[int]:
    """The numbers of the seasons that they won, newest first."""
    sql = "SELECT number FROM season_champions WHERE user_id = ? AND chat_id = ? ORDER BY 1 DESC"
    return [row[0] for row in await db.rows(sql, (user_id, chat_id))]
