"""`/play level:auto`, against the real worker process."""

import pytest

from storage import auto_levels
from storage.auto_levels import AutoLevel
from tests.support import simulated
from tests.support.club import buttons, private_text, text

pytestmark = pytest.mark.usefixtures("valid_requests")

TEN_TURNS = "2 0 6 6 6 4 4 2 2 2"


@pytest.fixture
def engine_workers(compiled_engine):
    return 1


def arrange(club, board, moves):
    """Put steps into the board's match, since the computer's own cannot be foreseen."""
    match_id = buttons(board)["Resign"]["custom_id"].partition(":")[2]
    club.sql("UPDATE matches SET moves = ? WHERE id = ?", moves.replace(" ", ""), match_id)


async def finish(club, board, *, won, earlier_games=""):
    """Ann is Blue. She scores, or puts the ball into her own goal."""
    arrange(club, board, earlier_games + ("0 0 0 0" if won else "4 4 4 4"))
    box = await club.press(club.ann, board, "Type a path")
    await club.ann.submit_modal(box, {"path": "ne nw" if won else "se sw"})


async def auto(club, **options):
    return (await club.slash(club.ann, "play", level="auto", **options)).response


async def progress(club):
    return await auto_levels.get(club.env.bot.app.db, club.ann.id)


async def test_it_follows_results_through_a_restart_and_shows_them(club):
    board = await auto(club)
    assert "Computer (level 1.0)" in text(board)
    await club.press(club.ann, board, "⬆️")
    assert f"{club.ann.mention} to move" in text(board)
    await finish(club, board, won=True)
    assert "📈 Auto level: 1.0 → **1.8**" in text(board)
    assert "next: Casual at 2.0" in text(board)

    await club.restart()
    second = await auto(club)
    assert "Computer (level 1.8)" in text(second)
    await finish(club, second, won=False)
    assert "📉 Auto level: 1.8 → **1.0**" in text(second)
    history = text((await club.slash(club.ann, "history")).response)
    assert "Lost · Computer (level 1.8) · auto level" in history
    stats = text((await club.slash(club.ann, "stats")).response)
    assert "Auto level: **1.0**" in stats
    assert "1 win, 1 loss · best win: level 1.0" in stats
    assert "Best level beaten" not in stats
    assert "Record:" not in stats
    assert (await club.press(club.ann, second, "Replay")).response.attachments


async def test_a_rematch_is_at_the_new_level_even_the_lowest(club):
    await finish(club, await auto(club), won=False)
    board = await auto(club)
    await finish(club, board, won=False)
    rematch = (await club.press(club.ann, board, "Rematch")).response
    assert "🔵 Computer (level 0.0)" in text(rematch)
    assert len(club.moves()) == 1


async def test_matches_side_by_side_do_not_add_up(club):
    for board in [await auto(club) for _ in range(3)]:
        await finish(club, board, won=True)
    assert await progress(club) == AutoLevel(18, 3, 0, 10)


async def test_a_series_moves_it_once(club):
    board = await auto(club, series="best-of-3")
    arrange(club, board, "0 0 0 0 17/4 4 4 4 35/")
    await club.slash(club.ann, "board")
    assert await progress(club) is None
    board = club.public()[-1]
    await finish(club, board, won=True, earlier_games="0 0 0 0 17/4 4 4 4 35/")
    assert await progress(club) == AutoLevel(18, 1, 0, 10)


async def test_giving_up_counts_only_after_ten_turns(club):
    for moves, ending in (("", "void"), ("2 0", "too early"), (TEN_TURNS, "1.0 → **0.2**")):
        assert await progress(club) is None
        board = await auto(club)
        arrange(club, board, moves)
        await club.slash(club.ann, "resign")
        assert ending in text(board)


async def test_buttons_lead_to_it_and_it_begins_at_the_best_level_beaten(club):
    with simulated.group_dm(club.ann):
        board = (await club.slash(club.ann, "play", level="3")).response
        await finish(club, board, won=True)
        assert await progress(club) is None
        assert "(level 3.0)" in text((await club.press(club.ann, board, "Auto level")).response)
        page = (await club.slash(club.bob, "help")).response
        assert "(level 1.0)" in text((await club.from_hub(club.bob, page, "Auto level")).response)


async def test_forget_me_erases_it(club):
    await finish(club, await auto(club), won=True)
    running = await auto(club)
    arrange(club, running, TEN_TURNS)
    await club.press(club.ann, (await club.slash(club.ann, "forget-me")).response, "Forget me")
    assert "A former player resigned" in text(running)
    assert club.sql("SELECT * FROM auto_levels") == []
    assert "(level 1.0)" in text(await auto(club))


@pytest.mark.parametrize("engine_workers", [0])
async def test_it_says_so_if_the_computer_is_off(club):
    assert "switched off" in private_text(await club.slash(club.ann, "play", level="auto"))


async def test_resigning_says_whether_it_will_count(club):
    board = await auto(club)
    arrange(club, board, "0 0")
    question = (await club.press(club.ann, board, "Resign")).response
    assert "auto level stay as they are" in text(question)
    arrange(club, board, TEN_TURNS)
    await club.press(club.ann, question, "Resign")
    assert "counts as a loss" in text(question)
    await club.press(club.ann, question, "Resign")
    assert (await progress(club)).losses == 1


async def test_a_button_that_is_pressed_twice_starts_one_match(club):
    board = (await club.slash(club.ann, "play", level="1")).response
    await finish(club, board, won=True)
    await club.press(club.ann, board, "Auto level")
    assert "already playing" in private_text(await club.press(club.ann, board, "Auto level"))
    assert club.sql("SELECT count(*) FROM matches WHERE status = 'playing'") == [(1,)]
