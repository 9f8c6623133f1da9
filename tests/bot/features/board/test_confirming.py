from tests.support.club import buttons, private_text, text


async def prefer(club, user, label):
    await club.press(user, (await club.slash(user, "preferences")).response, label)


async def test_a_loss_by_a_red_arrow_offers_to_ask_first(club, valid_requests):
    board = await club.start()
    await club.play(board, "0 0 0 0 0")
    (offer,) = (await club.press(club.bob, board, "⬆️")).followups
    assert offer.ephemeral
    await club.press(club.bob, offer, "Ask me first")

    board = await club.start()
    await club.play(board, "0 0 0 0 0")
    for asked in (
        await club.slash(club.bob, "move", path="n"),
        await club.pick(club.bob, board, "0"),
        await club.press(club.bob, board, "⬆️"),
    ):
        assert ("loses at once" in private_text(asked), club.moves()) == (True, "00000")
    await club.restart()
    await club.press(club.bob, asked.response, "Play it")
    assert "own goal" in text(board)


async def test_a_goal_brings_no_offer(club):
    board = await club.start()
    await club.play(board, "0 0 0 0 1")
    assert (await club.press(club.ann, board, "↖️")).followups == []


async def test_asking_before_every_turn_lets_bounces_through(club):
    await prefer(club, club.ann, "Before every turn ends")
    board = await club.start(club.bob, club.ann)
    await club.play(board, "2", club.bob)
    cancelled = (await club.press(club.ann, board, "➡️")).response
    await club.press(club.ann, cancelled, "Cancel")
    assert (club.moves(), buttons(cancelled)) == ("2", {})
    old = (await club.press(club.ann, board, "➡️")).response
    await club.press(club.ann, (await club.press(club.ann, board, "⬆️")).response, "Play it")
    await club.press(club.bob, board, "⬅️")
    await club.press(club.ann, board, "⬇️")
    assert club.moves() == "2064"
    assert "already changed" in private_text(await club.press(club.ann, old, "Play it"))
