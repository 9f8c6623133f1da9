"""Groups of columns that several tables share."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from rules import Game, Pace, Pitch, Position, Series, format_path
from rules.notation import read_steps
from storage.session import Columns, Row


def game_columns(game: Game) -> dict[str, Any]:
    return {"kick_off": game.start.encode(), "moves": format_path(game.steps)}


def game_from_row(row: Row) -> Game:
    return Game(Position.decode(row["kick_off"])).play(read_steps(row["moves"]))


@dataclass(frozen=True, slots=True)
class Terms:
    """What is played, and how fast."""

    pitch: Pitch = field(default_factory=Pitch)
    series: Series = Series.SINGLE
    pace: Pace = Pace.NORMAL

    @classmethod
    def from_row(cls, row: Columns) -> "Terms":
        return _terms(row["pitch"], row["goal"], row["crossing"], row["series"], row["pace"])

    def columns(self) -> dict[str, Any]:
        return {
            "pitch": self.pitch.size,
            "goal": self.pitch.goal,
            "crossing": self.pitch.crossing,
            "series": self.series,
            "pace": self.pace,
        }

    def options(self) -> dict[str, str]:
        """As a menu's values."""
        columns = {**self.columns(), "crossing": int(self.pitch.crossing)}
        return {name: str(value) for name, value in columns.items()}

    def changed(
        self,
        pitch: str | None = None,
        goal: str | None = None,
        crossing: bool | None = None,
        series: str | None = None,
        pace: str | None = None,
    ) -> "Terms":
        """These terms with a command's options applied. Raises `ValueError` for a bad one."""
        return Terms(
            Pitch.parse(
                pitch or self.pitch.size,
                int(goal or self.pitch.goal),
                self.pitch.crossing if crossing is None else crossing,
            ),
            Series(series or self.series),
            Pace(pace or self.pace),
        )


@cache
def _terms(size: str, goal: int, crossing: int, series: str, pace: str) -> Terms:
    return Terms(Pitch.parse(size, goal, bool(crossing)), Series(series), Pace(pace))


@dataclass(frozen=True, slots=True)
class Place:
    """Where a message is. It is `reachable` if the bot can post there, and not only answer."""

    chat_id: int
    channel_id: int
    reachable: bool
    message_id: int | None = None
    private_thread: bool = False

    @classmethod
    def from_row(cls, row: Columns) -> "Place":
        reachable, private = bool(row["reachable"]), bool(row["private_thread"])
        return cls(row["chat_id"], row["channel_id"], reachable, row["message_id"], private)

    def columns(self) -> dict[str, Any]:
        return {
            "chat_id": self.chat_id,
            "channel_id": self.channel_id,
            "reachable": self.reachable,
            "message_id": self.message_id,
            "private_thread": self.private_thread,
        }

    def at(self, message_id: int | None) -> "Place":
        """Another message in the same channel."""
        return replace(self, message_id=message_id)

    @property
    def in_server(self) -> bool:
        return self.chat_id != self.channel_id

    @property
    def link(self) -> str:
        server = self.chat_id if self.in_server else "@me"
        channel = f"https://discord.com/channels/{server}/{self.channel_id}"
        return f"{channel}/{self.message_id}" if self.message_id else channel
