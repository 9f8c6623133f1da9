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
from rules.turning_point import FIGHTING_CHANCE, Swing, slide, turning_point
from storage import accuracies, replays

# A turn that gives up less than this, and allows nothing, is about as good as the best.
_TRIFLE = 0.02


class TurnReview(NamedTuple):
    """The engine's opinion of one turn, as its worker gives it.

    Older reviews have no `turning_point` and what follows it. Those from schema 4 have no reasons
    at all, and so no `reply`.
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
    turning_point: bool | None = None
    fact: str | None = None
    numbers: Sequence[int] = ()
    after_best: str = ""
    after_reply: str = ""

    @property
    def is_about_as_good(self) -> bool:
        """As `best`. The turning point of a game that was given up early may be."""
        changes_result = self.chance_before > self.win_chance == 0 or self.label
        return self.chance_before - self.win_chance < _TRIFLE and not changes_result


@dataclass(frozen=True)
class Review:
    """`turns` is by turn number, from 1. The first `given` are held against neither player."""

    game: Game
    winner: Side | None
    turns: dict[int, TurnReview]
    given: int = 0

    def side(self, turn: int) -> Side:
        return self.game.turns[turn - 1].side

    @property
    def marks(self) -> dict[int, str]:
        return {turn: reviewed.label for turn, reviewed in self._played.items() if reviewed.label}

    @cached_property
    def chances(self) -> list[float]:
        """The first side's, at the kick-off and after each turn."""
        movers = [(1, self.turns[1].chance_before)]
        movers += [(turn, reviewed.win_chance) for turn, reviewed in self.turns.items()]
        return [chance if self.side(turn) is Side.FIRST else 1 - chance for turn, chance in movers]

    @property
    def is_outdated(self) -> bool:
        return self.turns[1].turning_point is None

    @property
    def has_reasons(self) -> bool:
        return self.turns[1].reply is not None

    @cached_property
    def turning_point(self) -> int | None:
        if self.is_outdated:
            found = turning_point(self._swings[self.given :], self.winner)
            return found and self.given + found
        return next((turn for turn, each in self._played.items() if each.turning_point), None)

    @property
    def slide(self) -> tuple[int, int] | None:
        """The first and last of the turns over which the game slipped away, if it went slowly."""
        turning, given = self.turning_point, self.given
        found = slide(self._swings[given:], turning - given) if turning else None
        return found and (given + found[0], given + found[1])

    @property
    def chance_given_up(self) -> float | None:
        """The loser's last chance, if they resigned or ran out of time with the game still open."""
        last = self._swings[-1].leaves(self.winner.opponent) if self.winner else 0
        return last if last >= FIGHTING_CHANCE else None

    @property
    def stops(self) -> list[int]:
        """The turns that the viewer leads through."""
        return sorted({*self.marks, *filter(None, [self.turning_point])})

    def costliest_mistake(self, side: Side) -> int | None:
        own = (turn for turn in self.marks if self.side(turn) is side)
        return max(own, key=lambda turn: self._swings[turn - 1].cost, default=None)

    def accuracy(self, side: Side) -> int | None:
        own = (reviewed for turn, reviewed in self._played.items() if self.side(turn) is side)
        return accuracy((reviewed.chance_before, reviewed.win_chance) for reviewed in own)

    @property
    def _played(self) -> dict[int, TurnReview]:
        return {turn: reviewed for turn, reviewed in self.turns.items() if turn > self.given}

    @cached_property
    def _swings(self) -> list[Swing]:
        swings = []
        for turn, each in zip(self.game.turns, self.turns.values(), strict=True):
            differs = not each.best.startswith(format_path(turn.steps))
            swings.append(
                Swing(turn.side, each.chance_before, each.win_chance, each.label, differs)
            )
        return swings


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
        job = {
            "job": "review",
            "position": game.start.encode(),
            "steps": format_path(game.steps),
            "winner": replay.winner(number) or "",
            "given": replay.given_turns,
        }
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
    return Review(replay.game(number), replay.winner(number), by_turn, replay.given_turns)


async def judge_attempt(
    app: App, actor: Actor, position: Position, steps: Sequence[Direction]
) -> TurnReview:
    """The engine's opinion of one whole turn, with no later turns to learn from."""
    job = {"job": "attempt", "position": position.encode(), "turn": format_path(steps)}
    return TurnReview(**(await app.engines.ask(actor.user_id, job, background=True))["verdict"])
