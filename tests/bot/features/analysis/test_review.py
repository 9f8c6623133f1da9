import json
import re
from itertools import pairwise

import pytest

from bot.chat.ids import pack_steps
from bot.features.analysis.reviews import Review, TurnReview
from rules import Direction, Game, Side
from tests.support.club import buttons, options, picture, private_text, text
from tests.support.exploring import type_path
from tests.support.real_games import COMEBACK, QUIET_LOSS

pytestmark = pytest.mark.usefixtures("valid_requests")


@pytest.fixture
def engine_workers(compiled_engine):
    return 1


async def test_a_review_shows_progress_chart_and_turning_point_and_is_kept(club):
    board = await club.start()
    await club.play(board, "0 0 0 0 2")
    await club.slash(club.ann, "resign")
    before = len(club.env.http_requests)
    review = (await club.press(club.bob, board, "Review")).response
    first_answer = next(each for each in club.env.http_requests[before:] if each.json)
    assert "Reviewing: 0 of 5 turns" in str(first_answer.json)
    assert review.ephemeral
    # Bob has won, so the picture and Try again are for his own mistake.
    assert f"**Costliest mistake: turn 4**, by 🟠 {club.bob.mention}" in text(review)
    assert buttons(review)["Try again"]["custom_id"].endswith(":4")
    assert f"{club.ann.mention}: 1 blunder (turn 5)" in text(review)
    assert f"**Turning point: turn 5**, by 🔵 {club.ann.mention}" in text(review)
    assert "Missed a goal." in text(review)
    assert "a proven win →" in text(review)
    assert (await picture(review, "chances.png")).size == (800, 420)
    comparison = await picture(review, "comparison.png")
    assert comparison.width > comparison.height

    await club.restart()
    before = len(club.env.http_requests)
    again = (await club.slash(club.bob, "review")).response
    assert len(club.env.http_requests) == before + 1
    assert text(again) == text(review)
    losers = (await club.slash(club.ann, "review")).response
    assert "Costliest" not in text(losers)
    viewer = (await club.press(club.ann, losers, "Go through the mistakes")).response
    assert "Turn 5 of 5" in text(viewer)


async def test_a_slow_loss_is_explained_and_can_be_tried_again(club):
    await club.slash(club.ann, "play", level="4")
    club.sql("UPDATE matches SET moves = ?", QUIET_LOSS.replace(" ", "").removesuffix("05235"))
    await club.slash(club.ann, "resign")
    review = (await club.slash(club.ann, "review")).response
    assert "slipped away over turns 21 to 23, from about 45% to about 3%" in text(review)
    assert "Turning point: turn 23" in text(review)
    assert "The best reply gains 2 rows." in text(review)
    viewer = (await club.press(club.ann, review, "Go through the mistakes")).response
    assert all(int(turn) % 2 for turn in options(viewer))

    # As the last release kept it: no turning point of its own, and here no label either.
    ((kept,),) = club.sql("SELECT verdicts FROM reviews")
    old = [dict(list(each.items())[:10], label=None, reply="") for each in json.loads(kept)]
    club.sql("UPDATE reviews SET verdicts = ?", json.dumps(old))
    review = (await club.slash(club.ann, "review", match="1")).response
    assert "Turning point: turn 23" in text(review)
    assert "accuracy" in text(review)
    assert {"Review more deeply", "Turn by turn"} <= buttons(review).keys()
    await club.press(club.ann, review, "Try again")
    assert "Turn 23: find a better one" in text(review)


async def test_a_game_that_was_given_up_early_blames_no_turn(club):
    board = await club.start()
    await club.play(board, "0 1")
    await club.slash(club.ann, "resign")
    review = (await club.slash(club.ann, "review")).response
    assert f"No turn lost this game. When it stopped, 🔵 {club.ann.mention} still" in text(review)
    assert "About as good:" in text(review)
    assert "Better" not in text(review)
    assert "Try again" in buttons(review)


async def test_the_menu_of_a_long_game_has_both_sides_turns(club):
    viewer = (await club.slash(club.ann, "import", text=QUIET_LOSS)).response
    assert {label[0] for label in options(viewer).values()} == {"🔵", "🟠"}


