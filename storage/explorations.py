"""The lines that people have tried in Explore, and the positions that they have shared."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules import Game, Position
from storage import users
from storage.replays import Source
from storage.session import Row, Session
from storage.values import Place, game_columns, game_from_row

# Whole turns, each as its digits.
Line = tuple[str, ...]


class Reviewable(NamedTuple):
    """A game of a match or an import."""

    source: Source
    source_id: int
    number: int


@dataclass(frozen=True, slots=True)
class Exploration:
    """Every line runs from `start`. Line 0 is the game's own, and the others are side lines."""

    user_id: int
    start: Position
    lines: Mapping[int, Line]
    of: Reviewable | None = None
    id: int = 0


def _read(row: Row) -> Exploration:
    lines = {int(number): tuple(line.split()) for number, line in json.loads(row["lines"]).items()}
    sources = (Reviewable(each, row[f"{each}_id"], row["game"]) for each in Source)
    of = next((each for each in sources if each.source_id), None)
    return Exploration(row["user_id"], Position.decode(row["kick_off"]), lines, of, row["id"])


def _written(lines: Mapping[int, Line]) -> str:
    return json.dumps({number: " ".join(line) for number, line in lines.items()})


async def get(db: Session, user_id: int, exploration_id: int) -> Exploration | None:
    sql = "SELECT * FROM explorations WHERE id = ? AND user_id = ?"
    rows = await db.by_key(sql, (exploration_id, user_id))
    return _read(rows[0]) if rows else None


async def take_up(tx: Session, new: Exploration, now: float, keep: int) -> Exploration:
    """The person's earlier exploration of that game, or else this. Their latest `keep` stay."""
    columns = {
        "user_id": new.user_id,
        "kick_off": new.start.encode(),
        **{
            f"{each}_id": new.of[1] if new.of and new.of.source is each else None for each in Source
        },
        "game": new.of.number if new.of else 1,
        "opened_at": now,
    }
    if earlier := await tx.write(
        "UPDATE explorations INDEXED BY explorations_user SET opened_at = :opened_at "
        "WHERE user_id = :user_id AND kick_off = :kick_off AND match_id IS :match_id "
        """AND import_id IS :import_id AND game = :game AND json_extract(lines, '$."0"') = :own """
        "RETURNING *",
        {**columns, "own": " ".join(new.lines[0])},
    ):
        return _read(earlier[0])
    await users.ensure(tx, new.user_id)
    added = await tx.insert("explorations", {**columns, "lines": _written(new.lines)})
    await tx.write(
        "DELETE FROM explorations WHERE id IN (SELECT id FROM explorations WHERE user_id = ? "
        "ORDER BY opened_at DESC, id DESC LIMIT -1 OFFSET ?)",
        (new.user_id, keep),
    )
    return replace(new, id=added)


async def save_lines(db: Session, exploration: Exploration) -> None:
    sql = "UPDATE explorations SET lines = ? WHERE id = ?"
    await db.write(sql, (_written(exploration.lines), exploration.id))


async def share(tx: Session, user_id: int, place: Place, game: Game, keep: int) -> int:
    """Only the person's newest `keep` shared positions stay."""
    await users.ensure(tx, user_id)
    where = {"user_id": user_id, "chat_id": place.chat_id, "channel_id": place.channel_id}
    added = await tx.insert("shared_positions", where | game_columns(game))
    await tx.write(
        "DELETE FROM shared_positions WHERE id IN "
        "(SELECT id FROM shared_positions WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (user_id, keep),
    )
    return added


async def shared(db: Session, shared_id: int, channel_id: int) -> Game | None:
    sql = "SELECT * FROM shared_positions WHERE id = ? AND channel_id = ?"
    row = await db.row(sql, (shared_id, channel_id))
    return game_from_row(row) if row else None


async def unshare(db: Session, shared_id: int) -> None:
    await db.write("DELETE FROM shared_positions WHERE id = ?", (shared_id,))
