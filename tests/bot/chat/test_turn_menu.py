import pytest

from rules import Game, parse_path
from tests.support import simulated
from tests.support.club import menu_id, options, private_text, text

CROWDED = "6 5 0 3 07 2 500 3355 7 23 067 6353 2 03 01 3 2 5 00 747656144 3166524 13 47"


async def test_a_pick_plays_a_whole_path_in_one_request(club, valid_requests):
    board = await club.start()
    await club.play(board, "2 0")
    assert options(board)["53"] == "↙️↘️ · F5"
    before = len(club.env.http_requests)
    await club.pick(club.ann, board, "53")
    assert (club.moves(), len(club.env.http_requests)) == ("2053", before + 1)
    assert f"{club.bob.mention} to move" in text(board)


async def test_a_whole_game_by_the_menu_goes_on_after_each_bounce(club):
    board, picks = await club.start(), 0
    for number, turn in enumerate(CROWDED.split()):
        while turn:
            path = max(filter(turn.startswith, options(board)), key=len)
            turn, picks = turn.removeprefix(path), picks + 1
            assert ("go again" in options(board)[path]) == bool(turn)
            await club.pick((club.ann, club.bob)[number % 2], board, path)
    assert club.moves() == CROWDED.replace(" ", "")
    assert picks < len(club.moves()) * 0.6


async def test_neither_the_menu_nor_autocomplete_finds_the_goal(club):
    board = await club.start()
    await club.play(board, "0 0 0 0")
    game = Game.from_notation("0 0 0 0")
    for typed in ("", "1", "17"):
        offered = await club.ann.autocomplete(club.channel, "move", "path", typed)
        assert not any(game.play(parse_path(each["value"])).outcome for each in offered)
        if not typed:
            assert {each["value"]: each["name"] for each in offered} == options(board)
    await club.play(board, "1")
    assert options(board)["7"] == "↖️ · into the net"


async def test_a_step_that_loses_at_once_is_marked_as_on_the_pad(club):
    board = await club.start()
    await club.play(board, "0 0 0 0 0")
    marked = {value: label for value, label in options(board).items() if "⚠️" in label}
    assert marked == {
        step: f"{arrow} · into the net ⚠️ loses at once"
        for step, arrow in (("0", "⬆️"), ("1", "↗️"), ("7", "↖️"))
    }
    offered = await club.bob.autocomplete(club.channel, "move", "path", "")
    assert {each["value"]: each["name"] for each in offered} == options(board)


@pytest.mark.parametrize("values", [["4"], ["00"], ["n"], [], ["0", "1"], ["-"]])
async def test_a_forged_pick_changes_nothing(club, values):
    board = await club.start()
    await club.play(board, "0")
    said = private_text(await club.forge(club.bob, board, menu_id(board), values))
    assert ("not in the board's menu" in said, club.moves()) == (True, "0")


async def test_a_stale_pick_or_an_onlookers_changes_nothing(club):
    board = await club.start()
    seen, menu = club.snapshot(board), menu_id(board)
    assert "not playing" in private_text(await club.pick(club.cat, board, "0"))
    await club.play(board, "0 0")
    assert "already changed" in private_text(await club.forge(club.ann, seen, menu, ["1"]))
    assert club.moves() == "00"


async def test_the_menu_works_in_a_group_dm_after_a_restart(club):
    with simulated.group_dm(club.ann):
        board = await club.start()
        await club.restart()
        await club.pick(club.ann, board, "1")
    assert club.moves() == "1"