async def test_the_viewer_jumps_from_mistake_to_mistake(club):
    viewer = (await club.slash(club.ann, "import", text="0 0 0 0 2")).response
    assert "Next mistake" not in buttons(viewer)
    await club.press(club.ann, viewer, "Review")
    ((verdicts,),) = club.sql("SELECT verdicts FROM reviews")
    marked = [turn for turn, each in enumerate(json.loads(verdicts), 1) if each["label"]]
    assert len(marked) >= 2
    await club.press(club.ann, viewer, "⏮️")
    for turn in marked:
        await club.press(club.ann, viewer, "Next mistake")
        assert f"Turn {turn} of 5" in text(viewer)
        assert "Better:" in text(viewer)
        assert viewer.attachments[0].filename == "comparison.png"
    assert buttons(viewer)["Next mistake"]["disabled"]
    await club.press(club.ann, viewer, "Previous mistake")
    assert f"Turn {marked[-2]} of 5" in text(viewer)


async def review_of(club, moves, user=None, channel=None):
    user = user or club.ann
    viewer = (await club.slash(user, "import", channel, text=moves)).response
    return (await club.press(user, viewer, "Review")).response


async def test_a_running_match_cannot_be_reviewed_even_by_importing_it(club):
    await club.play(await club.start(), "2 0 6 0 2 2 4 4")
    assert "still being played" in private_text(await club.slash(club.ann, "review", match="1"))
    mirrored, earlier = "6 0 2 0 6 6 4 4", "2 0 6 0 2 2"
    for moves in ("2 0 6 0 2 2 4 4 4", mirrored, earlier):
        for user in (club.ann, club.cat):
            assert "still playing" in text(await review_of(club, moves, user))
    assert "accuracy" in text(await review_of(club, "2 0 6 0 0 0"))


async def test_nor_can_its_first_turns(club):
    await club.play(await club.start(), "2 0")
    assert "still playing" in text(await review_of(club, "2 0 6"))
    assert "accuracy" in text(await review_of(club, "2 1 6"))


async def test_nor_can_a_copy_of_it_that_was_played_and_given_up(club):
    await club.play(await club.start(), "2 0 6 0 2 2")
    dan = club.join("dan")
    copy = await club.start(club.cat, dan)
    await club.play(copy, "2 0 6 0 2 2", club.cat, dan)
    await club.slash(dan, "resign")
    assert "still playing" in private_text(await club.press(club.cat, copy, "Review"))


async def test_nor_can_someone_in_another_server_review_it(club):
    moves = " ".join(COMEBACK.split()[:12])
    await club.play(await club.start(), moves)
    guild = club.env.create_guild("elsewhere")
    stranger = guild.add_member(club.env.create_user("stranger"))
    review = await review_of(club, moves, stranger, guild.create_text_channel("general"))
    assert "still playing" in text(review)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("0 5 21 4 727 5 200 5 21 63 07 5 2017", "It lets the opponent score."),
        ("0 7 1 6 1 75 33 0013 5 63 070 24 70", "sets up a goal which cannot be stopped."),
        ("3 5 3 5 31 76 47 5 0 223 30601 74 5050 35 5030221 0666533 3", "nothing but a trap"),
        ("3 6 3 05 23 6 6 0302 41 63 0361616 6 1", "a way back open, 4 rows long."),
    ],
)
async def test_the_coach_gives_the_reason_and_draws_the_reply(club, moves, reason):
    review = await review_of(club, moves)
    assert reason in text(review)
    assert "The opponent's best reply:" in text(review)
    assert "The dots are the opponent's best reply." in text(review)
    assert "estimate" not in text(review)
    if "score" not in reason:
        await club.press(club.ann, review, "Show how")
        await step_to_the_end(club, review)
        assert reason in text(review)


async def step_to_the_end(club, board):
    """Each press draws one more turn of a forced win. Gives the id of the last button."""
    for _ in range(10):
        (label,) = [each for each in buttons(board) if each.startswith("What happens next")]
        ended = re.search(r"For example:\n.*\((goal|own goal|trapped)\)", text(board))
        assert bool(ended) == bool(buttons(board)[label].get("disabled"))
        if ended:
            break
        await club.press(club.ann, board, label)
    assert ended
    return buttons(board)["◀️"]["custom_id"]


async def test_a_missed_win_and_a_losing_try_are_played_out_a_turn_at_a_time(club):
    review = await review_of(club, "0 7 1 6 1 75 33 0013 5 63 1")
    board = (await club.press(club.ann, review, "Explore")).response
    assert "After turn 10 of 11" in text(board)
    await club.press(club.ann, review, "Show how")
    assert "What happens next (1/3)" in buttons(review)
    *start, rest, drawn = (await step_to_the_end(club, review)).split(":")
    assert "That wins by force." in text(review)
    for forged in (pack_steps([]), pack_steps([Direction(4)]), rest[:-1]):
        answer = await club.forge(club.ann, review, ":".join([*start, forged, drawn]))
        assert "out of date" in private_text(answer)

    await club.press(club.ann, review, "Back")
    await club.press(club.ann, review, "Previous mistake")
    board = (await club.press(club.ann, review, "Explore")).response
    assert "After turn 9 of 11" in text(board)
    await club.press(club.ann, review, "Try again")
    await club.press(club.ann, review, "Show me")
    assert "after this turn, a proven loss after the one in the game" in text(review)
    await club.press(club.ann, review, "Try again")
    await type_path(club, club.ann, review, "541")
    await step_to_the_end(club, review)
    assert "Not quite.** That loses by force." in text(review)


