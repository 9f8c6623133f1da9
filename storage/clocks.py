"""The clock of each running match."""

import json
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from rules import Pace
from storage.session import Columns, Session


class Alarm(StrEnum):
    """The next thing that a turn's clock does."""

    YOUR_TURN = "your-turn"
    # The player seems to have looked away.
    NUDGE = "nudge"
    # A team's vote closes, or a relay's turn passes to the next member.
    VOTE = "vote"
    SKIP = "skip"
    WARNING = "warning"
    DEADLINE = "deadline"


class Clock(NamedTuple):
    """With a bank of time, `bank` is the mover's at the start of this turn."""

    deadline: float
    alarm: Alarm
    alarm_at: float
    bank: float | None = None
    other_bank: float | None = None

    @classmethod
    def from_row(cls, row: Columns) -> "Clock":
        return cls(
            row["deadline"], Alarm(row["alarm"]), row["alarm_at"], row["bank"], row["other_bank"]
        )


async def change(db: Session, match_id: int, before: Clock, after: Clock) -> bool:
    """Leaves the match's version alone, so that the buttons on its boards stay good."""
    return bool(
        await db.write(
            "UPDATE matches SET deadline = ?, alarm = ?, alarm_at = ? "
            "WHERE id = ? AND deadline = ? AND alarm = ? RETURNING id",
            (after.deadline, after.alarm, after.alarm_at, match_id, before.deadline, before.alarm),
        )
    )


async def running(db: Session) -> list[tuple[int, Pace, Clock]]:
    rows = await db.rows("SELECT * FROM matches WHERE alarm_at IS NOT NULL")
    return [(row["id"], Pace(row["pace"]), Clock.from_row(row)) for row in rows]


async def due(db: Session, now: float) -> dict[int, Clock]:
    """By match, the clocks whose alarm is due."""
    rows = await db.rows("SELECT * FROM matches WHERE alarm_at <= ? ORDER BY alarm_at", (now,))
    return {row["id"]: Clock.from_row(row) for row in rows}


async def next_alarm(db: Session, after: float) -> float | None:
    sql = "SELECT min(alarm_at) FROM matches WHERE alarm_at > ?"
    alarm_at: float | None = await db.value(sql, (after,))
    return alarm_at


async def replace_all(db: Session, clocks: Mapping[int, Clock]) -> None:
    """By match, in one statement, since an outage's end changes every running clock."""
    times = {match_id: (clock.deadline, clock.alarm_at) for match_id, clock in clocks.items()}
    await db.write(
        "UPDATE matches SET deadline = json_extract(value, '$[0]'), "
        "alarm_at = json_extract(value, '$[1]') "
        "FROM json_each(?) WHERE matches.id = CAST(key AS INTEGER)",
        (json.dumps(times),),
    )
