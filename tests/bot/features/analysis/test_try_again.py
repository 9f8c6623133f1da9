"""Try again at a review's mistakes, and Play on from there, with the real worker process."""

import json

import pytest

from bot.chat.ids import pack_steps
from bot.features.analysis.reviews import TurnReview
from bot.features.analysis.try_again import Grade, weigh
from rules import Game, Match, Pitch, Series, parse_path
from rules.records import read_records, write_match
from tests.support import simulated
from tests.support.club import ARROWS, buttons, options, private_text, text

pytestmark = pytest.mark.usefixtures("valid_requests")

# Orange's turn 4 allows a goal, and Blue's turn 5 misses it.
MISSED_GOAL = "0 0 0 0 2"


@pytest.fixture
def engine_workers(compiled_engine):
    return 1


async def reviewed(club, record=MISSED_GOAL):
    """Import and review a game. Gives its viewer."""
    viewer = (await club.slash(club.ann, "import", text=record)).response
    await club.press(club.ann, viewer, "Review")
    return viewer


async def try_again(club, viewer, turn):
    await club.pick(club.ann, viewer, str(turn))
    await club.press(club.ann, viewer, "Try again")
    return viewer


async def type_path(club, board, path):
    box = await club.press(club.ann, board, "Type a path")
    return await club.ann.submit_modal(box, {"path": path})


def verdicts(club):
    ((kept,),) = club.sql("SELECT verdicts FROM reviews")
    return dict(enumerate(json.loads(kept), 1))


async def test_a_missed_goal_is_found_on_the_pad_after_misses(club):
    match = await club.start()
    await club.play(match, MISSED_GOAL)
    await club.slash(club.ann, "resign")
    board = (await club.press(club.ann, match, "Review")).response
    await club.press(club.ann, board, "Try again")
    assert board.ephemeral
    assert "Turn 5: find a better one" in text(board)
    assert "Better" not in text(board)
    for arrow, why in (("➡️", "what happened in the game"), ("↙️", "There is a proven win here")):
        await club.press(club.ann, board, arrow)
        assert "Not quite." in text(board)
        assert why in text(board)
        await club.press(club.ann, board, "Try again")

    await club.press(club.ann, board, "↗️")
    await club.restart()
    await club.press(club.ann, board, "↩️")
    await club.pick(club.ann, board, "7")
    await club.press(club.ann, board, "↗️")
    assert "Well found!** Goal!" in text(board)
    assert "Play on" not in buttons(board)
    await club.press(club.ann, board, "Back")
    assert "Turn 5 of 5" in text(board)


async def test_several_turns_pass_and_a_losing_one_is_explained(club):
    board = await try_again(club, await reviewed(club), 4)
    assert "You are 🟠" in text(board)
    said = {}
    for path in options(board):
        await club.pick(club.ann, board, path)
        said[path] = text(board)
        await club.press(club.ann, board, "Try again")
    assert "own choice" in said[verdicts(club)[4]["best"]]
    assert any("Well found!** That is about as good" in each for each in said.values())
    assert "Not quite.** That lets the opponent win at once." in said["1"]
    assert "The opponent's best reply: " in said["1"]


@pytest.mark.parametrize(
    ("before", "fresh_before", "after", "verdict"),
    [
        (0.6, 0.6, 0.55, Grade.AS_GOOD),
        (0.6, 0.4, 0.4, Grade.WORSE),
        (1, 0.9, 0.99, Grade.WIN_UNPROVEN),
        (0.9, 1, 0.99, Grade.WIN_UNPROVEN),
        (1, 1, 1, Grade.WINS),
        (0.05, 0.05, 0, Grade.LOSES),
    ],
)
def test_a_turn_is_weighed_against_the_reviews_best(before, fresh_before, after, verdict):
    blank = TurnReview._make([None] * len(TurnReview._fields))
    opinion = blank._replace(chance_before=fresh_before, win_chance=after)
    assert weigh(blank._replace(chance_before=before), opinion) is verdict


async def test_playing_on_from_the_answer_is_a_real_match_that_counts_for_no_level(club):
    board = await try_again(club, await reviewed(club), 4)
    await club.press(club.ann, board, "Show me")
    given = "000" + verdicts(club)[4]["best"]
    assert f"Better: {ARROWS[int(given[-1])]}" in text(board)
    match = (await club.press(club.ann, board, "Play on")).response
    assert not match.ephemeral
    assert f"🟠 {club.ann.mention} to move" in text(match)
    assert len(Game.from_notation(start := club.moves()).turns) == 5
    assert start.startswith(given)
    assert buttons(match)["↩️"]["disabled"]
    undo = buttons(match)["↩️"]["custom_id"]
    assert "no step" in private_text(await club.forge(club.ann, match, undo))
    assert "already playing that" in private_text(await club.press(club.ann, board, "Play on"))

    await club.restart()
    quiet = next(path for path, label in options(match).items() if "again" not in label)
    await club.pick(club.ann, match, quiet)
    assert len(club.moves()) > len(start + quiet)
    await club.slash(club.ann, "resign")
    assert "Auto level" not in text(match)
    assert club.sql("SELECT * FROM auto_levels") == []
    assert "played on from a position" in text((await club.slash(club.ann, "history")).response)
    again = (await club.press(club.ann, match, "Rematch")).response
    assert f"🟠 {club.ann.mention} to move" in text(again)
    assert club.sql("SELECT given_steps FROM matches") == [(len(given),)] * 2