async def test_the_turning_point_comes_after_a_comeback_and_the_viewer_leads_to_it(club):
    review = await review_of(club, COMEBACK)
    assert "Turning point: turn 45" in text(review)
    assert "my estimate." in text(review)
    viewer = (await club.press(club.ann, review, "Go through the mistakes")).response
    while not buttons(viewer)["Next mistake"]["disabled"] and "Turning" not in text(viewer):
        await club.press(club.ann, viewer, "Next mistake")
    assert "Turn 45 of" in text(viewer)
    assert "Turning point" in text(viewer)


def with_chances(*chances, winner=Side.SECOND):
    """A review of a game that Blue lost, from Blue's chances after each turn."""
    game = Game.from_notation(" ".join(COMEBACK.split()[: len(chances)]))
    turns = {}
    for turn, pair in enumerate(pairwise([0.5, *chances]), 1):
        before, after = pair if turn % 2 else (1 - pair[0], 1 - pair[1])
        label = "blunder" if before - after >= 0.3 else None
        turns[turn] = TurnReview(before, after, "4", label, None, None)
    return Review(game, winner, turns)


def test_a_blunder_that_was_made_good_is_no_turning_point():
    review = with_chances(0.1, 0.45, 0.33, 0.33, 0.25, 0.25)
    assert review.turning_point == 3
    assert 3 not in review.marks
    assert review.stops == [1, 2, 3]
    assert with_chances(0.1, 0.18, 0.1, 0.1).turning_point == 1
    assert with_chances(0.42, 0.44, winner=None).turning_point is None
    for given_up in ((0.1, 0.9), (0.42, 0.44)):
        assert with_chances(*given_up).turning_point == 1
        assert with_chances(*given_up).chance_given_up == pytest.approx(given_up[-1])


def test_a_slide_runs_from_even_terms_to_next_to_no_chance():
    assert with_chances(0.5, 0.5, 0.4, 0.4, 0.2, 0.2, 0.04, 0.04, 0).slide == (3, 7)
    assert with_chances(0.5, 0.5, 0.4, 0.4, 0.05, 0.05, 0).slide is None
    assert with_chances(0.45, 0.45, 0.35, 0.35).slide is None


async def test_accuracy_shows_in_the_review_and_its_trend_in_stats_until_forgotten(club):
    figures = []
    for moves in ("0 0 0 0 2", "0 1 2"):
        board = await club.start()
        await club.play(board, moves)
        await club.slash(club.ann, "resign")
        review = text((await club.press(club.bob, board, "Review")).response)
        figures.append(int(re.search(r"🔵.*accuracy \*\*(\d+)%", review)[1]))
    assert figures[0] < figures[1]
    await club.restart()
    stats = text((await club.slash(club.ann, "stats")).response)
    assert f"📈 +{figures[1] - figures[0]}\n-# {figures[0]} → {figures[1]}" in stats
    question = (await club.slash(club.ann, "forget-me")).response
    await club.press(club.ann, question, next(iter(buttons(question))))
    assert club.sql("SELECT DISTINCT user_id FROM accuracies") == [(club.bob.id,)]


async def test_on_the_text_board_the_paths_are_in_words(club):
    await club.slash(club.ann, "import", text="0")
    club.sql("UPDATE users SET text_board = 1")
    review = await review_of(club, "0 5 21 4 727 5 200 5 21 63 07 5 2017")
    assert "The opponent's best reply: right, up, up-" in text(review)
    assert "comparison.png" not in [each.filename for each in review.attachments]


async def test_review_alone_means_whatever_came_last(club):
    await club.win()
    await club.env.advance_time(5)
    await club.slash(club.ann, "import", text="0 2")
    assert "Imported" in private_text(await club.slash(club.ann, "review"))
    await club.env.advance_time(5)
    await club.win()
    assert "#2" in private_text(await club.slash(club.ann, "review"))


async def test_a_turn_that_loses_at_once_says_so(club):
    viewer = (await club.slash(club.ann, "import", text="0 1 1 1 1")).response
    review = (await club.press(club.ann, viewer, "Review")).response
    assert "That loses at once." in text(review)
