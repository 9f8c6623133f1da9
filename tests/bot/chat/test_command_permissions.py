"""What a server denies under Integrations, no button does either."""

import random

from bot import features
from bot.chat.feature import actions_by_name, features_in
from bot.features.help.views.topics import TOPICS
from tests.support import simulated
from tests.support.club import buttons, private_text, text
from tests.support.managing import beat

DENIED = "does not let you use"
ACTIONS = actions_by_name(features_in(features))


def set_for(club, command, **verdicts):
    simulated.set_in_integrations(club.env, club.guild, command, **verdicts)


def reads(club):
    return sum(request.path.endswith("/permissions") for request in club.env.http_requests)


async def open_topic(club, user, title):
    page = (await club.slash(user, "help")).response
    await club.press(user, page, title)
    return page


async def test_the_hub_follows_a_change_at_once_and_asks_once_for_each(club):
    page = await open_topic(club, club.ann, "Play")
    set_for(club, "find", users={club.ann.id: False})
    assert f"{DENIED} `/find`" in private_text(await club.press(club.ann, page, "Anyone"))
    assert club.sql("SELECT * FROM challenges") == []
    assert "Anyone" not in buttons(await open_topic(club, club.ann, "Play"))
    assert "Anyone" in buttons(await open_topic(club, club.bob, "Play"))
    assert reads(club) == 2
    set_for(club, "find")
    assert "Cancel" in buttons((await club.press(club.ann, page, "Anyone")).response)


async def test_a_change_that_was_never_announced_holds_within_ten_minutes(club):
    hub = (await club.slash(club.ann, "help")).response
    assert DENIED not in private_text(await club.from_hub(club.ann, hub, "Rules"))
    with simulated.unheard(club.env):
        set_for(club, "rules", roles={club.guild.id: False})
    await club.env.advance_time(601)
    assert DENIED in private_text(await club.from_hub(club.ann, hub, "Rules"))


async def test_a_match_goes_on_where_all_is_denied_but_nothing_new_starts(club):
    final, board = await beat(club, club.ann, club.bob), await club.start()
    set_for(club, None, channels={club.guild.id - 1: False})
    before = reads(club)
    await club.play(board, "0 0")
    assert (club.moves(), reads(club)) == ("00", before)
    for label, command in (("Rematch", "challenge"), ("Replay", "replay")):
        assert f"{DENIED} `/{command}`" in private_text(await club.press(club.ann, final, label))
    for action in ACTIONS.values():
        if action.command and not action.kinds:
            assert DENIED in private_text(await club.forge(club.ann, final, action.name)), action


async def test_what_discord_will_not_tell_is_not_taken_for_a_yes(club):
    club.env.inject_error("GET", "/applications/*/permissions", status=403, code=50001)
    hub = (await club.slash(club.ann, "help")).response
    for _ in range(2):
        assert "Type `/rules`" in private_text(await club.from_hub(club.ann, hub, "Rules"))
    assert reads(club) == 1
    await club.env.advance_time(31)
    assert "Bounce" in private_text(await club.from_hub(club.ann, hub, "Rules"))


async def test_outside_a_server_nothing_is_asked(club):
    with simulated.group_dm(club.ann):
        assert "Anyone" in buttons(await open_topic(club, club.ann, "Play"))
    assert reads(club) == 0


async def test_a_button_agrees_with_the_simulators_verdict_on_its_command(club):
    rng, server = random.Random(1), club.guild
    roles = [server.create_role(name) for name in "ab"]
    dan = server.add_member(club.env.create_user("dan"), roles=roles)
    thread = simulated.private_thread(club.env, club.channel, dan, dan, club.boss)
    hubs = [
        (user, channel, (await club.slash(user, "help", channel)).response)
        for user, channel in ((dan, club.channel), (dan, thread), (club.boss, club.channel))
    ]

    def some(*ids):
        return {each: rng.random() < 0.6 for each in ids if rng.random() < 0.4}

    verdicts = []
    for _ in range(60):
        for command in (None, "help"):
            held = some(server.id, *(role.id for role in roles))
            channels = some(server.id - 1, club.channel.id)
            set_for(club, command, roles=held, users=some(dan.id), channels=channels)
        user, channel, hub = rng.choice(hubs)
        answer = await club.forge(user, hub, "help")
        verdicts.append(not (answer.response and DENIED in text(answer.response)))
        assert verdicts[-1] == simulated.may_type(club.env, user, channel, "help")
    assert 10 < sum(verdicts) < 50


async def test_every_button_of_the_hub_names_its_command_and_every_named_one_exists(club):
    for entry in (entry for topic in TOPICS.values() for entry in topic.entries if entry.action):
        if entry.action != ("privacy",):  # No server may keep the policy from anyone.
            assert ACTIONS[entry.action[0]].command == entry.command
    commands = {command.name for command in club.env.bot.tree.get_commands()}
    assert {action.command for action in ACTIONS.values()} - commands == {None}
