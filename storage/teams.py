"""The teams of a match: their members, and the turns that they propose."""

from enum import StrEnum
from typing import NamedTuple

from rules import Direction, Side, format_path, parse_path
from storage import users
from storage.session import Session
from storage.stats import Tally
from storage.users import PREFERENCES, User

_THEM = "WHERE match_id = ? AND user_id = ?"
_BACK_OF_THE_QUEUE = "(SELECT coalesce(max(queue), 0) + 1 FROM members WHERE match_id = ?)"


class TeamMode(StrEnum):
    VOTE = "vote"
    RELAY = "relay"


class Member(NamedTuple):
    """`backs` is a proposal's id, and `played` counts the team's turns that were theirs."""

    user: User
    name: str | None = None
    backs: int | None = None
    voted_at_turn: int | None = None
    resigned_at_turn: int | None = None
    played: int = 0


class Proposal(NamedTuple):
    """`number` is its place in its turn. `time_left` was on the clock at that turn's first vote."""

    id: int
    number: int
    position: str
    path: tuple[Direction, ...]
    proposer_id: int | None
    time_left: float


class ClosedVote(NamedTuple):
    """The proposal that won, and its share of the votes."""

    side: Side
    number: int
    path: tuple[Direction, ...]
    votes: int
    all_votes: int


class Teams(NamedTuple):
    """`proposals` are oldest first. `record` is the chat's against the computer's level."""

    mode: TeamMode
    proposals: tuple[Proposal, ...] = ()
    record: Tally = Tally()
    last_vote: ClosedVote | None = None


async def members(db: Session, match_id: int, chat_id: int) -> dict[Side, list[Member]]:
    """In the order of the relay."""
    preferences = ", ".join(f"u.{name}" for name in PREFERENCES)
    rows = await db.by_key(
        f"SELECT side, n.name, backs, voted_at_turn, resigned_at_turn, played, u.id, {preferences} "
        "FROM members m JOIN users u ON u.id = m.user_id "
        "LEFT JOIN names n ON n.user_id = u.id AND n.chat_id = ? WHERE match_id = ? ORDER BY queue",
        (chat_id, match_id),
    )
    found: dict[Side, list[Member]] = {side: [] for side in Side}
    for row in rows:
        found[Side(row[0])].append(Member(User.from_columns(row[6], row[7:]), *row[1:6]))
    return found


async def proposals(db: Session, match_id: int) -> tuple[Proposal, ...]:
    sql = f"SELECT {', '.join(Proposal._fields)} FROM proposals WHERE match_id = ? ORDER BY id"
    rows = await db.by_key(sql, (match_id,))
    return tuple(Proposal(*row)._replace(path=parse_path(row["path"])) for row in rows)


async def last_vote(db: Session, match_id: int) -> ClosedVote | None:
    sql = f"SELECT {', '.join(ClosedVote._fields)} FROM closed_votes WHERE match_id = ?"
    for side, number, path, *votes in await db.by_key(sql, (match_id,)):
        return ClosedVote(Side(side), number, parse_path(path), *votes)
    return None


async def note_closed(db: Session, match_id: int, vote: ClosedVote) -> None:
    values = match_id, vote.side, vote.number, format_path(vote.path), vote.votes, vote.all_votes
    await db.write("INSERT OR REPLACE INTO closed_votes VALUES (?, ?, ?, ?, ?, ?)", values)


async def join(db: Session, match_id: int, user_id: int, side: Side) -> None:
    await users.ensure(db, user_id)
    await db.write(
        "INSERT OR IGNORE INTO members (match_id, user_id, side, queue) "
        f"VALUES (?, ?, ?, {_BACK_OF_THE_QUEUE})",
        (match_id, user_id, side, match_id),
    )


async def leave(db: Session, match_id: int, user_id: int, side: Side) -> None:
    await db.write(f"DELETE FROM members {_THEM}", (match_id, user_id))
    await db.write("INSERT OR IGNORE INTO leavers VALUES (?, ?, ?)", (match_id, user_id, side))


async def side_left(db: Session, match_id: int, user_id: int) -> Side | None:
    rows = await db.by_key(f"SELECT side FROM leavers {_THEM}", (match_id, user_id))
    return Side(rows[0][0]) if rows else None


async def propose(db: Session, match_id: int, draft: Proposal) -> Proposal:
    columns = draft._asdict() | {"id": None, "match_id": match_id, "path": format_path(draft.path)}
    return draft._replace(id=await db.insert("proposals", columns))


async def drop_unbacked(db: Session, match_id: int) -> None:
    backed = "SELECT backs FROM members WHERE match_id = ? AND backs IS NOT NULL"
    sql = f"DELETE FROM proposals WHERE match_id = ? AND id NOT IN ({backed})"
    await db.write(sql, (match_id, match_id))


async def back(db: Session, match_id: int, user_id: int, proposal_id: int, turn: int) -> None:
    sql = f"UPDATE members SET backs = ?, voted_at_turn = ? {_THEM}"
    await db.write(sql, (proposal_id, turn, match_id, user_id))


async def vote_to_resign(db: Session, match_id: int, user_id: int, turn: int) -> None:
    await db.write(f"UPDATE members SET resigned_at_turn = ? {_THEM}", (turn, match_id, user_id))


async def send_to_back(db: Session, match_id: int, user_id: int) -> None:
    sql = f"UPDATE members SET queue = {_BACK_OF_THE_QUEUE} {_THEM}"
    await db.write(sql, (match_id, match_id, user_id))


async def bring_to_front(db: Session, match_id: int, user_id: int) -> None:
    front = "(SELECT min(queue) - 1 FROM members WHERE match_id = ?)"
    await db.write(f"UPDATE members SET queue = {front} {_THEM}", (match_id, match_id, user_id))


async def end_turn(db: Session, match_id: int, author_id: int | None) -> None:
    """Credit the turn to its author, and clear the vote on it."""
    await db.write(f"UPDATE members SET played = played + 1 {_THEM}", (match_id, author_id))
    await db.write("DELETE FROM proposals WHERE match_id = ?", (match_id,))


async def chat_record(db: Session, chat_id: int, level: int) -> Tally:
    sql = "SELECT wins, losses FROM chat_records WHERE chat_id = ? AND level = ?"
    rows = await db.by_key(sql, (chat_id, level))
    return Tally(*rows[0]) if rows else Tally()


async def chat_records(db: Session, chat_id: int) -> dict[int, Tally]:
    sql = "SELECT level, wins, losses FROM chat_records WHERE chat_id = ?"
    return {row[0]: Tally(*row[1:]) for row in await db.rows(sql, (chat_id,))}


async def count_for_chat(db: Session, chat_id: int, level: int, won: bool) -> None:
    await db.write(
        "INSERT INTO chat_records VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE "
        "SET wins = wins + excluded.wins, losses = losses + excluded.losses",
        (chat_id, level, won, not won),
    )
