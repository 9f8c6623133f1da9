"""Judges each turn of a game by the winning chance that it gave up.

A game is reviewed from its last turn back to its first. Each turn hands what it learned to the one
before, so every position has one value, and the chart and the labels cannot disagree.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from engine.player import Engine
from rules import Direction, Game, Position, Side, format_path, parse_path

# Searches are bounded by nodes, not time, so that a game gets the same review on any machine.
NODES = 5000
_SECOND_LOOK = 3 * NODES

# Winning chance given up.
MISTAKE, BLUNDER = 0.15, 0.30
# Under this chance the game was as good as lost, and no turn is blamed.
HOPELESS = 0.20


class Prospect(NamedTuple):
    """One side's winning chance. If proven, it is 0 or 1 and the game ends within `turns`."""

    chance: float
    turns: int | None = None

    @property
    def opposite(self) -> "Prospect":
        return Prospect(round(1 - self.chance, 3), self.turns)

    @property
    def won(self) -> bool:
        return self.turns is not None and self.chance == 1


@dataclass(frozen=True)
class Verdict:
    """Chances are the mover's. Exactly 0 or 1 is proven; anything between is an estimate.

    A win "in n" is over by the winner's nth turn. In 1 and in 2 are exact; a longer one may have a
    shorter way.
    """

    chance_before: float
    win_chance: float
    best: str
    label: str | None
    had_win_in: int | None
    allowed_win_in: int | None


def review(engine: Engine, game: Game) -> list[Verdict]:
    """A verdict for each turn, in order."""
    positions = [game.start]
    for turn in game.turns[:-1]:
        positions.append(positions[-1].play(turn.steps))
    verdicts, later = [], None
    for position, turn in reversed(list(zip(positions, game.turns, strict=False))):
        verdict, later = judge_turn(engine, position, turn.steps, later)
        verdicts.append(verdict)
    return verdicts[::-1]


def judge_turn(
    engine: Engine, position: Position, steps: Sequence[Direction], later: Prospect | None = None
) -> tuple[Verdict, Prospect]:
    """The verdict and the mover's prospect. `later` is that prospect from the following turn."""
    played = Game(position).play_turn(steps)
    if later is None:
        after = _prospect(engine, played.position, position.to_move, NODES)
    else:
        after = later.opposite
    best, before = _search(engine, position, NODES)
    blameless = played.mid_turn or position.play(best) == played.position
    if not blameless and _label(before, after):
        best, before = _second_look(engine, position, best, before, after)
        blameless = position.play(best) == played.position
    if after.won and not before.won and not played.mid_turn:
        best, before = tuple(steps), _a_turn_earlier(after)
    lost = after.opposite
    verdict = Verdict(
        chance_before=before.chance,
        win_chance=after.chance,
        best=format_path(best),
        label=None if blameless else _label(before, after),
        had_win_in=_win_in(before),
        allowed_win_in=None if played.outcome or played.mid_turn else _win_in(lost),
    )
    return verdict, before


def review_job(engine: Engine, request: dict[str, Any]) -> dict[str, Any]:
    """The worker's job: one turn. The answer's `later` goes with the request for the one before."""
    match request:
        case {"position": str(position), "turn": str(turn), "later": None}:
            later = None
        case {
            "position": str(position),
            "turn": str(turn),
            "later": [float(chance), int() | None as turns],
        }:
            later = Prospect(chance, turns)
        case _:
            raise ValueError("a review needs a 'position', a 'turn' and the 'later' answer or null")
    verdict, prospect = judge_turn(engine, Position.decode(position), parse_path(turn), later)
    return {"verdict": asdict(verdict), "later": prospect}


def _label(before: Prospect, after: Prospect) -> str | None:
    if before.chance < HOPELESS or after.won:
        return None
    given_up = round(before.chance - after.chance, 3)
    if given_up >= BLUNDER:
        return "blunder"
    return "mistake" if given_up >= MISTAKE or _win_in(before) in (1, 2) else None


def _second_look(
    engine: Engine,
    position: Position,
    best: tuple[Direction, ...],
    before: Prospect,
    after: Prospect,
) -> tuple[tuple[Direction, ...], Prospect]:
    """Before blaming a turn, check that the better one does not fail just beyond the search."""
    if before.won:
        return best, before
    reached = _prospect(engine, position.play(best), position.to_move, _SECOND_LOOK)
    if not _label(_a_turn_earlier(reached), after):
        other, deeper = _search(engine, position, _SECOND_LOOK)
        if deeper.turns is not None:
            return other, deeper
        if other != best:
            best = other
            reached = _prospect(engine, position.play(best), position.to_move, _SECOND_LOOK)
    if reached.won:
        return best, _a_turn_earlier(reached)
    # Two failed turns prove nothing about the others, so this stays an estimate.
    return best, Prospect(min(before.chance, max(reached.chance, after.chance, 0.001)))


def _search(
    engine: Engine, position: Position, nodes: int
) -> tuple[tuple[Direction, ...], Prospect]:
    analysis = engine.analyse(position, nodes=nodes)
    return analysis.turn, Prospect(round(analysis.win_chance, 3), analysis.turns)


def _prospect(engine: Engine, position: Position, side: Side, nodes: int) -> Prospect:
    if position.outcome:
        return Prospect(float(position.outcome.winner is side), 0)
    _, prospect = _search(engine, position, nodes)
    return prospect if position.to_move is side else prospect.opposite


def _a_turn_earlier(prospect: Prospect) -> Prospect:
    return prospect if prospect.turns is None else Prospect(prospect.chance, prospect.turns + 1)


def _win_in(prospect: Prospect) -> int | None:
    """In the mover's own turns. A trap that shuts on the opponent's turn counts as the next."""
    return prospect.turns // 2 + 1 if prospect.won and prospect.turns else None
