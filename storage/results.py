"""How a match ended, as each of its players' records holds it."""

from storage import teams
from storage.session import Session
from storage.stats import PLAYED_ON_LEVEL, STRENGTH_LEVEL, TEAM_LEVEL
from storage.stored_match import StoredMatch


async def add(db: Session, stored: StoredMatch) -> None:
    if not (outcome := stored.result):
        await add_void(db, stored)
        return
    if stored.teams:
        chat_id = stored.boards[0].place.chat_id
        await db.write(
            "INSERT INTO results SELECT match_id, user_id, ?, NULL, ?, side = ?, ?, NULL, ? "
            "FROM members WHERE match_id = ?",
            (chat_id, TEAM_LEVEL, outcome.winner, outcome.termination, stored.ended_at, stored.id),
        )
        if stored.level:
            won = outcome.winner is not stored.computer
            await teams.count_for_chat(db, chat_id, stored.level, won)
    for side, user in stored.people.items():
        if not (board := stored.board_of(side)):
            continue
        # A result belongs to its chat, which knows neither a stranger nor the whole bot's ladder.
        rating = None if stored.across else stored.seats[side].rating
        await db.write(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                stored.id,
                user.id,
                board.place.chat_id,
                None if stored.across or stored.played_on_from else stored.user_id(side.opponent),
                _level(stored),
                outcome.winner is side,
                outcome.termination,
                rating.rating if rating else None,
                stored.ended_at,
            ),
        )


def _level(stored: StoredMatch) -> int | None:
    if stored.played_on_from:
        return PLAYED_ON_LEVEL
    return stored.level if stored.strength is None else STRENGTH_LEVEL


async def add_void(db: Session, stored: StoredMatch) -> None:
    await db.write(
        "INSERT INTO voids SELECT match_id, user_id, :at FROM seats "
        "WHERE match_id = :match AND user_id IS NOT NULL "
        "UNION SELECT match_id, user_id, :at FROM members WHERE match_id = :match",
        {"match": stored.id, "at": stored.ended_at},
    )
