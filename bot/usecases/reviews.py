"""The engine's review of a finished game: made once, a turn at a time, and kept."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.usecases import fair_play
from bot.usecases.app import Actor, App, Lock
from bot.usecases.replays import Replay
from rules import Direction, Game, Position, Side, format_path
from storage import replays

# With no mistake to blame, a smaller loss of winning chance is not worth showing.
_LEAST_TURNING_POINT = 0.05


class TurnReview(NamedTuple):
    """The engine's opinion of one turn, as its worker gives it."""

    chance_before: float
    win_chance: float
    best: str
    label: str | None
    had_win_in: int | None
    allowed_win_in: int | None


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

    @property
    def chances(self) -> list[float]:
        """The first side's, at the kick-off and after each turn."""
        movers = [(1, self.turns[1].chance_before)]
        movers += [(turn, reviewed.win_chance) for turn, reviewed in self.turns.items()]
        return [chance if self.side(turn) is Side.FIRST else 1 - chance for turn, chance in movers]

    @property
    def turning_point(self) -> int | None:
        """The loser's last blunder, or else their costliest turn."""
        costs = {
            turn: reviewed.chance_before - reviewed.win_chance
            for turn, reviewed in self.turns.items()
            if self.side(turn) is not self.winner
            and reviewed.best != format_path(self.game.turns[turn - 1].steps)
            and self.game.turns[turn - 1].complete
        }
        if blunders := [turn for turn in costs if self.turns[turn].label == "blunder"]:
            return blunders[-1]
        marks = self.marks
        notable = [turn for turn in costs if turn in marks or costs[turn] >= _LEAST_TURNING_POINT]
        return max(notable, key=lambda turn: (turn in marks, costs[turn]), default=None)


async def kept(app: App, replay: Replay, number: int) -> Review | None:
    found = await replays.get_review(app.db, *replay.key, number)
    return _review(replay, number, found) if found else None


async def open_kept(app: App, actor: Actor, replay: Replay, number: int) -> Review | None:
    """The review if it is kept. None means that the actor may have it made."""
    review = await kept(app, replay, number)
    if not review:
        app.engines.require()
    if not review and not replay.stored:
        await fair_play.require_not_running(app, actor, replay.game(number))
    app.allowance.spend(actor.user_id, actor.now)
    return review


async def make(
    app: App, actor: Actor, replay: Replay, number: int, report: Callable[[int], Awaitable[None]]
) -> Review:
    """`report` hears how many turns are done. Each is its own job, so live games slip between."""
    async with app.lock(Lock.REVIEW, *replay.key, number):
        if review := await kept(app, replay, number):
            return review
        game = replay.game(number)
        position, jobs = game.start, []
        for turn in game.turns:
            played = format_path(turn.steps)
            jobs.append({"job": "review", "position": position.encode(), "turn": played})
            position = position.play(turn.steps)
        turns: list[dict[str, Any]] = []
        later = None
        for job in reversed(jobs):
            answer = await app.engines.ask(actor.user_id, {**job, "later": later}, background=True)
            turns.insert(0, answer["verdict"])
            later = answer["later"]
            await report(len(turns))
        await replays.keep_review(app.db, *replay.key, number, turns)
        return _review(replay, number, turns)


def _review(replay: Replay, number: int, turns: list[dict[str, Any]]) -> Review:
    by_turn = {turn: TurnReview(**reviewed) for turn, reviewed in enumerate(turns, 1)}
    return Review(replay.game(number), replay.winner(number), by_turn)


async def judge_attempt(
    app: App, actor: Actor, position: Position, steps: Sequence[Direction]
) -> TurnReview:
    """The engine's opinion of one whole turn, with no later turns to learn from."""
    job = {"job": "review", "position": position.encode(), "turn": format_path(steps)}
    answer = await app.engines.ask(actor.user_id, {**job, "later": None}, background=True)
    return TurnReview(**answer["verdict"])
