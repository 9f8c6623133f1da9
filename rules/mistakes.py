"""The goals that a player missed or allowed in a game, each proven and made a puzzle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.game import Game
from rules.notation import format_path, read_steps
from rules.pitch import Direction, Point, Side
from rules.position import Position
from rules.puzzle import SOLVER, JudgedTurn, Kind, Puzzle, judge
from rules.tactics import Path, Prover, TooBig

# A real game's position can have millions of turns. One proof visits at most so many positions.
BUDGET = 20_000


class Mistake(StrEnum):
    """A turn that is several of these counts as the first."""

    MISSED_GOAL = "missed-goal"
    LOST_AT_ONCE = "lost-at-once"  # By an own goal or a trap.
    ALLOWED_GOAL = "allowed-goal"
    MISSED_WIN = "missed-win"  # In 2, as is the next.
    ALLOWED_WIN = "allowed-win"

    @property
    def kind(self) -> Kind:
        attacks = {Mistake.MISSED_GOAL: Kind.SCORE, Mistake.MISSED_WIN: Kind.WIN_IN_2}
        return attacks.get(self, Kind.DEFEND)

    @property
    def is_deep(self) -> bool:
        """Whether judging a turn takes a search."""
        return self in (Mistake.MISSED_WIN, Mistake.ALLOWED_WIN)


class Lead(NamedTuple):
    """Where a review says to look, at one turn. Nothing of it is believed without a proof."""

    best: Path = ()
    missed_win: bool = False
    allowed_win: bool = False


@dataclass(frozen=True, slots=True)
class OwnPuzzle(Puzzle):
    """From a game on any pitch, in which the solver `played` a mistake. It has no rating.

    The game is `turned` round if the solver attacked down.
    """

    start: Position
    mistake: Mistake
    played: str
    turned: bool

    @classmethod
    def of(
        cls, start: Position, moves: str, solution: str, mistake: Mistake, played: str, turned: bool
    ) -> "OwnPuzzle":
        return cls(
            0, mistake.kind, 0, start.to_move, moves, solution, start, mistake, played, turned
        )

    @property
    def turn(self) -> int:
        """The mistake's number in its game."""
        return len(self.game().turns) + 1

    @property
    def key(self) -> str:
        """The same for the same position, however it was reached, and for its mirror image."""
        position = self.game().position
        return min(position.encode(), _reflected(position, lengthwise=False).encode())

    def game(self, steps: str = "") -> Game:
        return Game(self.start).play(read_steps(self.moves + steps))

    def judge(self, after: Position, turns_left: int) -> JudgedTurn:
        """Raises `TooBig`."""
        return _judge(Prover(after.pitch, BUDGET), self.mistake, after, turns_left)


def own_puzzles(game: Game, side: Side, leads: Sequence[Lead], skipped: int = 0) -> list[OwnPuzzle]:
    """In the game's order, after its first `skipped` turns. `leads` has one for each turn.

    A goal can stand open for turn after turn, so a run of one mistake gives one puzzle.
    """
    turned = side is not SOLVER
    start = _reflected(game.start, lengthwise=True) if turned else game.start
    position, moves, last, found = start, "", None, []
    for number, (turn, lead) in enumerate(zip(game.turns, leads, strict=True)):
        played, best = (_turned(path) if turned else path for path in (turn.steps, lead.best))
        if turn.side is side and turn.complete and number >= skipped:
            mistake, solution = next(
                _proven(position, played, lead._replace(best=best)), (None, ())
            )
            if mistake and mistake is not last:
                steps = moves, format_path(solution)
                found.append(OwnPuzzle.of(start, *steps, mistake, format_path(played), turned))
            last = mistake
        position, moves = position.play(played), moves + format_path(played)
    return found


def _proven(position: Position, played: Path, lead: Lead) -> Iterator[tuple[Mistake, Path]]:
    """Each mistake that the turn is, with a solution: it fails a task that another turn passes."""
    after = position.play(played)
    suspected = {
        Mistake.MISSED_GOAL: True,
        Mistake.LOST_AT_ONCE: bool(after.outcome),
        Mistake.ALLOWED_GOAL: not after.outcome,
        Mistake.MISSED_WIN: lead.missed_win,
        Mistake.ALLOWED_WIN: lead.allowed_win,
    }
    for mistake in filter(suspected.get, Mistake):
        prover = Prover(position.pitch, BUDGET)
        try:
            wrong = not _judge(prover, mistake, after, mistake.kind.turns - 1).right
            if wrong and (solution := _solution(prover, mistake, position, lead.best)):
                yield mistake, solution
        except TooBig:
            continue


def _solution(prover: Prover, mistake: Mistake, position: Position, best: Path) -> Path:
    """Both sides' steps. The review's turn comes first, since many a defence only delays."""
    if mistake is Mistake.MISSED_GOAL:
        return prover.scoring_turn(position)

    def passing(turn: Path) -> Path:
        after = position.play(turn)
        right, reply = _judge(prover, mistake, after, mistake.kind.turns - 1)
        goes_on = reply and not (after := after.play(reply)).outcome
        return (*turn, *reply, *(prover.scoring_turn(after) if goes_on else ())) if right else ()

    if best and (solution := passing(best)):
        return solution
    if mistake is Mistake.MISSED_WIN:
        found = prover.winning_turn(position, 2)
    else:
        found = prover.escape(position, 2 if mistake is Mistake.ALLOWED_WIN else 1)
    return found and passing(found)


def _judge(prover: Prover, mistake: Mistake, after: Position, turns_left: int) -> JudgedTurn:
    if mistake is Mistake.ALLOWED_WIN and not after.outcome:
        win = prover.winning_turn(after, 2)
        return JudgedTurn(not win, win)
    return judge(prover, mistake.kind, after, turns_left)


def _turned(path: Path) -> Path:
    return tuple(Direction((step + 4) % 8) for step in path)


def _reflected(position: Position, *, lengthwise: bool) -> Position:
    """Left for right. `lengthwise` too, it is turned round, and the sides change places."""
    pitch = position.pitch

    def moved(point: Point) -> Point:
        return Point(pitch.width - point.x, pitch.length - point.y if lengthwise else point.y)

    lines = {frozenset(map(moved, line)) for line in position.lines}
    drawn = sum(1 << n for n, line in enumerate(pitch._grid.lines) if frozenset(line) in lines)
    side = position.to_move.opponent if lengthwise else position.to_move
    return Position(pitch, moved(position.ball), side, drawn)
