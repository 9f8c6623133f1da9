import pytest

from tests.support.club import FIRST_SCORES, buttons, legal, text

pytestmark = pytest.mark.usefixtures("valid_requests")


async def test_a_best_of_three_is_rated_once(club):
    first = await club.start(series="best-of-3")
    await club.play(first, FIRST_SCORES)
    assert "wins game 1" in text(first)
    assert first.attachments
    second = club.public()[-1]
    assert "Game 2 · 🔵 **1–0** 🟠" in text(second)
    assert f"🟠 {club.bob.mention} to move" in text(second)

    await club.restart()
    await club.play(second, "4 4 4 4", club.bob, club.ann)
    await club.slash(club.bob, "move", path="35")
    assert "wins game 2" in text(second)
    assert club.sql("SELECT * FROM standings") == []

    third = club.public()[-1]
    await club.play(third, FIRST_SCORES)
    assert "**2–1**" in text(third)
    assert "(+79)" in text(third)
    assert "Rematch" in buttons(third)
    assert club.sql("SELECT count(*) FROM results") == [(2,)]


async def test_kept_lines_block_the_next_game(club):
    await club.play(await club.start(series="best-of-3-keep-lines"), FIRST_SCORES)
    assert legal(club.public()[-1]) == "1234567"


@pytest.mark.parametrize("how", ["resigned", "ran out of time"])
async def test_leaving_one_game_gives_up_the_series(club, how):
    await club.play(await club.start(series="best-of-3"), FIRST_SCORES)
    board = club.public()[-1]
    await (club.slash(club.bob, "resign") if how == "resigned" else club.env.advance_time(301))
    assert f"{club.bob.mention} {how}" in text(board)
    assert "(+79)" in text(board)
