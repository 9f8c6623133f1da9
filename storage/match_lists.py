"""Finding and counting matches: a person's, a channel's, or all that are running."""

from typing import NamedTuple

from rules import Pitch
from storage.matches import select
from storage.session import Session
from storage.stored_match import Status, StoredMatch

_PLAYING_OF = """
    SELECT match_id FROM seats WHERE user_id = :user AND playing = 1
    UNION ALL SELECT match_id FROM members WHERE user_id = :user AND playing = 1
"""


async def playing_of(db: Session, user_id: int) -> list[StoredMatch]:
    return await select(db, f"m.id IN ({_PLAYING_OF}) ORDER BY m.id", {"user": user_id})


class Running(NamedTuple):
    """A match's steps as they are stored, and whether it is the person's own, or their chat's."""

    id: int
    kick_off: str | None
    moves: str
    series: str
    goal: int
    crossing: bool
    own: bool
    here: bool


_RUNNING = "id, kick_off, moves, series, goal, crossing"
_BETWEEN_PEOPLE = (
    "pitch = :pitch "
    "AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = m.id AND kind = 'computer')"
)


async def own_between_people(db: Session, pitch: Pitch, user_id: int) -> list[Running]:
    rows = await db.by_key(
        f"SELECT {_RUNNING}, 1, 0 FROM ({_PLAYING_OF}) CROSS JOIN matches m ON id = match_id "
        f"WHERE {_BETWEEN_PEOPLE}",
        {"pitch": pitch.size, "user": user_id},
    )
    return list(map(Running._make, rows))


async def between_people(db: Session, pitch: Pitch, user_id: int, chat_id: int) -> list[Running]:
    """All that run on a pitch of that size. None is replayed, since there may be thousands."""
    rows = await db.rows(
        f"""SELECT {_RUNNING}, id IN ({_PLAYING_OF}),
        EXISTS (SELECT 1 FROM boards WHERE match_id = m.id AND +chat_id = :chat)
        FROM matches m INDEXED BY matches_playing WHERE status = 'playing' AND {_BETWEEN_PEOPLE}""",
        {"pitch": pitch.size, "user": user_id, "chat": chat_id},
    )
    return list(map(Running._make, rows))


async def count_playing(db: Session) -> int:
    return int(await db.value("SELECT count(*) FROM matches WHERE status = 'playing'"))


async def playing_in(db: Session, channel_id: int, limit: int) -> list[StoredMatch]:
    newest = (
        "SELECT p.id FROM matches p INDEXED BY matches_playing "
        "CROSS JOIN boards ON match_id = p.id "
        "WHERE status = 'playing' AND channel_id = ? ORDER BY p.id DESC LIMIT ?"
    )
    return await select(db, f"m.id IN ({newest}) ORDER BY m.id DESC", (channel_id, limit))


async def teams_in(db: Session, channel_id: int) -> list[StoredMatch]:
    running = (
        "SELECT p.id FROM matches p INDEXED BY matches_playing CROSS JOIN boards "
        "ON match_id = p.id WHERE status = 'playing' AND team_mode IS NOT NULL AND channel_id = ?"
    )
    return await select(db, f"m.id IN ({running})", (channel_id,))


async def finished_of(
    db: Session, user_id: int, offset: int, limit: int, *, void_too: bool = False
) -> list[StoredMatch]:
    """Those with a result, newest first."""
    theirs = " UNION ALL ".join(
        f"SELECT ended_at, match_id FROM {table} WHERE user_id = :user"
        for table in (("results", "voids") if void_too else ("results",))
    )
    page = f"SELECT match_id FROM ({theirs} ORDER BY 1 DESC, 2 DESC LIMIT :limit OFFSET :offset)"
    condition = f"m.id IN ({page}) ORDER BY m.ended_at DESC, m.id DESC"
    return await select(db, condition, {"user": user_id, "limit": limit, "offset": offset})


async def latest_of(db: Session, user_id: int, limit: int) -> list[int]:
    """The numbers of the person's newest matches that are over, and of all their running teams'."""
    over = "WHERE user_id = :user AND playing = 0 ORDER BY match_id DESC LIMIT :limit"
    queries = [f"SELECT match_id FROM {table} {over}" for table in ("seats", "members")]
    values = {"user": user_id, "limit": limit}
    return [row[0] for sql in (*queries, _PLAYING_OF) for row in await db.rows(sql, values)]


async def waiting_for_computer(db: Session) -> list[int]:
    sql = "SELECT id FROM matches WHERE status = 'playing' AND deadline IS NULL"
    return [row[0] for row in await db.rows(sql)]


async def unseen_in(db: Session, channel_id: int, limit: int) -> list[StoredMatch]:
    """Those whose board missed an ending, or a turn that no click played."""
    newest = (
        "SELECT match_id FROM boards CROSS JOIN matches l ON l.id = match_id "
        "WHERE state != 'shown' AND state = 'lost' AND channel_id = ? AND (status != 'playing' "
        "OR NOT reachable AND EXISTS "
        "(SELECT 1 FROM seats WHERE match_id = l.id AND kind IN ('computer', 'team'))) "
        "ORDER BY match_id DESC LIMIT ?"
    )
    return await select(db, f"m.id IN ({newest}) ORDER BY m.id DESC", (channel_id, limit))


async def count_rated_between(db: Session, pool: int, pair: tuple[int, int], since: float) -> int:
    """Their running and finished matches in that pool that started after `since`.

    A match against someone forgotten counts if the other of the pair could be that person, by
    having no match as old.
    """
    finished = "SELECT match_id FROM results WHERE user_id = :user AND ended_at > :since"
    sql = (
        f"SELECT id FROM matches WHERE id IN ({_PLAYING_OF} UNION ALL {finished}) "
        "AND pool = :pool AND started_at > :since "
        "AND EXISTS (SELECT 1 FROM seats WHERE match_id = id AND (+user_id = :other "
        "OR kind = 'forgotten' AND NOT EXISTS "
        "(SELECT 1 FROM seats WHERE user_id = :other AND playing IN (0, 1) AND match_id <= id)))"
    )
    found: set[int] = set()
    for user, other in (pair, pair[::-1]):
        values = {"user": user, "other": other, "pool": pool, "since": since}
        found.update(row[0] for row in await db.rows(sql, values))
    return len(found)


async def newest_in(db: Session, chat_id: int, status: Status, limit: int) -> list[StoredMatch]:
    """Matches in that chat alone: the running ones, or else those with a result."""
    if status is Status.PLAYING:
        newest = (
            "SELECT p.id FROM matches p INDEXED BY matches_playing CROSS JOIN boards "
            "ON match_id = p.id WHERE status = 'playing' AND +chat_id = ? AND side IS NULL "
            "ORDER BY p.id DESC LIMIT ?"
        )
    else:
        newest = (
            "SELECT p.id FROM boards CROSS JOIN matches p ON p.id = match_id "
            "WHERE chat_id = ? AND side IS NULL AND (status = 'finished' "
            "OR status = 'void' AND tournament_id IS NOT NULL AND NOT annulled) "
            "ORDER BY boards.id DESC LIMIT ?"
        )
    return await select(db, f"m.id IN ({newest}) ORDER BY m.id DESC", (chat_id, limit))
