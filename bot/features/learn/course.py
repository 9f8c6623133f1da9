"""The lessons of /learn. A turn is judged by what it does, so every correct path passes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from rules import Direction, Effect, Game, Pitch, Position, Side, Termination
from rules.notation import read_steps
from rules.puzzle import SOLVER, Kind, judge
from rules.tactics import Path, Prover

_TINY = Pitch(6, 6)


class Aim(Enum):
    STEP_FORWARD = auto()
    BOUNCE_OFF_A_LINE = auto()
    BOUNCE_OFF_THE_OUTLINE = auto()
    SCORE = auto()
    STAY_IN_THE_GAME = auto()
    STOP_A_GOAL = auto()
    CROSS_HALFWAY = auto()
    LEAVE_NO_BOUNCE = auto()
    WIN_IN_2 = auto()


class Miss(Enum):
    """Why a turn was wrong."""

    OWN_GOAL = auto()
    TRAPPED = auto()
    NOT_FORWARD = auto()
    NO_LINE = auto()
    NO_OUTLINE = auto()
    NO_GOAL = auto()
    ORANGE_SCORES = auto()
    OWN_HALF = auto()
    ORANGE_BOUNCES = auto()
    ORANGE_ESCAPES = auto()


@dataclass(frozen=True, slots=True)
class Lesson:
    """`moves` lead to its position. Its name is in buttons and the database, so it stays."""

    name: str
    aim: Aim
    kicks_off: Side
    moves: str
    first_turn: str
    pitch: Pitch = _TINY

    @property
    def game(self) -> Game:
        return Game(Position.kick_off(self.pitch, self.kicks_off)).play(read_steps(self.moves))


_BLUE, _ORANGE = Side.FIRST, Side.SECOND
BASICS = (
    Lesson("step", Aim.STEP_FORWARD, _BLUE, "", "0"),
    Lesson("line", Aim.BOUNCE_OFF_A_LINE, _BLUE, "2 5", "00"),
    Lesson("outline", Aim.BOUNCE_OFF_THE_OUTLINE, _BLUE, "2 3", "17"),
    Lesson("chain", Aim.SCORE, _BLUE, "0 2 7 5", "2071"),
    Lesson("own-goal", Aim.STAY_IN_THE_GAME, _BLUE, "0 5 6 4 3 3", "21"),
    Lesson("trap", Aim.STAY_IN_THE_GAME, _ORANGE, "1 7 75", "2"),
)
LESSONS = (
    *BASICS,
    Lesson("block", Aim.STOP_A_GOAL, _ORANGE, "4 2 4", "71"),
    Lesson("ground", Aim.CROSS_HALFWAY, _BLUE, "2 5 6 4", "100"),
    Lesson("no-bounce", Aim.LEAVE_NO_BOUNCE, _BLUE, "2 1", "7", Pitch(6, 8)),
    Lesson("two-turns", Aim.WIN_IN_2, _BLUE, "0 1 135 6 56 7", "0"),
)


@dataclass(frozen=True, slots=True)
class Try:
    """The learner's steps in a lesson, and what came of them.

    `kept` are the steps of their right turns, after which another try begins. `reply` is Orange's
    answer to the last of their turns, and is part of `game`.
    """

    lesson: Lesson
    game: Game
    kept: Path = ()
    this_turn: Path = ()
    reply: Path = ()
    passed: bool = False
    miss: Miss | None = None

    @property
    def steps(self) -> Path:
        return self.kept + self.this_turn

    @property
    def over(self) -> bool:
        return self.passed or self.miss is not None


def play(lesson: Lesson, steps: Sequence[Direction]) -> Try:
    """Steps after the try is over are ignored. Raises `IllegalStep`."""
    tried = Try(lesson, lesson.game)
    for step in steps:
        if tried.over:
            break
        game = tried.game.play([step])
        tried = replace(tried, game=game, this_turn=(*tried.this_turn, step))
        if game.mid_turn:
            continue
        miss, reply = _judge(tried)
        tried = replace(tried, game=game.play(reply), reply=reply, miss=miss)
        if not miss and reply and not tried.game.outcome:
            tried = replace(tried, kept=tried.steps, this_turn=())
        else:
            tried = replace(tried, passed=not miss)
    return tried


def way_on(tried: Try) -> Path:
    """The rest of a right turn, or no steps if the learner has left that path."""
    if tried.kept:
        start = play(tried.lesson, tried.kept).game.position
        turn = Prover(start.pitch).scoring_turn(start)
    else:
        turn = read_steps(tried.lesson.first_turn)
    taken = len(tried.this_turn)
    return turn[taken:] if turn[:taken] == tried.this_turn else ()


def _judge(tried: Try) -> tuple[Miss | None, Path]:
    """What is wrong with the turn just played, and Orange's answer if the lesson needs one."""
    aim, after, pitch = tried.lesson.aim, tried.game.position, tried.lesson.pitch
    if outcome := after.outcome:
        if outcome.winner is SOLVER:
            return None, ()
        return Miss.TRAPPED if outcome.termination is Termination.TRAPPED else Miss.OWN_GOAL, ()
    if aim is Aim.SCORE or tried.kept:
        return Miss.NO_GOAL, ()
    if aim in (Aim.STOP_A_GOAL, Aim.WIN_IN_2):
        kind = Kind.DEFEND if aim is Aim.STOP_A_GOAL else Kind.WIN_IN_2
        right, reply = judge(Prover(pitch), kind, after, kind.turns - 1)
        if right:
            return None, reply
        return Miss.ORANGE_SCORES if after.play(reply).outcome else Miss.ORANGE_ESCAPES, reply
    if aim is Aim.LEAVE_NO_BOUNCE:
        for step in after.legal_steps:
            if after.effect(step) is Effect.BOUNCES:
                return Miss.ORANGE_BOUNCES, (step,)
        return None, ()
    start, *bounces, end = tried.game.turns[-1].points
    on_outline = [pitch.on_outline(point) for point in bounces]
    met, miss = {
        Aim.STEP_FORWARD: (end.y < start.y, Miss.NOT_FORWARD),
        Aim.BOUNCE_OFF_A_LINE: (not all(on_outline), Miss.NO_LINE),
        Aim.BOUNCE_OFF_THE_OUTLINE: (any(on_outline), Miss.NO_OUTLINE),
        Aim.CROSS_HALFWAY: (end.y < pitch.centre.y, Miss.OWN_HALF),
        Aim.STAY_IN_THE_GAME: (True, None),
    }[aim]
    if not met:
        return miss, ()
    goal = Prover(pitch).scoring_turn(after)
    return Miss.ORANGE_SCORES if goal else None, goal
