"""A verdict on each turn of a game: what it gave up, and the facts that say why."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from engine import facts
from engine.facts import Fact, Threat
from engine.player import Engine
from engine.study import NODES, TRIFLE, Option, Prospect, Study, Worth
from rules import Game, Position, Side, format_path, parse_path
from rules.notation import read_steps
from rules.tactics import Path, Prover

# A longer win takes too long to find again, and to follow.
_MOST_PLAYED_OUT = 4


@dataclass(frozen=True)
class Verdict:
    """Chances are the mover's. Exactly 0 or 1 is proven; anything between is an estimate.

    A win "in n" is over by the winner's nth turn. In 1 and in 2 are exact; a longer one may have a
    shorter way.

    Only a labelled turn and the turning point have the rest, and their `best` is a short turn if
    one is about as good. `missed` is how it would have won. `reply` is the opponent's best:
    `allowed` is how that wins, and `way_back` the rows that it gains. `fact` is another reason,
    and `numbers` go with it. `after_best` and `after_reply` play out a win in 2 to 5.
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
    turning_point: bool = False
    fact: Fact | None = None
    numbers: tuple[int, ...] = ()
    after_best: str = ""
    after_reply: str = ""


def review(engine: Engine, game: Game, winner: Side | None = None) -> list[Verdict]:
    """A verdict for each turn, in order. `winner` is for a game that did not end on the pitch."""
    study = Study(game, game.outcome.winner if game.outcome else winner)
    while study.advance(engine):
        pass
    return verdicts(engine, study)


def verdicts(engine: Engine, study: Study) -> list[Verdict]:
    worths = study.worths()
    found = [_verdict(study, number, worth) for number, worth in enumerate(worths)]
    for number in study.explained():
        better = study.shown.get(number, study.options[number])
        verdict = _with_better(engine, study.positions[number], found[number], better)
        verdict = _with_reply(engine, study, number, verdict, worths[number].reply)
        found[number] = _with_contrast(study, number, verdict)
    if (turning := study.turning_point()) is not None:
        found[turning] = replace(found[turning], turning_point=True)
    return found


def review_job(engine: Engine, request: dict[str, Any]) -> dict[str, Any]:
    """The worker's job: one look at a game. The answer's `study` goes with the next request.

    The last answer has the `verdicts` instead. The request may name the `winner`, and how many
    turns were `given`.
    """
    match request:
        case {"position": str(start), "steps": str(steps), "study": None | [_, _, _, _] as kept}:
            game = Game(Position.decode(start)).play(read_steps(steps))
        case _:
            raise ValueError("a review needs a 'position', the 'steps' and the 'study' or null")
    winner = Side(request["winner"]) if request.get("winner") else None
    study = Study(game, winner, request.get("given", 0))
    if kept:
        options, shown, study.spent, study.sought_proof = kept
        study.options = [_unpacked(*option) for option in options]
        study.shown = {number: _unpacked(*option) for number, option in shown}
    if not study.advance(engine):
        return {"verdicts": [asdict(verdict) for verdict in verdicts(engine, study)]}
    options = [_packed(option) for option in study.options]
    shown = [(number, _packed(option)) for number, option in study.shown.items()]
    return {"study": [options, shown, study.spent, study.sought_proof], "done": study.settled_turns}


def attempt_job(engine: Engine, request: dict[str, Any]) -> dict[str, Any]:
    """The worker's job: the verdict on one turn that was never played on from, and the reply."""
    match request:
        case {"position": str(start), "turn": str(turn)}:
            study = Study(Game(Position.decode(start)).play_turn(parse_path(turn)))
        case _:
            raise ValueError("an attempt needs a 'position' and a 'turn'")
    study.look_deeply_at_the_end(engine)
    (worth,) = study.worths()
    verdict = _with_reply(engine, study, 0, _verdict(study, 0, worth), worth.reply)
    return {"verdict": asdict(verdict)}


def _packed(option: Option) -> tuple[str, Prospect, bool]:
    return format_path(option.turn), option.prospect, option.deep


def _unpacked(turn: str, prospect: list[Any], deep: bool) -> Option:
    return Option(read_steps(turn), Prospect(*prospect), deep)


def _passed(study: Study, number: int) -> bool:
    return study.positions[number + 1].to_move is not study.positions[number].to_move


def _verdict(study: Study, number: int, worth: Worth) -> Verdict:
    chances = worth.before.chance, worth.after.chance
    allowed = worth.after.opposite.win_in if _passed(study, number) else None
    return Verdict(*chances, format_path(worth.best), worth.label, worth.before.win_in, allowed)


def _with_better(engine: Engine, position: Position, verdict: Verdict, better: Option) -> Verdict:
    verdict = replace(verdict, best=format_path(better.turn))
    if not verdict.had_win_in or verdict.win_chance == 1:
        return verdict
    had = max(verdict.had_win_in, better.prospect.win_in or 0)
    return replace(
        verdict,
        had_win_in=had,
        missed=facts.threat(position, better.turn) if had <= 2 else None,
        after_best=_played_out(engine, position.play(better.turn), had - 1),
    )


def _with_reply(
    engine: Engine, study: Study, number: int, verdict: Verdict, reply: Path
) -> Verdict:
    if not _passed(study, number):
        return verdict
    reached, allowed = study.positions[number + 1], verdict.allowed_win_in or 0
    if allowed == 1:  # The goal in the game may have gone a longer way.
        reply = Prover(reached.pitch).scoring_turn(reached)
    return replace(
        verdict,
        reply=format_path(reply),
        allowed=facts.threat(reached, reply) if allowed in (1, 2) else None,
        after_reply=_played_out(engine, reached.play(reply), allowed - 1),
    )


def _with_contrast(study: Study, number: int, verdict: Verdict) -> Verdict:
    """A short forced win is reason enough, and a turn that cost next to nothing needs none."""
    is_plain = verdict.missed or verdict.allowed or not verdict.reply
    if is_plain or verdict.chance_before - verdict.win_chance < TRIFLE:
        return verdict
    position, played = study.positions[number], study.game.turns[number].steps
    paths = played, parse_path(verdict.reply), parse_path(verdict.best)
    if rows := facts.way_back(position, *paths):
        return replace(verdict, way_back=rows)
    if found := facts.contrast(position, *paths):
        return replace(verdict, fact=found[0], numbers=found[1:])
    return verdict


def _played_out(engine: Engine, position: Position, turns: int) -> str:
    """One way in which the side to move loses, against so many more of the winner's turns.

    It has no steps unless the rules core sees it end so.
    """
    loser, steps = position.to_move, ""
    for _ in range(2 * turns if turns <= _MOST_PLAYED_OUT else 0):
        if position.outcome:
            break
        turn = engine.analyse(position, nodes=NODES).turn
        position, steps = position.play(turn), steps + format_path(turn)
    return steps if position.outcome and position.outcome.winner is not loser else ""
