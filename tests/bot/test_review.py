import json

import pytest

from tests.support.club import buttons, picture, private_text, text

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
    assert "Reviewing: 0 of 5 turns" in str(club.env.http_requests[before].json)
    assert review.ephemeral
    assert f"**Turning point: turn 5**, by 🔵 {club.ann.mention}" in text(review)
    assert "Missed a goal." in text(review)
    assert "a proven win →" in text(review)
    assert (await picture(review, "chances.png")).size == (800, 420)
    comparison = await picture(review, "comparison.png")
    assert comparison.width > comparison.height

    await club.restart()
    before = len(club.env.http_requests)
    again = (await club.slash(club.ann, "review")).response
    assert len(club.env.http_requests) == before + 1
    assert text(again) == text(review)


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


async def test_a_running_match_cannot_be_reviewed_even_by_importing_it(club):
    await club.play(await club.start(), "2 0 6 0 2 2 5")
    assert "still being played" in private_text(await club.slash(club.ann, "review", match="1"))
    for moves in ("2 0 6 0 2 2 0", "6 0 2 0 6 6 0"):
        viewer = (await club.slash(club.ann, "import", text=moves)).response
        assert "still playing" in private_text(await club.press(club.ann, viewer, "Review"))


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
