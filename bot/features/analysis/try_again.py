"""Looking for the better turn at a review's mistake or turning point.

A try is not stored. It travels in its own buttons.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from bot.core import limits, people
from bot.core.app import Actor, App
from bot.core.refusal import Refusal, outdated
from bot.features import computer
from bot.features.analysis import replays, reviews
from bot.features.analysis.replays import Replay
from bot.features.analysis.reviews import Review, TurnReview
from bot.match import fair_play
from bot.match.gate import PostBoard
from rules import Direction, Game, IllegalStep, Side, parse_path
from rules.tactics import Path
from storage.replays import Source

# The winning chance that a turn may give up and still pass. A mistake gives up 0.15 or more.
_TOLERANCE, _LEAST_TOLERANCE = 0.08, 0.02


class Grade(Enum):
    ENGINES_TURN = auto()
    WINS = auto()
    AS_GOOD = auto()
    AS_PLAYED = auto()
    LOSES = auto()
    WIN_UNPROVEN = auto()
    WORSE = auto()

    @property
    def passes(self) -> bool:
        return self in (Grade.ENGINES_TURN, Grade.WINS, Grade.AS_GOOD)


class TryKey(NamedTuple):
    """A try as its buttons hold it. `number` is the game's, in its match."""

    source: Source
    source_id: int
    number: int
    turn: int
    steps: Path = ()


@dataclass(frozen=True)
class Try:
    """A whole turn has a `grade`, and an `opinion` too if the engine had to be asked."""

    key: TryKey
    replay: Replay
    review: Review
    before: Game
    text_only: bool
    grade: Grade | None = None
    opinion: TurnReview | None = None

    @property
    def side(self) -> Side:
        return self.before.position.to_move

    @property
    def game(self) -> Game:
        return self.before.play_turn(self.key.steps)

    @property
    def is_whole(self) -> bool:
        return bool(self.key.steps) and not self.game.mid_turn

    @property
    def mistake(self) -> TurnReview:
        return self.review.turns[self.key.turn]

    @property
    def verdict(self) -> TurnReview | None:
        """On the turn that was tried."""
        return self.mistake if self.grade is Grade.AS_PLAYED else self.opinion

    @property
    def played(self) -> Path:
        return self.review.game.turns[self.key.turn - 1].steps

    @property
    def next_mistake(self) -> int | None:
        """The same side's."""
        later = (turn for turn in self.review.stops if turn > self.key.turn)
        return min((turn for turn in later if self.review.side(turn) is self.side), default=None)

    def with_steps(self, steps: Sequence[Direction]) -> "Try":
        return replace(self, key=self.key._replace(steps=tuple(steps)))


async def resume(app: App, actor: Actor, key: TryKey) -> Try:
    """The try with its turn under way. Nothing is judged."""
    found = await _find(app, actor, key)
    if found.is_whole:
        raise outdated()
    return found


async def extend(app: App, actor: Actor, key: TryKey, steps: Sequence[Direction]) -> Try:
    """The turn is judged once it is whole. Raises `IllegalStep`."""
    found = await resume(app, actor, key)
    found.game.play_turn(steps)
    if len(key.steps) + len(steps) > limits.PLAN_STEPS:
        raise Refusal("A turn here holds {limit} steps. Undo some.", limit=limits.PLAN_STEPS)
    tried = found.with_steps((*key.steps, *steps))
    return await _judged(app, actor, tried) if tried.is_whole else tried


async def answer(app: App, actor: Actor, key: TryKey) -> Try:
    """The try with the engine's turn as its steps."""
    found = await _find(app, actor, key)
    shown = found.with_steps(parse_path(found.mistake.best))
    await fair_play.require_not_running(app, actor, shown.game)
    return shown


async def as_played(app: App, actor: Actor, key: TryKey) -> Try:
    """The try with the game's own turn as its steps."""
    found = await _find(app, actor, key)
    return replace(found.with_steps(found.played), grade=Grade.AS_PLAYED)


async def played_out(app: App, actor: Actor, key: TryKey, rest: Path) -> Try:
    """The try whose turn begins a forced win or loss, which `rest` plays to the end."""
    found = await _find(app, actor, key)
    try:
        outcome = found.game.play(rest).outcome
    except IllegalStep:
        raise outdated() from None
    if not (outcome and rest and found.is_whole):
        raise outdated()
    if outcome.winner is not found.side:
        return replace(found, grade=Grade.AS_PLAYED if key.steps == found.played else Grade.LOSES)
    if key.steps != parse_path(found.mistake.best):
        raise outdated()
    return replace(found, grade=Grade.ENGINES_TURN)


async def play_on(app: App, actor: Actor, key: TryKey, post: PostBoard) -> None:
    """After a whole turn, or before any. The computer is as strong as it was in that match."""
    found = await _find(app, actor, key)
    if found.game.mid_turn or found.game.outcome:
        raise outdated()
    await computer.play_on(app, actor, found.game, found.side, found.replay.stored, post)


def weigh(mistake: TurnReview, opinion: TurnReview) -> Grade:
    """The grade of a new turn, from the engine's opinions of it and of the one it replaces."""
    if opinion.win_chance in (0, 1):
        return Grade.WINS if opinion.win_chance else Grade.LOSES
    if 1 in (mistake.chance_before, opinion.chance_before):
        return Grade.WIN_UNPROVEN
    # Where the game's turn cost little, a new one still has to make up half of that.
    cost = mistake.chance_before - (mistake.win_chance or 0)
    tolerance = min(_TOLERANCE, max(cost / 2, _LEAST_TOLERANCE))
    as_good = opinion.win_chance >= mistake.chance_before - tolerance
    return Grade.AS_GOOD if as_good else Grade.WORSE


async def _find(app: App, actor: Actor, key: TryKey) -> Try:
    replay = await replays.find(app, actor, key.source, key.source_id)
    before = replay.game(key.number).after_turn(max(key.turn - 1, 0))
    await reviews.require_fair(app, actor, replay, key.number)
    review = await reviews.kept(app, replay, key.number)
    if not review or key.turn not in review.stops or len(key.steps) > limits.PLAN_STEPS:
        raise outdated()
    try:
        before.play_turn(key.steps)
    except IllegalStep:
        raise outdated() from None
    return Try(key, replay, review, before, (await people.preferences(app, actor)).text_board)


async def _judged(app: App, actor: Actor, tried: Try) -> Try:
    await fair_play.require_not_running(app, actor, tried.game)
    start, reached = tried.before.position, tried.game.position
    # By position, since a loop can be gone round either way.
    if reached == start.play(tried.played):
        return replace(tried, grade=Grade.AS_PLAYED)
    if reached.outcome:
        won = reached.outcome.winner is tried.side
        return replace(tried, grade=Grade.WINS if won else Grade.LOSES)
    if reached == start.play(parse_path(tried.mistake.best)):
        return replace(tried, grade=Grade.ENGINES_TURN)
    app.engines.require()
    app.allowance.spend(actor.user_id, actor.now)
    opinion = await reviews.judge_attempt(app, actor, start, tried.key.steps)
    return replace(tried, grade=weigh(tried.mistake, opinion), opinion=opinion)
