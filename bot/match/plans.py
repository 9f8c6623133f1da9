"""Plans: a person's private line of trial steps from a match's position.

A plan is not stored. It travels in its own buttons, and never changes the match.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core import limits, people
from bot.core.app import Actor, App
from bot.core.refusal import Refusal, outdated
from bot.match import access, play, turns
from bot.match.turns import Played, Result, Unfinished
from rules import Direction, Game, IllegalStep, Side, Turn, format_path
from rules.tactics import Path
from storage.boards import Board
from storage.stored_match import StoredMatch
from storage.users import Confirm


class PlanKey(NamedTuple):
    """A plan as its buttons hold it: the match's notation then, by length and fingerprint."""

    match_id: int
    length: int
    fingerprint: int
    steps: Path


@dataclass(frozen=True)
class Plan:
    """At the match's current position. `side` is the planner's, or None for an onlooker."""

    stored: StoredMatch
    board: Board
    side: Side | None
    text_only: bool
    steps: Path = ()
    # The match has moved on since the plan was last shown.
    moved: bool = False

    @property
    def key(self) -> PlanKey:
        notation = self.stored.match.notation
        return PlanKey(self.stored.id, len(notation), play.fingerprint(notation), self.steps)

    @property
    def game(self) -> Game:
        """The real game with the trial steps played."""
        return self.stored.match.game.play(self.steps)

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The trial steps as turns. The first may finish a real turn that is under way."""
        return Game(self.stored.match.game.position).play(self.steps).turns


class CannotSubmit(Refusal):
    """The reason is shown on the plan, which has moved to the match's current position."""

    def __init__(self, plan: Plan, reason: Refusal) -> None:
        super().__init__(reason.text, **reason.values)
        self.plan = plan


async def begin(app: App, actor: Actor, match_id: int) -> Plan:
    stored = await access.find_here(app, actor, match_id)
    if not stored.playing:
        raise Refusal("This match is over.")
    app.note_activity(match_id, actor)
    text_only = (await people.preferences(app, actor)).text_board
    return Plan(stored, access.board_for(stored, actor), access.side_for(stored, actor), text_only)


async def carry_on(app: App, actor: Actor, unfinished: Unfinished) -> Plan:
    """A plan that begins with a path that stopped on a bounce."""
    notation = unfinished.stored.match.notation
    key = PlanKey(unfinished.stored.id, len(notation), play.fingerprint(notation), unfinished.path)
    return await resume(app, actor, key)


async def resume(app: App, actor: Actor, key: PlanKey) -> Plan:
    """The plan at the current position. The rest of its line stays if play has followed it."""
    return _moved_to(await begin(app, actor, key.match_id), key)


def _moved_to(plan: Plan, key: PlanKey) -> Plan:
    notation = plan.stored.match.notation
    played = notation[key.length :]
    same_start = play.fingerprint(notation[: key.length]) == key.fingerprint
    followed = same_start and format_path(key.steps).startswith(played)
    steps = key.steps[len(played) :] if followed else ()
    try:
        plan.stored.match.game.play(steps)
    except IllegalStep:
        raise outdated() from None
    return replace(plan, steps=steps, moved=bool(played) or not same_start)


async def extend(app: App, actor: Actor, key: PlanKey, steps: Sequence[Direction]) -> Plan:
    """The steps are left out if the ball is no longer where they were chosen."""
    plan = await resume(app, actor, key)
    if plan.moved and not plan.steps:
        return plan
    if len(plan.steps) + len(steps) > limits.PLAN_STEPS:
        raise Refusal(
            "A plan holds {limit} steps. Undo some, or reset it.", limit=limits.PLAN_STEPS
        )
    plan.game.play_turn(steps)
    return replace(plan, steps=(*plan.steps, *steps))


async def undo(app: App, actor: Actor, key: PlanKey) -> Plan:
    plan = await resume(app, actor, key)
    return replace(plan, steps=plan.steps[:-1])


async def submit(app: App, actor: Actor, key: PlanKey) -> tuple[Result, Plan | None]:
    """Send the plan's first whole turn. Also gives what is left of the plan once it is played."""
    plan = await resume(app, actor, key)
    side = access.side_of(plan.stored, actor)
    if plan.moved:
        raise CannotSubmit(
            plan,
            Refusal("The match has moved on, so nothing was played. Here is the new position."),
        )
    if side is not plan.stored.match.to_move:
        raise CannotSubmit(plan, Refusal("It is not your turn, so nothing was played."))
    if not plan.turns or not plan.turns[0].complete:
        raise CannotSubmit(plan, Refusal("Plan a whole turn first: step on until it ends."))
    seen, turn = key.fingerprint, plan.turns[0].steps
    result = await turns.move_from(app, actor, key.match_id, seen, turn, Confirm.LOSING)
    if not (isinstance(result, Played) and result.stored.playing):
        return result, None
    rest = _moved_to(replace(plan, stored=result.stored), key)
    return result, replace(rest, moved=False) if rest.steps else None
