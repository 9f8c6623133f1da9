"""One game: a starting position and the turns played from it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate

from rules.errors import IllegalStep, Obstacle
from rules.notation import format_path, read_steps
from rules.pitch import Direction, Pitch, Point, Side
from rules.position import Outcome, Position


@dataclass(frozen=True, slots=True)
class Turn:
    """One side's steps. It is not `complete` while the ball is still bouncing."""

    side: Side
    start: Point
    steps: tuple[Direction, ...]
    complete: bool

    @property
    def points(self) -> tuple[Point, ...]:
        """Where the ball has been, from `start` on."""
        return tuple(accumulate(self.steps, Point.towards, initial=self.start))


@dataclass(frozen=True, slots=True)
class Game:
    """`Game(start)` has no steps yet; `play` returns the game with more."""

    start: Position
    turns: tuple[Turn, ...] = field(default=(), init=False)
    position: Position = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "position", self.start)

    @classmethod
    def new(cls, pitch: Pitch | None = None) -> "Game":
        return cls(Position.kick_off(pitch))

    @classmethod
    def from_notation(cls, text: str, pitch: Pitch | None = None) -> "Game":
        """Replay a game such as `2 0 53 4`. Raises `UnreadablePath` or `IllegalStep`."""
        return cls.new(pitch).play(read_steps(text))

    @property
    def pitch(self) -> Pitch:
        return self.start.pitch

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome

    @property
    def steps(self) -> tuple[Direction, ...]:
        return tuple([step for turn in self.turns for step in turn.steps])

    @property
    def notation(self) -> str:
        return " ".join(format_path(turn.steps) for turn in self.turns)

    @property
    def mid_turn(self) -> bool:
        """Whether the side to move has bounced and must step again."""
        return bool(self.turns) and not self.turns[-1].complete

    def play(self, steps: Iterable[Direction]) -> "Game":
        """Add any number of steps, by either side. Raises `IllegalStep`."""
        return self._play(steps, one_turn=False)

    def play_turn(self, steps: Iterable[Direction]) -> "Game":
        """Add steps of the side to move only: a path that runs on past the turn is illegal."""
        return self._play(steps, one_turn=True)

    def after_turn(self, count: int) -> "Game":
        """The game as it stood after its first `count` turns."""
        return Game(self.start).play(step for turn in self.turns[:count] for step in turn.steps)

    def _play(self, steps: Iterable[Direction], *, one_turn: bool) -> "Game":
        position, turns = self.position, list(self.turns)
        start, path = position.ball, []
        if self.mid_turn:
            unfinished = turns.pop()
            start, path = unfinished.start, list(unfinished.steps)
        for number, direction in enumerate(steps, 1):
            side = position.to_move
            if one_turn and side is not self.position.to_move:
                raise IllegalStep(number, Direction(direction), Obstacle.TURN_OVER)
            position = position._step(direction, number)
            path.append(direction if type(direction) is Direction else Direction(direction))
            if position.outcome or position.to_move is not side:
                turns.append(Turn(side, start, tuple(path), complete=True))
                start, path = position.ball, []
        if path:
            turns.append(Turn(position.to_move, start, tuple(path), complete=False))
        game = Game(self.start)
        object.__setattr__(game, "turns", tuple(turns))
        object.__setattr__(game, "position", position)
        return game
