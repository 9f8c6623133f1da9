"""Plays games, and keeps at most one puzzle of each kind from each."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice, zip_longest

from engine import Engine
from engine.puzzles.appraisal import EASY_STEPS, Appraisal, appraise, appraise_easy
from rules import Direction, Game, Position, format_path
from rules.puzzle import SOLVER, Kind, Puzzle
from rules.tactics import Prover

__all__ = ["arrange", "mine", "mine_easy"]

_LEVELS, _EASY_LEVELS = (2, 3, 3, 4), (1, 1, 2)
# Levels below 5 stop at a number of nodes, long before this, so a seed repeats its games.
_PATIENT_MS = 60_000
_SCOUT_NODES = 400
_SLIPS = 0.5
# With more lines than this, a phone's picture is hard to follow.
_LINES, _EASY_LINES = range(16, 111), range(6, 31)
_LEAST_CHANCE_AFTER_DEFENCE = 0.15
_SCARCEST_FIRST = (Kind.WIN_IN_3, Kind.DEFEND, Kind.WIN_IN_2, Kind.SCORE)


def mine(seed: int, counts: Mapping[Kind, int], known: Iterable[Puzzle] = ()) -> Iterator[Puzzle]:
    """That many new puzzles of each kind, not yet numbered."""
    chance, engine = random.Random(seed), Engine(seed)
    seen = {_shape(puzzle.game().position) for puzzle in known}
    kinds: Counter[Kind] = Counter()
    while wanted := [kind for kind in _SCARCEST_FIRST if kinds[kind] < counts[kind]]:
        for puzzle in _puzzles(engine, _self_play(engine, chance, _LEVELS, _LINES), wanted):
            if (shape := _shape(puzzle.game().position)) not in seen:
                seen.add(shape)
                kinds[puzzle.kind] += 1
                yield puzzle


def mine_easy(seed: int, count: int, known: Iterable[Puzzle] = ()) -> Iterator[Puzzle]:
    """That many new easy ones, as many of each length: nearly all that turn up are the shortest."""
    chance, engine = random.Random(seed), Engine(seed)
    seen = {_shape(puzzle.game().position) for puzzle in known}
    wanted = Counter(islice(cycle(EASY_STEPS), count))
    while wanted.total():
        for game in _self_play(engine, chance, _EASY_LEVELS, _EASY_LINES):
            if not wanted[len(Prover(game.pitch).scoring_turn(game.position))]:
                continue
            upright = _facing_up(game)
            found, shape = appraise_easy(upright.position), _shape(upright.position)
            if found and shape not in seen:
                seen.add(shape)
                wanted[len(found.line[0])] -= 1
                yield _unnumbered(Kind.SCORE, upright, found)
                break


def arrange(puzzles: Sequence[Puzzle], first_id: int, seed: int) -> list[Puzzle]:
    """Number the puzzles so that each run of seven climbs from easy to hard."""
    chance = random.Random(seed)
    ranked = sorted(puzzles, key=lambda puzzle: puzzle.rating)
    bands = [ranked[len(ranked) * day // 7 : len(ranked) * (day + 1) // 7] for day in range(7)]
    weeks = zip_longest(*(chance.sample(band, len(band)) for band in bands))
    ordered = [puzzle for week in weeks for puzzle in week if puzzle]
    return [replace(puzzle, id=number) for number, puzzle in enumerate(ordered, first_id)]


def _self_play(
    engine: Engine, chance: random.Random, levels: Sequence[int], readable: range
) -> list[Game]:
    """The game before each of its turns, while it is small enough to read."""
    game, level, history = Game.new(), chance.choice(levels), []
    while not game.outcome and (lines := len(game.steps)) < readable.stop:
        if lines in readable:
            history.append(game)
            if chance.random() < _SLIPS:
                history.append(_after_a_slip(game, chance))
        game = game.play_turn(engine.choose(game.position, level, _PATIENT_MS))
    return [each for each in history if not each.outcome and len(each.steps) in readable]


def _after_a_slip(game: Game, chance: random.Random) -> Game:
    """The engine seldom leaves a goal open, so some positions follow a random turn instead."""
    side = game.position.to_move
    while game.position.to_move is side and not game.outcome:
        game = game.play([chance.choice(game.position.legal_steps)])
    return game


def _puzzles(engine: Engine, history: list[Game], wanted: list[Kind]) -> Iterator[Puzzle]:
    candidates = [(_promise(engine, game.position), game) for game in history]
    for kind in wanted:
        for game in (_facing_up(game) for promise, game in candidates if promise is kind):
            if found := appraise(game.position, kind):
                yield _unnumbered(kind, game, found)
                break


def _unnumbered(kind: Kind, game: Game, found: Appraisal) -> Puzzle:
    solution = "".join(map(format_path, found.line))
    return Puzzle(0, kind, found.rating, game.start.to_move, format_path(game.steps), solution)


def _promise(engine: Engine, position: Position) -> Kind | None:
    """The kind that is worth an exact search here. The engine only points; it proves nothing."""
    analysis = engine.analyse(position, nodes=_SCOUT_NODES)
    if analysis.winner is position.to_move:
        return {1: Kind.SCORE, 3: Kind.WIN_IN_2, 5: Kind.WIN_IN_3}.get(analysis.turns or 0)
    if analysis.win_chance < _LEAST_CHANCE_AFTER_DEFENCE:
        return None
    passed = replace(position, to_move=position.to_move.opponent)
    return Kind.DEFEND if Prover(position.pitch).scoring_turn(passed) else None


def _facing_up(game: Game) -> Game:
    if game.position.to_move is SOLVER:
        return game
    start = Position.kick_off(game.pitch, game.start.to_move.opponent)
    return Game(start).play(Direction((step + 4) % 8) for step in game.steps)


def _shape(position: Position) -> tuple[object, ...]:
    """Equal for mirror images. Puzzles all face up, so a turned board needs nothing more."""

    def drawn(origin: int, sign: int) -> tuple[object, ...]:
        lines = (sorted((origin + sign * x, y) for x, y in line) for line in position.lines)
        return origin + sign * position.ball.x, position.ball.y, *sorted(map(tuple, lines))

    return min(drawn(0, 1), drawn(position.pitch.width, -1))
