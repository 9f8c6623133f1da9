"""A verdict on each turn of a game: what it gave up, and the facts that say why."""

from dataclasses import asdict, dataclass
from typing import Any

from engine import facts
from engine.facts import Threat
from engine.player import Engine
from engine.study import Option, Prospect, Study, Worth
from rules import Game, Position, format_path, parse_path
from rules.tactics import Path


@dataclass(frozen=True)
class Verdict:
    """Chances are the mover's. Exactly 0 or 1 is proven; anything between is an estimate.

    A win "in n" is over by the winner's nth turn. In 1 and in 2 are exact; a longer one may have a
    shorter way.

    Only a labelled turn has the rest. `missed` is how the best turn would have won. `reply` is the
    opponent's turn that punishes it, where a proof or a fact shows that: `allowed` is how that
    wins, and `way_back` the rows that it gains.
    """

    chance_before: float
    win_chance: float
    best: str
    label: str | None
    had_win_in: int | None
    allowed_win_in: int | None
    missed: Threat | None = None
    allowed: Threat | None = None
    way_back: int | None = None
    reply: str = ""


def review(engine: Engine, game: Game) -> list[Verdict]:
    """A verdict for each turn, in order."""
    study = Study(game, [])
    while study.advance(engine):
        pass
    return verdicts(study)


def verdicts(study: Study) -> list[Verdict]:
    return [_verdict(study, number, worth) for number, worth in enumerate(study.worths())]


def review_job(engine: Engine, request: dict[str, Any]) -> dict[str, Any]:
    """The worker's job: one look at a game. The answer's `study` goes with the next request.

    The last answer has the `verdicts` instead.
    """
    match request:
        case {"position": str(start), "steps": str(steps), "study": None}:
            options, spent = [], 0
        case {"position": str(start), "steps": str(steps), "study": [list(kept), int(spent)]}:
            options = [Option(_path(turn), Prospect(*worth), deep) for turn, worth, deep in kept]
        case _:
            raise ValueError("a review needs a 'position', the 'steps' and the 'study' or null")
    study = Study(Game(Position.decode(start)).play(_path(steps)), options, spent)
    if not study.advance(engine):
        return {"verdicts": [asdict(verdict) for verdict in verdicts(study)]}
    packed = [(format_path(turn), worth, deep) for turn, worth, deep in study.options]
    return {"study": [packed, study.spent], "done": study.settled_turns}


def attempt_job(engine: Engine, request: dict[str, Any]) -> dict[str, Any]:
    """The worker's job: the verdict on one turn that was never played on from."""
    match request:
        case {"position": str(start), "turn": str(turn)}:
            study = Study(Game(Position.decode(start)).play_turn(parse_path(turn)), [])
        case _:
            raise ValueError("an attempt needs a 'position' and a 'turn'")
    study.look_deeply_at_the_end(engine)
    return {"verdict": asdict(verdicts(study)[0])}


def _path(digits: str) -> Path:
    return parse_path(digits) if digits else ()


def _verdict(study: Study, number: int, worth: Worth) -> Verdict:
    position, reached = study.positions[number : number + 2]
    passed = reached.to_move is not position.to_move
    had, allowed = worth.before.win_in, worth.after.opposite.win_in if passed else None
    why: dict[str, Any] = {}
    if worth.label and had in (1, 2):
        why["missed"] = facts.threat(position, worth.best)
    if worth.label and passed:
        if allowed in (1, 2):
            why["allowed"] = facts.threat(reached, worth.reply)
        elif not why.get("missed"):
            played = study.game.turns[number].steps
            why["way_back"] = facts.way_back(position, played, worth.reply, worth.best)
        if allowed or why.get("way_back"):
            why["reply"] = format_path(worth.reply)
    chances = worth.before.chance, worth.after.chance
    return Verdict(*chances, format_path(worth.best), worth.label, had, allowed, **why)
