"""Moving about in a game and its side lines.

Whole turns are stored. Where the person stands among them travels in the buttons, so a message
and the touch board can show the same lines at different places.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal, outdated
from rules import Direction, Game, IllegalStep, format_path
from rules.notation import read_steps
from rules.tactics import Path
from storage import explorations
from storage.explorations import Exploration, Line, Reviewable

OWN_LINE = 0


class Key(NamedTuple):
    """A place in an exploration: so many turns along a line, and the steps of a turn under way."""

    exploration_id: int
    line: int
    turn: int
    steps: Path = ()


@dataclass(frozen=True)
class Spot:
    """`made_room` says that the oldest side line has just gone, to keep to the limit."""

    exploration: Exploration
    key: Key
    made_room: bool = False

    @property
    def line(self) -> Line:
        return self.exploration.lines[self.key.line]

    @property
    def own_line(self) -> Line:
        return self.exploration.lines[OWN_LINE]

    @cached_property
    def game(self) -> Game:
        turns = read_steps("".join(self.line[: self.key.turn]))
        return Game(self.exploration.start).play(turns).play_turn(self.key.steps)

    @property
    def fork(self) -> int:
        """How many of the turns that lead here are the game's own."""
        pairs = zip(self.own_line, self.line[: self.key.turn], strict=False)
        return [*(own == tried for own, tried in pairs), False].index(False)

    def at(self, turn: int, line: int | None = None) -> Key:
        return Key(self.key.exploration_id, self.key.line if line is None else line, turn)


async def begin(
    app: App, actor: Actor, game: Game, turn: int, of: Reviewable | None = None
) -> Spot:
    """After that many of the game's turns. Side lines from an earlier visit are still there."""
    if turn > len(game.turns):
        raise outdated()
    app.allowance.spend(actor.user_id, actor.now)
    own = _whole_turns(game)
    new = Exploration(actor.user_id, game.start, {OWN_LINE: own}, of)
    async with app.db.transaction() as tx:
        found = await explorations.take_up(tx, new, actor.now, limits.EXPLORATIONS_KEPT)
    app.engines.wake()
    return Spot(found, Key(found.id, OWN_LINE, min(turn, len(own))))


async def find(app: App, actor: Actor, key: Key) -> Spot:
    exploration = await explorations.get(app.db, actor.user_id, key.exploration_id)
    if not exploration:
        raise Refusal("That board is no longer kept. Press **Explore** again.")
    if key.line not in exploration.lines:
        raise Refusal("That side line is no longer kept. Press **Explore** again.")
    spot = Spot(exploration, key)
    try:
        is_sound = 0 <= key.turn <= len(spot.line) and spot.game.mid_turn == bool(key.steps)
    except IllegalStep:
        is_sound = False
    if not is_sound or len(key.steps) > limits.PLAN_STEPS:
        raise outdated()
    app.engines.wake()
    return spot


async def play(app: App, actor: Actor, key: Key, steps: Sequence[Direction]) -> Spot:
    """Any number of steps, by either side. Raises `IllegalStep`."""
    async with app.lock("exploration", key.exploration_id):
        spot = await find(app, actor, key)
        game = spot.game.play(steps)
        under_way = game.turns[-1].steps if game.mid_turn else ()
        if len(under_way) > limits.PLAN_STEPS:
            raise Refusal("A turn here holds {limit} steps. Undo some.", limit=limits.PLAN_STEPS)
        turns, before = _whole_turns(game), spot.exploration
        lines = dict(before.lines)
        number = _add(lines, turns, key.line)
        if made_room := len(lines) > limits.SIDE_LINES + 1:
            del lines[min(lines.keys() - {OWN_LINE, key.line})]
        after = replace(before, lines=lines)
        if after != before:
            await explorations.save_lines(app.db, after)
    return Spot(after, Key(after.id, number, len(turns), under_way), made_room)


async def undo(app: App, actor: Actor, key: Key) -> Spot:
    """One step back. The turn that it belonged to stays in its line."""
    spot = await find(app, actor, key)
    if key.steps or not key.turn:
        return replace(spot, key=key._replace(steps=key.steps[:-1]))
    steps = spot.game.turns[-1].steps[:-1][: limits.PLAN_STEPS]
    return replace(spot, key=key._replace(turn=key.turn - 1, steps=steps))


def _whole_turns(game: Game) -> Line:
    return tuple(format_path(turn.steps) for turn in game.turns if turn.complete)


def _add(lines: dict[int, Line], turns: Line, current: int) -> int:
    """Gives the line that holds these turns. A line only ever grows, so old buttons stay true."""
    for number in (current, *lines):
        if lines[number][: len(turns)] == turns:
            return number
    grown = (n for n, line in lines.items() if n != OWN_LINE and turns[: len(line)] == line)
    number = next(grown, max(lines) + 1)
    lines[number] = turns
    return number
