"""The best turn, and the idea behind it."""

from enum import StrEnum
from typing import Any

from engine import facts
from engine.player import Analysis, Engine
from engine.study import Prospect
from rules import Position, format_path


class Idea(StrEnum):
    """What there is to say besides a `Threat`."""

    WIN = "win"
    LOST = "lost"
    DEFEND = "defend"
    NO_WAY_BACK = "no-way-back"
    ESTIMATE = "estimate"


def hint(engine: Engine, position: Position, ms: float) -> dict[str, Any]:
    """The `turn`, the `rows` that it gains, and the `idea` with the `numbers` that go with it."""
    analysis = engine.analyse(position, ms)
    idea, *numbers = _idea(position, analysis)
    rows = facts.rows_gained(position, analysis.turn)
    return {"turn": format_path(analysis.turn), "rows": rows, "idea": idea, "numbers": numbers}


def _idea(position: Position, analysis: Analysis) -> tuple[str, *tuple[int, ...]]:
    if win_in := Prospect(analysis.win_chance, analysis.turns).win_in:
        threat = facts.threat(position, analysis.turn) if win_in <= 2 else None
        return (threat,) if threat else (Idea.WIN, win_in)
    if analysis.winner:
        return (Idea.LOST,)
    losing, turns = facts.losing_turns(position) or (0, 0)
    if 2 * losing >= turns > 0:
        return Idea.DEFEND, losing, turns
    bounces = len(analysis.turn) > 1
    if bounces and facts.longest_way(position.play(analysis.turn)) <= 1:
        return (Idea.NO_WAY_BACK,)
    return (Idea.ESTIMATE,)
