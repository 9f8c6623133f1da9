"""A question or a button acts only on the situation that it described."""

import pytest

from tests.support.club import buttons, private_text, text


def outcome(club):
    return club.sql("SELECT status, winner FROM matches")


async def test_resigning_asks_again_if_a_void_match_became_a_loss(club, valid_requests):
    board = await club.start()
    await club.play(board, "0")
    question = (await club.press(club.ann, board, "Resign")).response
    assert "void" in text(question)
    await club.press(club.bob, board, "⬆️")

    await club.press(club.ann, question, "Resign")
    assert outcome(club) == [("playing", None)]
    assert club.sql("SELECT * FROM standings") == []
    assert "loss" in text(question)
    await club.press(club.ann, question, "Resign")
    assert outcome(club) == [("finished", "second")]


async def test_resigning_does_not_ask_again_if_the_stakes_are_the_same(club):
    board = await club.start()
    await club.play(board, "0 0 2")
    question = (await club.press(club.ann, board, "Resign")).response
    await club.press(club.bob, board, "⬆️")
    await club.press(club.ann, question, "Resign")
    assert outcome(club) == [("finished", "second")]


async def test_which_match_says_that_the_answer_resigns_at_once(club):
    for opponent in (club.bob, club.cat):
        await club.play(await club.start(club.ann, opponent), "0 0", club.ann, opponent)
    assert "at once" not in private_text(await club.slash(club.ann, "move", path="n"))
    question = (await club.slash(club.ann, "resign")).response
    assert "at once" in text(question)
    await club.press(club.ann, question, "1")
    assert sorted(status for status, _ in outcome(club)) == ["finished", "playing"]


async def test_so_does_the_question_about_a_match_in_another_channel(club):
    await club.start(channel=club.guild.create_text_channel("slow"))
    assert "at once" in private_text(await club.slash(club.ann, "resign"))


async def ask_for_takeback(club):
    board = await club.start(rated=False)
    await club.play(board, "2")
    return board, (await club.press(club.ann, board, "Takeback")).response


@pytest.mark.parametrize("answer", ["Accept", "Decline"])
async def test_an_old_takeback_card_does_not_answer_a_newer_request(club, answer):
    board, old = await ask_for_takeback(club)
    seen, old_id = club.snapshot(old), buttons(old)[answer]["custom_id"]
    await club.play(board, "0 2", club.bob, club.ann)
    new = (await club.press(club.ann, board, "Takeback")).response

    assert private_text(await club.forge(club.bob, seen, old_id))
    assert club.sql("SELECT moves FROM matches") == [("202",)]
    await club.press(club.bob, new, "Accept")
    assert club.sql("SELECT moves FROM matches") == [("20",)]


@pytest.mark.parametrize("cause", ["step", "step after a restart", "resignation", "timeout"])
async def test_a_lapsed_takeback_card_loses_its_buttons(club, cause):
    board, card = await ask_for_takeback(club)
    assert "Accept" in buttons(card)
    if cause == "step after a restart":
        await club.restart()
    if cause == "resignation":
        await club.slash(club.bob, "resign")
    elif cause == "timeout":
        await club.env.advance_time(301)
    else:
        await club.press(club.bob, board, "⬆️")
    assert not {"Accept", "Decline"} & set(buttons(card))


async def test_review_is_not_offered_without_an_engine(club):
    assert set(buttons(await club.win())) == {"Rematch", "Replay", "Explore"}


async def test_a_rematch_is_not_offered_against_a_forgotten_player(club):
    finished, unrelated = await club.win(), await club.win(club.bob, club.cat)
    running = await club.start()
    await club.play(running, "0 0")
    await club.press(club.ann, (await club.slash(club.ann, "forget-me")).response, "Forget me")
    offers = ["Rematch" in buttons(board) for board in (finished, running, unrelated)]
    assert offers == [False, False, True]
    assert "Replay" in buttons(finished)


@pytest.mark.parametrize(
    ("moves", "request_says", "left"),
    [("0 2 0", "take back a turn.\n🔵⬆️", "02"), ("0 2", "all played since.\n🔵⬆️ 🟠➡️", "")],
)
async def test_a_takeback_shows_every_turn_that_it_removes(club, moves, request_says, left):
    board = await club.start(rated=False)
    await club.play(board, moves)
    request = (await club.press(club.ann, board, "Takeback")).response
    assert request_says in text(request)
    await club.press(club.bob, request, "Accept")
    assert club.moves() == left
