"""A puzzle, its line in a puzzle file, and whether a solver's turn is right."""

from bisect import bisect
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from rules.game import Game, Turn
from rules.notation import read_steps
from rules.pitch import Point, Side
from rules.position import Position
from rules.tactics import Path, Prover

# Every puzzle is turned so that its solver attacks up.
SOLVER = Side.FIRST
GRADES = range(1, 6)
_GRADE_STARTS = (950, 1100, 1300, 1600)
EASY_BELOW = 700


class Kind(StrEnum):
    SCORE = "score"
    DEFEND = "defend"
    WIN_IN_2 = "win-2"
    WIN_IN_3 = "win-3"

    @property
    def turns(self) -> int:
        """How many turns the solver has."""
        return {Kind.WIN_IN_2: 2, Kind.WIN_IN_3: 3}.get(self, 1)


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`moves` lead to the puzzle on the standard pitch. `solution` holds both sides' steps."""

    id: int
    kind: Kind
    rating: int
    kicks_off: Side
    moves: str
    solution: str

    @property
    def grade(self) -> int:
        return 1 + bisect(_GRADE_STARTS, self.rating)

    @property
    def easy(self) -> bool:
        """Whether it is for someone who has only just met the game."""
        return self.rating < EASY_BELOW

    def game(self, steps: str = "") -> Game:
        """The puzzle's game, with those digits played on."""
        return Game(Position.kick_off(side=self.kicks_off)).play(read_steps(self.moves + steps))

    @property
    def solving_turns(self) -> tuple[Turn, ...]:
        """The solution, with the answers to it."""
        return self.game(self.solution).turns[len(self.game().turns) :]

    def judge(self, after: Position, turns_left: int) -> "JudgedTurn":
        return judge(Prover(after.pitch), self.kind, after, turns_left)

    def bears_on(self, game: Game) -> bool:
        """Whether that game stands at this puzzle or within its turns, even mirrored or turned."""
        own = self.game()
        further = len(game.turns) - len(own.turns)
        if game.pitch != own.pitch or not 0 <= further <= 2 * self.kind.turns:
            return False
        width, length = own.pitch.width, own.pitch.length
        drawn = set(map(frozenset, game.position.lines))
        return any(
            all(
                frozenset(
                    Point(width - x if mirrored else x, length - y if flipped else y)
                    for x, y in line
                )
                in drawn
                for line in own.position.lines
            )
            for mirrored, flipped in product((False, True), repeat=2)
        )

    def encode(self) -> str:
        return f"{self.id} {self.kind} {self.rating} {self.kicks_off} {self.moves} {self.solution}"


def read_puzzles(text: str) -> list[Puzzle]:
    """One encoded puzzle a line, numbered from 1. Raises `ValueError`."""
    puzzles: list[Puzzle] = []
    for expected, line in enumerate(text.splitlines(), 1):
        try:
            number, kind, rating, side, moves, solution = line.split()
            puzzles.append(
                Puzzle(int(number), Kind(kind), int(rating), Side(side), moves, solution)
            )
        except ValueError:
            raise ValueError(f"line {expected} is not a puzzle") from None
        if puzzles[-1].id != expected:
            raise ValueError(f"line {expected} holds puzzle {number}")
    return puzzles


class JudgedTurn(NamedTuple):
    """`reply` is the most stubborn answer to a right turn, or what refutes a wrong one.

    It is empty when the turn speaks for itself.
    """

    right: bool
    reply: Path = ()


def judge(prover: Prover, kind: Kind, after: Position, turns_left: int) -> JudgedTurn:
    """Judge a finished turn by the position after it, so that every path there is equal."""
    if after.outcome:
        return JudgedTurn(after.outcome.winner is SOLVER)
    if kind is Kind.DEFEND:
        goal = prover.scoring_turn(after)
        return JudgedTurn(not goal, goal)
    if not turns_left:
        return JudgedTurn(False)
    if escape := prover.escape(after, turns_left):
        return JudgedTurn(False, escape)
    return JudgedTurn(True, prover.stubborn_turn(after, turns_left))
