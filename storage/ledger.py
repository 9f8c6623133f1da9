"""All that a ladder's ratings follow from: its matches in order, and its resets.

Here a forgotten person has a negative number in place of an id. It is `NAMELESS` if they were
forgotten before such numbers were kept.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

from storage.seats import RatingChange
from storage.session import Session

NAMELESS = -(2**62)


class Player(NamedTuple):
    """`stands_for` is the forgotten person whose place they take in their opponent's gains."""

    id: int
    side: str
    rating: RatingChange
    stands_for: int | None


class Line(NamedTuple):
    number: int
    match_id: int
    season: int | None
    ended_at: float
    void: bool
    gain_limit: int | None
    winner: Player
    loser: Player


class Reset(NamedTuple):
    """It comes after that `line`. With no `player_id`, it is of the whole ladder."""

    id: int
    player_id: int | None
    line: int
    season: int | None
    made_at: float


async def last_line(db: Session, chat_id: int) -> int:
    return int(await db.value("SELECT max(line) FROM ledger WHERE chat_id = ?", (chat_id,)) or 0)


async def add(
    tx: Session, chat_id: int, match_id: int, season: int | None, gain_limit: int
) -> None:
    await tx.write(
        "INSERT INTO ledger SELECT :chat, coalesce(max(line), 0) + 1, :match, :season, :limit "
        "FROM ledger WHERE chat_id = :chat",
        {"chat": chat_id, "match": match_id, "season": season, "limit": gain_limit},
    )


def _player_columns(seat: str) -> str:
    return (
        f"coalesce({seat}.user_id, -{seat}.former, {NAMELESS}), {seat}.side, {seat}.rating, "
        f"{seat}.rating_change, {seat}.limited, -{seat}.stands_for"
    )


async def lines(db: Session, chat_id: int, after: int, limit: int) -> list[Line]:
    rows = await db.rows(
        f"""SELECT line, m.id, season, ended_at, annulled, gain_limit,
                   {_player_columns("won")}, {_player_columns("lost")}
        FROM ledger CROSS JOIN matches m ON m.id = ledger.match_id
        CROSS JOIN seats won ON won.match_id = m.id AND won.side = winner
        CROSS JOIN seats lost ON lost.match_id = m.id AND lost.side != winner
        WHERE chat_id = ? AND line > ? ORDER BY line LIMIT ?""",
        (chat_id, after, limit),
    )
    found = []
    for row in rows:
        players = (Player(p[0], p[1], RatingChange(*p[2:5]), p[5]) for p in (row[6:12], row[12:]))
        found.append(Line._make([*row[:6], *players]))
    return found


async def correct(tx: Session, corrected: Sequence[tuple[int, Player]]) -> None:
    """Replace what each of these matches left its player's rating at."""
    rows = json.dumps([[match_id, p.side, p.id, *p.rating] for match_id, p in corrected])
    match_id, side, user_id, rating, change, limited = (
        f"json_extract(value, '$[{n}]')" for n in range(6)
    )
    await tx.write(
        f"UPDATE seats SET rating = {rating}, rating_change = {change}, limited = {limited} "
        f"FROM json_each(?) WHERE match_id = {match_id} AND side = {side}",
        (rows,),
    )
    await tx.write(
        f"UPDATE results SET rating = {rating} FROM json_each(?) "
        f"WHERE match_id = {match_id} AND user_id = {user_id}",
        (rows,),
    )


async def resets(db: Session, chat_id: int) -> list[Reset]:
    """Oldest first."""
    sql = (
        f"SELECT id, iif(everyone, NULL, coalesce(user_id, -former, {NAMELESS})), line, season, "
        "made_at FROM resets WHERE chat_id = ? ORDER BY id"
    )
    return [Reset(*row) for row in await db.rows(sql, (chat_id,))]


async def last_reset(db: Session, chat_id: int, user_id: int) -> Reset | None:
    """Of that player, or of the whole ladder."""
    theirs = [each for each in await resets(db, chat_id) if each.player_id in (None, user_id)]
    return theirs[-1] if theirs else None


async def add_reset(
    tx: Session, chat_id: int, user_id: int | None, season: int | None, now: float
) -> None:
    columns = {"chat_id": chat_id, "everyone": not user_id, "user_id": user_id, "season": season}
    await tx.insert("resets", {**columns, "line": await last_line(tx, chat_id), "made_at": now})


async def delete_reset(tx: Session, reset_id: int) -> None:
    its_season = "(chat_id, number) = (SELECT chat_id, season FROM resets WHERE id = ?)"
    await tx.write(f"UPDATE seasons SET crowned = 0 WHERE {its_season}", (reset_id,))
    await tx.write("DELETE FROM resets WHERE id = ?", (reset_id,))


async def owe_recount(tx: Session, chat_id: int) -> None:
    sql = (
        "INSERT INTO recounts (chat_id) VALUES (?) ON CONFLICT DO UPDATE SET version = version + 1"
    )
    await tx.write(sql, (chat_id,))


async def recount_owed(db: Session, chat_id: int) -> int | None:
    """The version of the request, if there is one."""
    rows = await db.by_key("SELECT version FROM recounts WHERE chat_id = ?", (chat_id,))
    return rows[0][0] if rows else None


async def next_recount(db: Session) -> int | None:
    chat_id: int | None = await db.value("SELECT min(chat_id) FROM recounts")
    return chat_id


async def settle_recount(tx: Session, chat_id: int) -> None:
    await tx.write("DELETE FROM recounts WHERE chat_id = ?", (chat_id,))