async def test_undo_stops_at_the_start_and_a_win_beats_no_level(club):
    board = await try_again(club, await reviewed(club), 5)
    match = (await club.press(club.ann, board, "Play on")).response
    await club.press(club.ann, match, "↘️")
    await club.press(club.ann, match, "↩️")
    assert club.moves() == "0000"
    assert buttons(match)["↩️"]["disabled"]
    await club.slash(club.ann, "move", path="17")
    assert f"{club.ann.mention} wins" in text(match)
    assert "level beaten" not in text((await club.slash(club.ann, "stats")).response)
    assert club.sql("SELECT * FROM auto_levels") == []


async def test_the_computer_is_as_strong_as_it_was_in_the_match(club):
    await club.slash(club.ann, "play", level="3")
    club.sql("UPDATE matches SET moves = '000022'")
    await club.slash(club.ann, "resign")
    board = (await club.slash(club.ann, "review")).response
    await club.press(club.ann, board, "Try again")
    assert "(level 3.0)" in text((await club.press(club.ann, board, "Play on")).response)


async def test_a_later_game_with_kept_lines_on_the_text_board_in_a_group_dm(club):
    pitch, kept = Pitch(6, 8, 4, False), Series.BEST_OF_3_KEEP_LINES
    series = Match.from_notation("00000/44422", pitch, kept).resign(Game.new().position.to_move)
    with simulated.group_dm(club.ann):
        panel = (await club.slash(club.ann, "preferences")).response
        await club.forge(club.ann, panel, "prefer:text_board:1")
        board = (await club.slash(club.ann, "import", text=write_match(series), game=2)).response
        await club.press(club.ann, board, "Review")
        turn = max(turn for turn, each in verdicts(club).items() if each["label"])
        await try_again(club, board, turn)
        assert not board.attachments
        assert "with Blue first: 0 0 0 0 0" in text(board)
        await club.press(club.ann, board, "Play on")
        await club.restart()
        await club.slash(club.ann, "resign")
        files = (await club.slash(club.ann, "replay", match="1")).response.attachments
    (record,) = read_records(await next(f for f in files if f.filename.endswith(".txt")).read())
    assert record.game == series.game.after_turn(turn - 1)
    assert record.game.start.lines


async def test_nothing_is_judged_shown_or_played_on_along_a_running_match(club):
    opening = "2 2 0 6 6 0 0"
    finished = await club.start()
    await club.play(finished, f"{opening} 0 2")
    await club.slash(club.ann, "resign")
    await club.press(club.ann, finished, "Review")
    board = (await club.slash(club.ann, "review")).response
    await club.press(club.ann, board, "Go through the mistakes")
    board = await try_again(club, simulated.messages(club.env, club.channel.id)[-1], 8)
    await club.play(await club.start(), opening)
    shown = text(board)
    for label in ("⬅️", "Show me", "Play on"):
        assert "Not quite" not in (said := private_text(await club.press(club.ann, board, label)))
        assert "match" in said
        assert text(board) == shown
    assert club.sql("SELECT count(*) FROM matches") == [(2,)]


async def test_bad_paths_and_forged_ids_change_nothing(club):
    board = await try_again(club, await reviewed(club), 5)
    shown, none = text(board), pack_steps(())
    for path, cause in (("4", "already drawn"), ("22", "already ended"), ("x", "not a direction")):
        assert cause in private_text(await type_path(club, board, path))
    forged = [
        "try:import:1:1:0",
        "try:import:1:1:99",
        "try:import:1:2:5",
        "try-answer:import:1:1:1",
    ]
    forged += [f"play-on:import:1:1:5:{pack_steps(parse_path(p))}" for p in ("1", "17", "22", "4")]
    forged += [f"try-go:import:1:1:5:{pack_steps(parse_path('2'))}:0"]
    for custom_id in forged:
        assert "out of date" in private_text(await club.forge(club.ann, board, custom_id))
    public = (await club.slash(club.bob, "leaderboard")).response
    for user, custom_id in (
        (club.bob, "try:import:1:1:5"),
        (club.ann, f"try-go:import:1:1:5:{none}:1"),
    ):
        assert "out of date" in private_text(await club.forge(user, public, custom_id))
    assert text(board) == shown
    assert club.sql("SELECT * FROM matches") == []


async def test_with_the_computer_off_only_its_own_choice_can_be_checked(club, monkeypatch):
    viewer = await reviewed(club)
    monkeypatch.setenv("ENGINE_WORKERS", "0")
    await club.restart()
    board = await try_again(club, viewer, 4)
    assert "Play on" not in buttons(board)
    assert "switched off" in private_text(await club.press(club.ann, board, "↗️"))
    await type_path(club, board, verdicts(club)[4]["best"])
    assert "Well found!" in text(board)
