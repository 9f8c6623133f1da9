import random

import pytest

from rules import Match, Outcome, Pace, Pitch, Position, Series, Side, Termination, parse_path


def play(match, moves):
    for turn in moves.split():
        match = match.play_turn(parse_path(turn))
    return match


def test_the_loser_kicks_off_the_next_game_and_two_wins_end_the_series():
    match = play(Match.new(series=Series.BEST_OF_3), "0 0 0 0 0 0")
    assert (match.outcome, match.to_move, match.game.position.lines) == (None, Side.SECOND, ())
    match = play(match, "4 4 4 4 4 4")
    assert [match.wins(side) for side in Side] == [1, 1]
    assert play(match, "0 0 0 0 17").outcome == Outcome(Side.FIRST, Termination.GOAL)


def test_kept_lines_stay_and_bounce():
    match = play(Match.new(series=Series.BEST_OF_3_KEEP_LINES), "0 0 0 0 0 0")
    assert len(match.game.start.lines) == 6
    assert play(match, "2 7").game.mid_turn


def test_a_blocked_centre_spot_wipes_the_pitch():
    blocked = Position.kick_off().play(parse_path("0 2 5 2 4 7 4 6 1 6 0 3"))
    assert blocked.outcome.termination is Termination.TRAPPED
    assert blocked.restart(Side.SECOND) == Position.kick_off(side=Side.SECOND)


def test_resigning_or_running_out_of_time_gives_up_the_series():
    match = play(Match.new(series=Series.BEST_OF_3), "0 0 0 0 0 0")
    assert match.resign(Side.FIRST).outcome == Outcome(Side.SECOND, Termination.RESIGNATION)
    assert match.time_out().outcome == Outcome(Side.FIRST, Termination.TIMEOUT)
    with pytest.raises(ValueError, match="over"):
        play(match.time_out(), "0")


def test_undo_stays_inside_the_turn():
    match = play(Match.new(), "2 0 5").undo_step()
    assert match.game.notation == "2 0"
    with pytest.raises(ValueError, match="unfinished"):
        match.undo_step()


def test_a_takeback_returns_to_before_the_askers_last_turn():
    match = play(Match.new(), "2 0 53 4")
    assert match.take_back(Side.FIRST).game.notation == "2 0"
    assert match.take_back(Side.SECOND).game.notation == "2 0 53"
    assert not play(Match.new(), "2").can_take_back(Side.SECOND)


@pytest.mark.parametrize("seed", range(30))
def test_notation_reads_back_at_every_step(seed):
    rng = random.Random(seed)
    match = Match.new(Pitch(6, 8), rng.choice(list(Series)))
    while not match.outcome:
        match = match.play_turn([rng.choice(match.game.position.legal_steps)])
        assert Match.from_notation(match.notation, match.pitch, match.series) == match
    assert match.wins(match.outcome.winner) == match.series.wins_needed


@pytest.mark.parametrize(("deadline", "resumed"), [(0, 1300), (1010, 1300), (1250, 1250)])
def test_an_outage_gives_a_late_turn_its_time_again(deadline, resumed):
    assert Pace.NORMAL.resumed(deadline, now=1000) == resumed
