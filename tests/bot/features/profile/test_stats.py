import pytest

from tests.support.club import listed, picture, text

pytestmark = pytest.mark.usefixtures("valid_requests")


async def test_a_newcomer_is_told_how_to_start(club):
    message = (await club.slash(club.ann, "stats")).response
    assert "No finished matches" in text(message)
    assert not message.attachments


async def test_record_streaks_rivals_endings_and_chart(club):
    await club.win(club.ann, club.bob)
    await club.win(club.ann, club.cat)
    await club.win(club.bob, club.ann)
    await club.play(await club.start(rated=False), "0 0")
    await club.slash(club.ann, "resign")
    before = len(club.env.http_requests)
    message = (await club.slash(club.bob, "stats", player=club.ann)).response
    shown = text(message)
    assert "Record: **2 wins, 2 losses**" in shown
    assert "Streak: 2 losses · best: 2 wins" in shown
    assert f"{listed(club.bob)} 1–2\n{listed(club.cat)} 1–0" in shown
    assert "Goal: 2 wins, 1 loss\nResignation: 0 wins, 1 loss" in shown
    assert (await picture(message, "rating.png")).size == (800, 420)
    assert "from 1500 to" in message.attachments[0].description
    assert club.pinged(before) == []


async def test_another_servers_matches_are_not_shown(club):
    await club.win()
    other = club.env.create_guild("Elsewhere")
    ann = other.add_member(club.ann.user)
    result = await club.slash(ann, "stats", other.create_text_channel("general"))
    assert "No finished matches" in text(result.response)


async def test_a_forgotten_rival_leaves_the_record_whole(club):
    await club.win()
    await club.press(club.bob, (await club.slash(club.bob, "forget-me")).response, "Forget me")
    shown = text((await club.slash(club.ann, "stats")).response)
    assert "1 win, 0 losses" in shown
    assert listed(club.bob) not in shown
