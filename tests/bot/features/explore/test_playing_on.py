"""A match that is played on from a position, among the other features."""

from tests.support.club import buttons, private_text, text
from tests.support.exploring import empty_pitch, type_path


async def play_on(club, path):
    """Ann challenges Bob from there, with the side that is to move. Gives the board."""
    board = await empty_pitch(club, club.ann)
    await type_path(club, club.ann, board, path)
    await club.press(club.ann, board, "Play from here")
    match = (await club.ann.select(board, [club.bob])).response
    await club.press(club.bob, match, "Accept")
    return match


async def test_a_win_that_was_set_up_is_in_the_history_and_in_no_record(club):
    for _ in range(3):
        await club.win()
    record = text((await club.slash(club.ann, "stats")).response)
    assert "3 wins, 0 losses" in record
    since = len(club.public())
    match = await play_on(club, "0 0 0 0")
    await club.play(match, "17")
    await club.env.advance_time(60)
    assert f"{club.ann.mention} wins" in text(match)
    assert not any("in a row" in text(each) for each in club.public()[since:])
    assert text((await club.slash(club.ann, "stats")).response) == record
    assert "#4" in text((await club.slash(club.ann, "history")).response)


async def test_its_players_may_have_a_rematch_but_do_not_become_rivals(club):
    match = await play_on(club, "0 0 0 0")
    await club.play(match, "17")
    panel = (await club.slash(club.bob, "preferences")).response
    await club.press(club.bob, panel, "People I have played")
    assert "not taking" in private_text(await club.slash(club.ann, "challenge", opponent=club.bob))
    assert "Accept" in buttons((await club.press(club.ann, match, "Rematch")).response)


async def test_resigning_it_against_a_person_does_not_speak_of_the_computer(club):
    match = await play_on(club, "0 0")
    await club.play(match, "2 2")
    question = private_text(await club.press(club.ann, match, "Resign"))
    assert "You lose, but your record" in question


async def test_at_one_minute_its_first_turns_are_free_too(public_url, club):
    panel = (await club.slash(club.boss, "settings")).response
    await club.boss.select(panel, ["1+1"], custom_id="setting:pace")
    match = await play_on(club, "0 0")
    for player in (club.ann, club.bob):
        assert "free minute" in text(match)
        await club.play(match, "2", player)
    assert "free minute" not in text(match)
