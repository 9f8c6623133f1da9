"""What a lobby lists, and the lobbies that are kept up to date."""

import json
from collections.abc import Collection
from typing import NamedTuple

from storage.session import Session
from storage.values import Place


class KeptLobby(NamedTuple):
    """`shown` is a digest of what its message shows, if that is certain."""

    place: Place
    language: str
    shown: str | None


class Listing(NamedTuple):
    """A challenge, lineup, match or tournament, before it is read in full."""

    id: int
    place: Place


async def get(db: Session, chat_id: int) -> KeptLobby | None:
    rows = await db.by_key(
        "SELECT channel_id, message_id, coalesce(language, locale), shown "
        "FROM lobbies JOIN chats ON id = chat_id WHERE chat_id = ?",
        (chat_id,),
    )
    if not rows:
        return None
    channel_id, message_id, language, shown = rows[0]
    return KeptLobby(Place(chat_id, channel_id, True, message_id), language, shown)


async def kept_among(db: Session, chat_ids: Collection[int]) -> list[int]:
    sql = "SELECT chat_id FROM json_each(?) CROSS JOIN lobbies ON chat_id = value"
    return [row[0] for row in await db.rows(sql, (json.dumps(list(chat_ids)),))]


async def keep(db: Session, place: Place) -> None:
    await db.write(
        "INSERT OR REPLACE INTO lobbies (chat_id, channel_id, message_id) VALUES (?, ?, ?)",
        (place.chat_id, place.channel_id, place.message_id),
    )


async def set_shown(db: Session, chat_id: int, shown: str | None) -> None:
    await db.write("UPDATE lobbies SET shown = ? WHERE chat_id = ?", (shown, chat_id))


async def delete(db: Session, place: Place) -> None:
    key = (place.chat_id, place.message_id)
    await db.write("DELETE FROM lobbies WHERE chat_id = ? AND message_id = ?", key)


async def chat_of_tournament(db: Session, tournament_id: int) -> int | None:
    rows = await db.by_key("SELECT chat_id FROM tournaments WHERE id = ?", (tournament_id,))
    return rows[0][0] if rows else None


async def open_challenges(db: Session, chat_id: int, now: float) -> list[Listing]:
    """Whoever has waited longest comes first."""
    sql = (
        "SELECT * FROM challenges INDEXED BY challenges_chat WHERE chat_id = ? "
        "AND opponent_id IS NULL AND message_id IS NOT NULL AND expires_at > ? ORDER BY id"
    )
    return await _listings(db, sql, chat_id, now)


async def open_lineups(db: Session, chat_id: int, now: float) -> list[Listing]:
    """Newest first."""
    sql = (
        "SELECT * FROM lineups INDEXED BY lineups_chat WHERE chat_id = ? "
        "AND message_id IS NOT NULL AND expires_at > ? ORDER BY id DESC"
    )
    return await _listings(db, sql, chat_id, now)


async def running_matches(db: Session, chat_id: int) -> list[Listing]:
    """Team matches first, since anyone can join them, and then the newest."""
    sql = (
        "SELECT m.id, chat_id, channel_id, message_id, reachable, private_thread "
        "FROM matches m INDEXED BY matches_playing CROSS JOIN boards ON match_id = m.id "
        "WHERE status = 'playing' AND +chat_id = ? ORDER BY team_mode IS NULL, m.id DESC"
    )
    return await _listings(db, sql, chat_id)


async def open_tournaments(db: Session, chat_id: int, created_after: float) -> list[Listing]:
    """Newest first."""
    # The first condition lets the planner use the partial index.
    sql = (
        "SELECT * FROM tournaments INDEXED BY tournaments_active "
        "WHERE (stage IN ('open', 'running') OR shown < version) AND stage = 'open' "
        "AND chat_id = ? AND (created_at > ? OR starts_at IS NOT NULL) "
        "AND message_id IS NOT NULL ORDER BY id DESC"
    )
    return await _listings(db, sql, chat_id, created_after)


async def _listings(db: Session, sql: str, *parameters: float) -> list[Listing]:
    return [Listing(row["id"], Place.from_row(row)) for row in await db.rows(sql, parameters)]
