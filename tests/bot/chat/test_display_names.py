"""Lists show names, since a reader's client may not know the member behind a mention."""

import re

import pytest

from bot.features.puzzles.puzzle_book import day_of, of_the_day
from tests.support import simulated
from tests.support.club import ARROWS, text


async def leaderboard(club):
    await club.win()
    return (await club.slash(club.cat, "leaderboard")).response


async def history(club):
    await club.win()
    return (await club.slash(club.bob, "history")).response


async def rivals(club):
    await club.win()
    return (await club.slash(club.bob, "stats")).response


async def sign_up(club):
    overview = (await club.slash(club.cat, "tournament", format="round-robin")).response
    for player in (club.ann, club.bob, club.boss):
        await club.press(player, overview, "Join")
    return overview


async def tournament_table(club):
    overview = await sign_up(club)
    await club.press(club.cat, overview, "Start")
    return overview


async def puzzle_table(club):
    puzzle = of_the_day(day_of(club.env.now().timestamp()))
    board = (await club.slash(club.ann, "puzzle")).response
    for turn in puzzle.game(puzzle.solution).turns[len(puzzle.game().turns) :: 2]:
        for step in turn.steps:
            await club.press(club.ann, board, ARROWS[step])
    assert "Solved!" in text(board)
    return (await club.slash(club.cat, "puzzle", show="table")).response


@pytest.mark.parametrize(
    "listing", [leaderboard, history, rivals, sign_up, tournament_table, puzzle_table]
)
async def test_a_list_shows_the_display_name_as_code(club, listing):
    with simulated.nicknamed(club.ann, "Żaneta *9*"):
        assert "`Żaneta *9*`" in text(await listing(club))


@pytest.mark.parametrize("name", ["`zz` @everyone <@1> zz", "``\n# zz [zz](http://a.test)", "zz\\"])
async def test_a_name_cannot_leave_its_code(club, name):
    with simulated.nicknamed(club.ann, name):
        shown = text(await leaderboard(club))
    assert "zz" in shown
    assert not re.search(r"zz|`|@everyone|<@1>|http", re.sub(r"`[^`\n]+`", "", shown))


async def test_the_name_is_the_last_one_seen_in_that_chat(club):
    for name in ("Before", "After"):
        with simulated.nicknamed(club.ann, name):
            await club.win()
    other = club.env.create_guild("Elsewhere")
    ann, bob = other.add_member(club.ann.user), other.add_member(club.bob.user)
    with simulated.nicknamed(ann, "Abroad"):
        await club.win(ann, bob, channel=other.create_text_channel("general"))
    await club.restart()
    shown = text((await club.slash(club.cat, "leaderboard")).response)
    assert [name for name in ("Before", "After", "Abroad") if name in shown] == ["After"]


async def test_forget_me_erases_the_name_from_the_file(club):
    def stored():
        files = (club.database, club.database.with_name(club.database.name + "-wal"))
        return any(b"Rumpelstiltskin" in file.read_bytes() for file in files)

    with simulated.nicknamed(club.ann, "Rumpelstiltskin"):
        await club.win()
        question = (await club.slash(club.ann, "forget-me")).response
        assert stored()
        await club.press(club.ann, question, "Forget me")
    await club.env.advance_time(120)  # A name that waits to be written must not come back.
    assert not stored()
    assert "Rumpelstiltskin" not in text((await club.slash(club.bob, "history")).response)


async def test_a_name_that_changes_in_the_middle_of_a_match_is_noted(club):
    board = await club.start()
    for name, moves in (("Before", "0 0"), ("After", "2 2"), ("Before", "2 0")):
        with simulated.nicknamed(club.ann, name):
            await club.play(board, moves)
        assert club.sql("SELECT name FROM names WHERE user_id = ?", club.ann.id) == [(name,)]
