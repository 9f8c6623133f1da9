"""Discord tells the bot nothing true about a channel that it cannot view."""

import pytest
from discord import PermissionOverwrite

from tests.support import simulated
from tests.support.club import buttons, private_text, text
from tests.support.managing import DAY, beat, panel

HIDDEN, SHOWN = PermissionOverwrite(view_channel=False), PermissionOverwrite(view_channel=True)


@pytest.fixture
async def role(club):
    return club.guild.create_role("regulars", mentionable=True)


def hidden_channel(club, role):
    overwrites = {club.guild.default_role: HIDDEN, role: SHOWN}
    return club.guild.create_text_channel("back room", overwrites=overwrites)


def holders(club, role):
    members = club.env.backend.guilds[club.guild.id].members
    return [user_id for user_id, member in members.items() if role.id in member.role_ids]


async def test_a_lobby_in_one_lists_only_what_the_whole_server_can_see(club, role):
    staff = club.guild.create_role("staff")
    overwrites = {club.guild.default_role: HIDDEN, staff: SHOWN, club.env.bot.user: SHOWN}
    office = club.guild.create_text_channel("office", overwrites=overwrites)
    dan, eve = (club.guild.add_member(club.env.create_user(n), roles=[staff]) for n in "de")
    secret, public = await club.start(dan, eve, office), await club.start()
    regular = club.guild.add_member(club.env.create_user("fay"), roles=[role])
    lobby = (await club.slash(regular, "lobby", hidden_channel(club, role))).response
    shown = f"{text(lobby)} {lobby.components}"
    assert [str(board.id) in shown for board in (public, secret)] == [True, False]


async def test_no_button_hands_out_a_role_that_may_open_one(club, role):
    settings = (await club.slash(club.boss, "settings")).response
    await club.boss.select(settings, [role], custom_id="setting-role")
    seek = (await club.slash(club.ann, "find")).response
    room = hidden_channel(club, role)
    assert "may not hand out" in private_text(await club.press(club.bob, seek, "Ping me for games"))
    assert holders(club, role) == []
    assert "Ping me for games" not in buttons((await club.slash(club.ann, "find")).response)

    await club.boss.select(settings, [role], custom_id="setting-role")
    assert all(word in text(settings) for word in (f"<#{room.id}>", "**View Channel**"))
    club.env.backend.delete_channel(room.id)
    await club.press(club.bob, (await club.slash(club.ann, "find")).response, "Ping me for games")
    assert holders(club, role) == [club.bob.id]


async def test_a_champion_is_given_no_role_that_may_open_one(club, role):
    seasons = await panel(club, "Seasons")
    await club.boss.select(seasons, ["1"], custom_id="season-length")
    await club.boss.select(seasons, [role], custom_id="season-role")
    room = hidden_channel(club, role)
    await beat(club, club.ann, club.bob)
    await club.restart(downtime=32 * DAY)
    assert holders(club, role) == []
    podium = text(club.public()[-1])
    assert "**View Channel**" in podium
    assert str(room.id) not in podium
    seasons = await panel(club, "Seasons")
    refusal = private_text(await club.boss.select(seasons, [role], custom_id="season-role"))
    assert all(word in refusal for word in (f"<#{room.id}>", "**View Channel**"))


async def test_a_category_is_not_hidden_while_one_of_its_channels_shows(club, role):
    category = club.guild.create_category("club")
    overwrites = {club.guild.default_role: HIDDEN, simulated.bot_as_option(club.env): SHOWN}
    club.guild.create_text_channel("games", category=category, overwrites=overwrites)
    cached = club.env.bot.get_channel(category.id)
    await cached.set_permissions(cached.guild.default_role, overwrite=HIDDEN)
    settings = (await club.slash(club.boss, "settings")).response
    await club.boss.select(settings, [role], custom_id="setting-role")
    assert "Ping me for games" in buttons((await club.slash(club.ann, "find")).response)


async def test_one_is_not_taken_for_deleted_nor_chosen_for_the_podium(club, role):
    room = hidden_channel(club, role)
    settings = (await club.slash(club.boss, "settings")).response
    await club.boss.select(settings, [room], custom_id="setting-channels")
    await club.restart()
    assert f"<#{room.id}>" in private_text(await club.slash(club.ann, "find"))
    assert "**View Channel**" in private_text(await club.slash(club.boss, "find", room))
    seasons = await panel(club, "Seasons")
    chosen = await club.boss.select(seasons, [room], custom_id="season-channel")
    assert "**View Channel**" in private_text(chosen)
