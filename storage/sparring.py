"""What a match holds when the computer plays it at a strength, and not at one of its levels."""

from typing import Any, NamedTuple

from rules import Game, Match, Position, Series, format_path
from rules.notation import read_steps
from storage.database import Row, Session

# Strengths are in tenths of a level.
PER_LEVEL = 10


class Sparring(NamedTuple):
    """The match is played on from the game `given`, or else is at its player's auto level.

    `next_strength` is that level afterwards, if the result counted for it.
    """

    strength: int
    given: Game | None = None
    next_strength: int | None = None

    @classmethod
    def from_row(cls, row: Row) -> "Sparring":
        given = None
        if row["kick_off"]:
            steps = read_steps(row["moves"][: row["given_steps"]])
            given = Game(Position.decode(row["kick_off"])).play(steps)
        return cls(row["strength"], given, row["next_strength"])

    def columns(self) -> dict[str, Any]:
        if not self.given:
            return {"strength": self.strength}
        return {
            "strength": self.strength,
            "kick_off": self.given.start.encode(),
            "moves": format_path(self.given.steps),
            "given_steps": len(self.given.steps),
        }


def played_on(given: Game, moves: str) -> Match:
    """`moves` begins with the given steps."""
    return Match(Series.SINGLE, (given.play(read_steps(moves[len(given.steps) :])),))


async def set_next_strength(db: Session, match_id: int, strength: int) -> None:
    await db.write("UPDATE matches SET next_strength = ? WHERE id = ?", (strength, match_id))
