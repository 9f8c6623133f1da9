"""The engine's review of a finished game: made once, a look at a time, and kept."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from bot.core.app import Actor, App
from bot.features.analysis.accuracy import accuracy
from bot.features.analysis.replays import Replay
from bot.match import fair_play
from rules import Direction, Game, Position, Side, format_path
from storage import accuracies, replays

# With no mistake to blame, a smaller loss of winning chance is not worth showing.
_LEAST_TURNING_POINT = 0.05
# A player has come back from a turn once their chance has risen by this much, to at least that.
_COMEBACK, _FIGHTING_CHANCE = 0.15, 0.3


class TurnReview(NamedTuple):
    """The engine's opinion of one turn, as its worker gives it.

    A review from schema 4 has no reasons, and so no `reply`.
    """

    chance_before: float
    win_chance: float
    best: str
    label: str | None
    had_win_in: int | None
    allowed_win_in: int | None
    missed: str | None = None
    allowed: str | None = None
    way_back: int | None = None
    reply: str | None = None


@dataclass(frozen=True)
class Review:
    """`turns` is by turn number, from 1."""

    game: Game
    winner: Side | None
    turns: dict[int, TurnReview]

    def side(self, turn: int) -> Side:
        return self.game.turns[turn - 1].side

    @property
    def marks(self) -> dict[int, str]:
        return {turn: reviewed.label for turn, reviewed in self.turns.items() if reviewed.label}

    @cached_property
    def chances(self) -> list[float]:
        """The first side's, at the kick-off and after each turn."""
        movers = [(1, self.turns[1].chance_before)]
        movers += [(turn, reviewed.win_chance) for turn, reviewed in self.turns.items()]
        return [chance if self.side(turn) is Side.FIRST else 1 - chance for turn, chance in movers]

    @property
    def is_outdated(self) -> bool:
        return self.turns[1].reply is None

    @property
    def turning_point(self) -> int | None:
        """Of the turns that left the loser behind for good, the last blunder or the costliest."""
        costs = {
            turn: reviewed.chance_before - reviewed.win_chance
            for turn, reviewed in self.turns.items()
            if self.side(turn) is not self.winner
            and reviewed.best != format_path(self.game.turns[turn - 1].steps)
            and reviewed.win_chance < 0.5
            and not self._came_back_from(turn)
        }
        if blunders := [turn for turn in costs if self.turns[turn].label == "blunder"]:
            return blunders[-1]
        marks = self.marks
        notable = [
            turn
            for turn, cost in costs.items()
            if turn in marks or (cost >= _LEAST_TURNING_POINT and self._ends_lost(self.side(turn)))
        ]
        return max(notable, key=lambda turn: (turn in marks, costs[turn]), default=None)

    @property
    def stops(self) -> list[int]:
        """The turns that the viewer leads through."""
        return sorted({*self.marks, *filter(None, [self.turning_point])})

    def accuracy(self, side: Side) -> int | None:
        own = (reviewed for turn, reviewed in self.turns.items() if self.side(turn) is side)
        return accuracy((reviewed.chance_before, reviewed.win_chance) for reviewed in own)

    def _ends_lost(self, side: Side) -> bool:
        """A game that was given up on even terms was not decided by a slip."""
        return (self.chances[-1] if side is Side.FIRST else 1 - self.chances[-1]) < _FIGHTING_CHANCE

    def _came_back_from(self, turn: int) -> bool:
        later = self.chances[turn:]
        peak = max(later) if self.side(turn) is Side.FIRST else 1 - min(later)
        return peak >= max(self.turns[turn].win_chance + _COMEBACK, _FIGHTING_CHANCE)


async def kept(app: App, replay: Replay, number: int) -> Review | None:
    found = await replays.get_review(app.db, *replay.key, number)
    return _review(replay, number, found) if found else None


async def open_kept(
    app: App, actor: Actor, replay: Replay, number: int, *, renew: bool = False
) -> Review | None:
    """The review if it is kept. None means that the actor may have it made.

    With `renew`, an outdated one does not count.
    """
    review = await kept(app, replay, number)
    if review and renew and review.is_outdated:
        review = None
    if not review:
        app.engines.require()
        await require_fair(app, actor, replay, number)
    app.allowance.spend(actor.user_id, actor.now)
    return review


async def require_fair(app: App, actor: Actor, replay: Replay, number: int) -> None:
    made_up = not replay.stored or bool(replay.stored.played_on_from)
    await fair_play.require_not_running(app, actor, replay.game(number), imported=made_up)


async def make(
    app: App, actor: Actor, replay: Replay, number: int, report: Callable[[int], Awaitable[None]]
) -> Review:
    """`report` hears how many turns are done. Each look is a job, so live games slip between."""
    async with app.lock("review", *replay.key, number):
        if (review := await kept(app, replay, number)) and not review.is_outdated:
            return review
        game = replay.game(number)
        job = {"job": "review", "position": game.start.encode(), "steps": format_path(game.steps)}
        answer: dict[str, Any] = {"study": None, "done": 0}
        done = 0
        while "verdicts" not in answer:
            await report(done := max(done, answer["done"]))
            request = {**job, "study": answer["study"]}
            answer = await app.engines.ask(actor.user_id, request, background=True)
        review = _review(replay, number, answer["verdicts"])
        async with app.db.transaction() as tx:
            await replays.keep_review(tx, *replay.key, number, answer["verdicts"])
            # In a match that was played on from a position, the first turns were someone else's.
            for side in Side if replay.stored and not replay.stored.played_on_from else ():
                if (figure := review.accuracy(side)) is not None:
                    await accuracies.keep(tx, replay.id, number, side, figure)
        return review


async def have_reviewed(app: App, actor: Actor, replay: Replay, number: int) -> None:
    """For a front end that shows no progress."""

    async def ignore(_done: int) -> None:
        pass

    if not await open_kept(app, actor, replay, number):
        await make(app, actor, replay, number, ignore)


def _review(replay: Replay, number: int, turns: list[dict[str, Any]]) -> Review:
    by_turn = {turn: TurnReview(**reviewed) for turn, reviewed in enumerate(turns, 1)}
    return Review(replay.game(number), replay.winner(number), by_turn)


async def judge_attempt(
    app: App, actor: Actor, position: Position, steps: Sequence[Direction]
) -> TurnReview:
    """The engine's opinion of one whole turn, with no later turns to learn from."""
    job = {"job": "attempt", "position": position.encode(), "turn": format_path(steps)}
    return TurnReview(**(await app.engines.ask(actor.user_id, job, background=True))["verdict"])
