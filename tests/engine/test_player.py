import io
import json
import random
import subprocess
import sys
from itertools import islice

import pytest

from engine import LEVELS, Engine, player, search
from engine.board import board_of
from engine.protocol import serve
from engine.search import PROVEN
from engine.tree import Tree
from engine.worker import answer
from rules import Effect, Game, Pitch, Position, Side, parse_path
from rules.tactics import Prover

# Levels 1 to 4 stop at a number of positions long before this, so their turns repeat.
PATIENT = 60_000


def opponent_can_score(engine, position):
    return (
        not position.outcome
        and engine.analyse(position, nodes=0).turns == 1
        and (engine.analyse(position, nodes=0).winner is position.to_move)
    )


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_goal_and_shuns_a_loss_that_one_step_avoids(engine, positions, level):
    def loses(after, side):
        return (
            after.outcome.winner is not side if after.outcome else opponent_can_score(engine, after)
        )

    for position in positions[::4]:
        side = position.to_move
        game = Game(position).play_turn(engine.choose(position, level, ms=0 if level == 5 else 5))
        assert not game.mid_turn
        ends = (after.outcome for _, after in islice(position.turns(), 100))
        if any(outcome and outcome.winner is side for outcome in ends):
            assert game.outcome.winner is side
        quiet = [s for s in position.legal_steps if position.effect(s) is Effect.ENDS_TURN]
        if any(not loses(position.step(step), side) for step in quiet):
            assert not loses(game.position, side)


def test_a_turn_that_the_clock_cuts_short_is_whole_and_not_an_outright_loss(positions):
    tree = Tree(1 << 16)
    for position in positions[::4]:
        tree.use(position.pitch)
        tree.clear()
        game = Game(position).play_turn(tree.best_turn(board_of(position), deadline=0))
        assert not game.mid_turn
        if any(position.effect(step) is Effect.ENDS_TURN for step in position.legal_steps):
            safe = tree.best_short_turn(board_of(position), 1, least=-PROVEN)
            assert not (safe and game.outcome and game.outcome.winner is not position.to_move)


def test_a_goal_is_found_among_thousands_of_turns(engine):
    rng, crowded = random.Random(1), 0
    while crowded < 3:
        position = Position.kick_off()
        prover = Prover(position.pitch)
        while not position.outcome and not prover.scoring_turn(position):
            position = position.step(rng.choice(position.legal_steps))
        if not position.outcome and len(list(islice(prover.turns(position), 3000))) == 3000:
            crowded += 1
            assert (
                position.play(engine.choose(position, 1, ms=0)).outcome.winner is position.to_move
            )


def test_a_proven_win_is_real(engine):
    rng, proofs = random.Random(2), 0
    while proofs < 15:
        position = Position.kick_off(Pitch(6, 6))
        while not position.outcome:
            analysis = engine.analyse(position, nodes=300)
            if analysis.winner is position.to_move and analysis.turns in (2, 3):
                assert Prover(position.pitch).winning_turn(position, 2)
                proofs += 1
            position = position.step(rng.choice(position.legal_steps))


@pytest.mark.parametrize("pitch", [Pitch(), Pitch(10, 14), Pitch(8, 10, 4, False)], ids=str)
def test_a_high_level_beats_a_low_one(pitch):
    engine, wins = Engine(seed=1), 0
    for side in [*Side] * 5:
        position = Position.kick_off(pitch)
        while not position.outcome:
            level = 4 if position.to_move is side else 1
            position = position.play(engine.choose(position, level, PATIENT))
        wins += position.outcome.winner is side
    assert wins >= 9


@pytest.mark.parametrize("level", LEVELS)
def test_openings_vary(engine, level):
    assert len({engine.choose(Position.kick_off(), level, ms=5) for _ in range(30)}) > 1


def test_nothing_is_compiled_or_loaded_after_start_up():
    script = """
from engine import LEVELS, Engine, board, search
from rules import Pitch, Position

def loaded():
    functions = [*vars(board).values(), *vars(search).values()]
    return sum(len(getattr(each, "signatures", ())) for each in functions)

engine = Engine(seed=1)
before = loaded()
for level in LEVELS:
    for position in map(Position.kick_off, [Pitch(), Pitch(10, 14, 4, False)]):
        while not position.outcome:
            position = position.play(engine.choose(position, level, 1))
assert loaded() == before > 0
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_go_protocol_answers_each_line_with_one_turn():
    out = io.StringIO()
    serve(Pitch(), 5, ["go 5 -\n", "\n", "go 0 0000\r\n"], out)
    opening, goal = out.getvalue().splitlines()
    assert len(parse_path(opening)) == 1
    assert Game.from_notation(f"0000{goal}").outcome.winner is Side.FIRST


@pytest.mark.parametrize(
    ("line", "cause"),
    [("go", "expected"), ("go -5 0", "expected"), ("go 5 04", "drawn"), ("go 5 000000", "over")],
)
def test_the_go_protocol_names_what_is_wrong(line, cause):
    with pytest.raises(ValueError, match=cause):
        serve(Pitch(), 5, [line], io.StringIO())


@pytest.mark.parametrize(
    "request_",
    [
        [],
        {"job": "dance"},
        {"job": "review"},
        {"job": "turn", "position": "x", "level": 1, "ms": 1},
    ],
)
def test_the_worker_answers_a_bad_request_with_an_error(engine, request_):
    assert set(answer(engine, json.dumps(request_))) == {"error"}


def test_pruning_keeps_all_that_lies_behind_a_board_and_nothing_else():
    def behind(tree, board):
        """Every node's own fields and notes, in an order that does not depend on its place."""
        queue = [search.grow(tree.state, tree.nodes, tree.geometry, board, 0)]
        numbers, found = {queue[0]: 0}, []
        for node in map(tree.nodes.__getitem__, queue):
            for child in node["child"].tolist():
                if child > 0 and child not in numbers:
                    numbers[child] = len(queue)
                    queue.append(child)
            children = [numbers.get(child, child) if child else 0 for child in node["child"]]
            found.append((node["key"], node["value"].tolist(), node["visits"].tolist(), children))
        return found

    tree, position = Tree(1 << 16), Position.kick_off()
    tree.use(position.pitch)
    tree.grow(board_of(position), 8000)
    board = board_of(position.play(tree.best_turn(board_of(position), deadline=1e99)))
    size, before = tree.size, behind(tree, board)
    tree.prune(board)
    assert behind(tree, board) == before
    assert 2500 < len(before) == tree.size - 1 < size - 1


def test_quick_searches_keep_to_a_part_of_the_tree_and_a_long_one_does_not(monkeypatch):
    monkeypatch.setattr(player, "_QUICK_NODES", 3000)
    engine, position, sizes = Engine(seed=1), Position.kick_off(), []
    while not position.outcome:
        position = position.play(engine.choose(position, 5, 1200))
        sizes.append(engine._tree.size)
    assert 3000 <= max(sizes) < 3500
    engine.analyse(Position.kick_off(), ms=PATIENT, nodes=5000)
    assert engine._tree.size > 5000


def test_a_turn_that_a_review_barred_is_not_lost_for_the_next_search(engine):
    position = Position.kick_off()
    player.analyse_other_turns(engine, position, [after for _, after in position.turns()], 10)
    assert engine.analyse(position, ms=PATIENT, nodes=10).winner is None
