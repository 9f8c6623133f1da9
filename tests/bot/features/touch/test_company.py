"""The computer, teams and tournaments."""

import pytest

from tests.support import tournaments
from tests.support.club import legal, text
from tests.support.teams import TeamClub, proposals


@pytest.mark.parametrize("engine_workers", [1])
async def test_against_the_computer_alone_and_as_the_chat(touch, club):
    board = (await club.slash(club.ann, "play", level="1")).response
    ann = await touch.sit(club.ann, board)
    assert (ann.state["clock"], ann.state["players"]["second"]["name"]) == (
        None,
        "Computer (Beginner)",
    )
    await ann.play("0")
    assert "Computer (Beginner) is thinking…" in [each.get("status") for each in ann.heard]
    assert len(ann.state["game"]["turns"]) == 2
    assert (await ann.act("undo"))["ok"] and ann.state["game"]["turns"] == []
    await ann.act("resign", cost=ann.state["me"]["cost"])
    assert (await ann.act("rematch"))["ok"]
    assert (ann.state["match"], ann.state["me"]["side"]) == (2, "second")
    await club.env.advance_time(2)
    assert "turn" in ann.state["me"]["may"] and len(legal(club.public()[-1])) == 7

    await touch.wish_to_be_asked(club.cat)
    board = (await club.slash(club.ann, "team", level="1", mode="relay")).response
    cat = await touch.sit(club.cat, board)
    assert (cat.state["me"]["side"], cat.state["me"]["confirm"]) == ("first", "every-turn")
    await cat.play("0")
    assert (len(cat.state["game"]["turns"]), cat.state["status"]) == (2, "cat to move")
    await cat.act("resign", cost=cat.state["me"]["cost"])
    assert (await cat.act("rematch"))["ok"] and cat.state["match"] == 4


async def test_a_finished_turn_is_a_vote_and_a_relay_keeps_its_order(touch, club):
    club = TeamClub(club)
    board = await club.teams([club.ann, club.bob, club.cat], [club.dan])
    ann, bob, dan, eve = [
        await touch.sit(u, board) for u in (club.ann, club.bob, club.dan, club.eve)
    ]
    await ann.play("0")
    assert (ann.state["me"]["backs"], club.moves()) == ("0", "")
    await club.wait()
    vote = (await eve.look())["vote"]
    assert vote["proposals"] == [{"letter": "A", "steps": "0", "votes": 1}] and vote["closes"] > 40
    assert (eve.state["status"], len(proposals(board))) == ("Team Blue: vote now", 1)
    await bob.play("0")
    await dan.play("2")
    assert (await ann.look())["game"]["turns"] == ["0", "2"] and not ann.state["me"]["backs"]
    assert not (await ann.act("turn", steps="5"))["ok"], "it stops on a bounce"
    assert "1 more vote" in (await ann.act("resign", cost="loss"))["text"]
    await club.wait()
    await club.press(club.eve, board, "Join Orange")
    await ann.play("54")
    await club.wait(45)
    assert "cannot move" in (await eve.act("turn", steps="4"))["text"]
    assert (await dan.look())["game"]["turns"] == ["0", "2", "54"]
    await bob.act("resign", cost="loss")
    await ann.act("resign", cost="loss")
    assert (ann.state["result"]["title"], ann.state["me"]["may"]) == ("Team Orange wins", [])

    board = await club.teams([club.ann, club.bob], [club.dan], mode="relay")
    ann, bob, dan = [await touch.sit(user, board) for user in (club.ann, club.bob, club.dan)]
    assert (await bob.act("turn", steps="0"))["text"] == "This turn is for ann. Yours will come."
    await ann.play("0")
    await dan.play("0")
    assert ["turn" in (await page.look())["me"]["may"] for page in (ann, bob)] == [False, True]


async def test_a_tournaments_match_counts_and_has_no_rematch(touch, club):
    _, players = await tournaments.start(club, 3)
    ((board, first, second),) = tournaments.ready_checks(club, players)
    for player in (first, second):
        await club.press(player, board, tournaments.READY)
    pages = [await touch.sit(user, board) for user in (first, second)]
    for number, turn in enumerate(["0", "0", "0", "0", "17"]):
        await pages[number % 2].play(turn)
    assert pages[0].state["me"]["may"] == [] and not (await pages[0].act("rematch"))["ok"]
    await club.env.advance_time(10)
    assert f"{first.mention} wins" in text(board) and tournaments.ready_checks(club, players)
