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


async def test_no_turn_is_lost_or_played_twice(touch, club):
    board = await club.start(rated=False)
    link = await touch.link(club.ann, board)
    ann, other_tab = await touch.open(link), await touch.open(link)
    first = {"match": 1, "version": 0, "steps": "0"}
    sent = [(page, await page.send("turn", **first)) for page in (ann, other_tab, ann)]
    answers = [await page.answer_to(number) for page, number in sent[:2]]
    await ann.look()
    answers += [each for each in ann.heard if each.get("id") == sent[2][1]]
    assert sorted(each.get("stale", False) for each in answers[:3]) == [False, True, True]
    assert club.moves() == "0"

    # Bob is on the pad, so his board is edited at once.
    await club.play(board, "2", club.bob)
    assert (await ann.look())["game"]["turns"] == ["0", "2"]
    await club.env.advance_time(2)
    await club.play(board, "5", club.ann)
    assert (await ann.act("turn", version=2, steps="54"))["stale"]
    assert (ann.state["game"]["turns"][-1], ann.state["me"]["may"][:2]) == ("5", ["turn", "undo"])
    assert (await ann.act("undo"))["ok"] and club.moves() == "02"

    # A takeback brings back the position that the first turn was drawn on.
    assert (await ann.act("takeback"))["ok"] and ann.state["takeback"] == "first"
    assert club.pinged()[-1] == club.bob.id
    await club.press(club.bob, club.public()[-1], "Accept")
    assert (await ann.look())["game"]["turns"] == []
    assert (await ann.ask("turn", **first))["stale"]

    # The socket drops before the answer, and the bot restarts.
    turn = {**first, "version": ann.state["version"]}
    await ann.send("turn", **turn)
    await other_tab.read_until(lambda message: message.get("version", 0) > turn["version"])
    await club.restart()
    assert await ann.read_until(lambda _: False) is None and not ann.closed
    ann, bob = await touch.open(link), await touch.sit(club.bob, board)
    assert (await ann.ask("turn", **turn))["stale"] and club.moves() == "0"

    pings = club.pinged()
    await club.env.advance_time(2)
    await club.press(club.ann, board, "Takeback")
    card = club.public()[-1]
    assert "answer" in (await bob.look())["me"]["may"] and club.pinged() == pings
    assert not (await ann.act("answer", allow=True))["ok"]
    assert (await bob.act("answer", allow=False))["ok"] and "declined" in text(card)
    assert (await ann.look())["takeback"] is None and "takeback" not in ann.state["me"]["may"]


async def test_a_series_that_keeps_its_lines(touch, club):
    await touch.wish_to_be_asked(club.ann)
    board = await club.start(series="best-of-3-keep-lines", crossing=False, pitch="6x8", goal="4")
    ann, bob = [await touch.sit(user, board) for user in (club.ann, club.bob)]
    assert [page.state["me"]["confirm"] for page in (ann, bob)] == ["every-turn", "never"]
    await play([ann, bob], "0 0 0 0 0")
    state = await bob.look()
    assert state["pitch"] == {"width": 6, "length": 8, "goal": 4, "crossing": False}
    assert (state["number"], state["players"]["first"]["wins"]) == (2, 1)
    assert (state["game"]["side"], len(state["game"]["lines"])) == ("second", 5)
    assert state["previous"]["game"]["turns"] == list("00000")
    assert state["previous"]["result"]["title"] == "ann wins game 1."
    await play([bob, ann], "4 4")
    assert ann.state["previous"] is None
    await club.env.advance_time(2)
    assert "Game 2" in text(club.public()[-1])


async def test_in_a_group_dm_the_board_follows_while_a_token_lives(touch, club):
    with simulated.group_dm(club.ann):
        board = await club.start(pace="daily", rated=False)
        link = await touch.link(club.ann, board)
        await club.env.advance_time(16 * 60)
        ann = await touch.open(link)
        assert "Touch board there again" in (await ann.act("turn", steps="0"))["text"]
        assert club.moves() == ""
        bob = await touch.sit(club.bob, board)
        await ann.play("0")
        assert legal(board) == "0123567"

        await club.env.advance_time(16 * 60)
        await bob.show(False)
        assert "not at the touch board" in (await ann.act("takeback"))["text"]
        assert ann.state["takeback"] is None
        await bob.show(True)
        assert (await ann.act("takeback"))["ok"] and (await bob.act("answer", allow=True))["ok"]
        await play([ann, bob], FIRST_SCORES)
        assert (await ann.act("rematch"))["ok"] and (await bob.act("rematch"))["ok"]
        await bob.play("2")
        await club.env.advance_time(2)
        assert legal((await club.slash(club.ann, "board")).response) == "0123457"
    assert not [each for each in club.env.http_requests if each.path.startswith("/channels")]


async def test_an_offer_to_finish_later_reaches_the_page_and_is_answered_there(touch, club):
    board = await club.start()
    ann, bob = [await touch.sit(user, board) for user in (club.ann, club.bob)]
    for agree in (False, True):
        await club.press(club.ann, board, "Finish later")
        assert "later" in (await bob.look())["me"]["may"]
        assert not (await ann.ask("later", match=1, agree=True))["ok"]
        assert (await bob.ask("later", match=1, agree=agree))["ok"]
        await club.env.advance_time(2)
        assert "offers to finish later" not in text(board)
        assert "later" not in (await bob.look())["me"]["may"]
        assert ("Daily" in (await ann.look())["terms"]) == agree
