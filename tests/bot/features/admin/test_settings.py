import pytest

from tests.support.club import legal, private_text, text

pytestmark = pytest.mark.usefixtures("valid_requests")


async def choose(club, **settings):
    panel = (await club.slash(club.boss, "settings")).response
    for name, value in settings.items():
        if name == "channels":
            result = await club.boss.select(panel, value, custom_id="setting-channels")
        else:
            result = await club.boss.select(panel, [value], custom_id=f"setting:{name}")
        assert result.response.id == panel.id
    return panel


async def test_default_rules_apply_until_an_option_overrides_them(club):
    await choose(club, pitch="10x14", crossing="0", pace="daily", goal="4", series="best-of-3")
    await club.restart()
    assert "10x14 pitch · wide goal · no crossing · Best of 3 · Daily" in text(await club.start())
    overridden = await club.start(crossing=True, goal="2", series="single")
    assert "10x14 pitch · Daily" in text(overridden)


async def test_matches_start_only_in_allowed_channels_and_their_threads(club):
    games = club.guild.create_text_channel("games")
    await choose(club, channels=[games])
    assert games.mention in private_text(await club.slash(club.ann, "challenge"))
    await club.start(channel=games, thread=True)
    assert legal(await club.start(channel=games.threads[0]))
    await choose(club, channels=[])
    assert legal(await club.start())


async def test_the_look_changes_the_picture(club):
    green = await (await club.start()).attachments[0].read()
    await choose(club, look="paper")
    assert await (await club.start()).attachments[0].read() != green


async def test_only_managers_change_settings_and_only_to_offered_values(club):
    panel = await choose(club)
    before = club.sql("SELECT * FROM chats")
    refused = await club.forge(club.ann, panel, "setting:pitch", ["6x8"])
    assert "Manage Server" in private_text(refused)
    for name, values in [
        ("setting:pitch", ["7x7"]),
        ("setting:id", ["1"]),
        ("setting:look", []),
        ("setting-channels", ["12345"]),
        ("setting-channels", ["x"]),
    ]:
        assert "out of date" in private_text(await club.forge(club.boss, panel, name, values))
    assert club.sql("SELECT * FROM chats") == before


async def test_the_text_only_board(club):
    board = await club.start()
    for user in (club.ann, club.bob):
        assert board.attachments
        await club.press(user, (await club.slash(user, "preferences")).response, "Switch on")
        assert "The ball is on E6: midway between the sides" in text(board)
    assert not board.attachments
    await club.play(board, "2 0 5")
    assert "Last turn, by Orange from F6: up.\nThis turn so far: down-left." in text(board)
