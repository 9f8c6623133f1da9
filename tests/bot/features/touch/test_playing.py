"""Two people at the page, on the pad, or one of each."""

from tests.support import simulated
from tests.support.club import FIRST_SCORES, buttons, legal, private_text, text


async def play(pages, moves):
    for number, turn in enumerate(moves.split()):
        await pages[number % 2].play(turn)


async def test_without_an_address_there_is_no_touch_board(club):
    board = await club.start()
    assert "Touch board" not in buttons(board)
    assert "switched the touch board off" in private_text(
        await club.forge(club.ann, board, "touch:1")
    )


async def test_one_link_lasts_through_a_match_and_its_rematch(touch, club, valid_requests):
    with simulated.nicknamed(club.bob, "<b>**bob**<first>"):
        board = await club.start(rated=True)
        bob = await touch.sit(club.bob, board)
    link = await touch.link(club.ann, board)
    ann = await touch.open(link)
    with simulated.speaking("pl"):
        cat = await touch.sit(club.cat, board)
    assert (ann.heard[0]["room"], ann.heard[0]["texts"]["resign"]) == ("match", "Resign")
    assert ann.state["pitch"] == {"width": 8, "length": 10, "goal": 2, "crossing": True}
    assert ann.state["players"]["second"] == {"name": "<b>**bob**<first>", "wins": 0, "here": True}
    assert [page.state["me"]["side"] for page in (ann, bob, cat)] == ["first", "second", None]
    assert [page.state["me"]["may"] for page in (ann, bob, cat)] == [
        ["turn", "resign"],
        ["resign"],
        [],
    ]
    assert (ann.state["status"], cat.heard[0]["language"]) == ("ann to move", "pl")

    for page, steps, reason in (
        (cat, "0", "nie może"),
        (bob, "0", "not your turn"),
        (ann, "00", "rules do not allow"),
        (ann, "", "rules do not allow"),
    ):
        refused = await page.act("turn", steps=steps)
        assert not refused["ok"] and reason in refused["text"]
    assert club.moves() == ""

    await play([ann, bob], FIRST_SCORES)
    assert (await cat.look())["game"]["turns"] == FIRST_SCORES.split()
    result = (await bob.look())["result"]
    assert (result["winner"], result["how"], result["title"]) == ("first", "goal", "ann wins")
    assert result["lines"][2].startswith("<b>**bob**<first> ")
    await club.env.advance_time(2)
    assert "wins" in text(board)

    assert (await bob.act("rematch"))["ok"]
    invitation = club.public()[-1]
    assert "wants a rematch" in text(invitation)
    assert (bob.state["me"]["may"], (await ann.look())["rematch"]) == ([], "second")
    assert (await ann.act("rematch"))["ok"]
    assert [(await page.look())["match"] for page in (ann, bob, cat)] == [2, 2, 2]
    assert [page.state["me"]["side"] for page in (ann, bob, cat)] == ["second", "first", None]
    assert bob.state["clock"]["running"] == "first" and legal(invitation) == "01234567"
    assert (await bob.act("turn", match=1, steps="0"))["stale"]
    assert (await touch.open(link)).state["match"] == 2
    assert club.pinged() == [club.bob.id], "only by the first challenge"

    assert not (await bob.act("resign", cost="loss"))["ok"]
    assert "void" in bob.state["me"]["resigning"]
    assert (await bob.act("resign", cost=bob.state["me"]["cost"]))["ok"]
    assert (bob.state["result"]["winner"], bob.state["clock"]) == (None, None)
