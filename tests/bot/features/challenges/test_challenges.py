import discord
import pytest

from bot.core import limits
from tests.support import simulated
from tests.support.club import buttons, legal, private_text, text

pytestmark = pytest.mark.usefixtures("valid_requests")


async def challenge(club, user=None, **options):
    return (await club.slash(user or club.ann, "challenge", **options)).response


async def test_a_challenge_notifies_only_the_opponent(club):
    message = await challenge(club, opponent=club.bob)
    assert club.pinged() == [club.bob.id]
    assert {"Accept", "Decline", "Withdraw"} <= set(buttons(message))


async def test_only_the_opponent_answers_and_only_the_challenger_withdraws(club):
    message = await challenge(club, opponent=club.bob)
    assert "someone else" in private_text(await club.press(club.cat, message, "Accept"))
    assert "someone else" in private_text(await club.press(club.cat, message, "Decline"))
    assert "your own" in private_text(await club.press(club.ann, message, "Accept"))
    assert "Only the challenger" in private_text(await club.press(club.bob, message, "Withdraw"))
    await club.press(club.bob, message, "Decline")
    assert "declined" in text(message)
    assert not buttons(message)


async def test_a_withdrawn_challenge_cannot_be_accepted(club):
    message = await challenge(club, opponent=club.bob)
    seen = club.snapshot(message)
    await club.press(club.ann, message, "Withdraw")
    assert "withdrew" in text(message)
    assert "no longer open" in private_text(await club.forge(club.bob, seen, "accept:1"))
    assert club.sql("SELECT * FROM matches") == []


async def test_two_people_accept_one_open_challenge(club):
    message = await challenge(club)
    seen = club.snapshot(message)
    clicks = [simulated.emit_click(club.env, u, seen, "accept:1") for u in (club.bob, club.cat)]
    await club.env.settle()
    assert "no longer open" in private_text(clicks[1])
    assert club.bob.mention in text(message)
    assert club.cat.mention not in text(message)
    assert club.sql("SELECT count(*) FROM matches") == [(1,)]


async def test_a_pending_challenge_blocks_nobody_and_expires_across_a_restart(club):
    pending = await challenge(club, opponent=club.bob, pace="normal")
    await club.start()
    await club.restart()
    await club.env.advance_time(601)
    assert "expired" in text(pending)
    assert list(buttons(pending)) == ["Send it back"]


async def test_yourself_and_other_bots_are_refused(club):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert "yourself" in private_text(await club.slash(club.ann, "challenge", opponent=club.ann))
    assert "bots" in private_text(await club.slash(club.ann, "challenge", opponent=robot))
    assert club.public() == []


async def test_the_options_shape_the_match(club):
    board = await club.start(pitch="6x8", goal="4", crossing=False, pace="blitz", rated=False)
    terms = "6x8 pitch · wide goal · no crossing · Blitz: 45 seconds a turn · unrated"
    assert terms in text(board)
    await club.play(board, "1 4")
    assert "7" not in legal(board)


async def test_the_opponent_may_kick_off(club):
    message = await challenge(club, opponent=club.bob, first="opponent")
    await club.press(club.bob, message, "Accept")
    assert f"🔵 {club.bob.mention} to move" in text(message)


async def test_a_late_acceptance_tells_the_challenger(club):
    message = await challenge(club)
    await club.env.advance_time(120)
    await club.press(club.bob, message, "Accept")
    assert club.pinged() == [club.ann.id]


async def test_a_rematch_swaps_the_kick_off(club):
    final = await club.win()
    assert "not playing" in private_text(await club.press(club.cat, final, "Rematch"))
    offer = (await club.press(club.ann, final, "Rematch")).response
    assert "already offered" in private_text(await club.press(club.ann, final, "Rematch"))
    await club.press(club.bob, offer, "Accept")
    assert f"🔵 {club.bob.mention} to move" in text(offer)
    assert "already started" in private_text(await club.press(club.bob, final, "Rematch"))


async def test_both_pressing_rematch_starts_it(club):
    final = await club.win()
    offer = (await club.press(club.bob, final, "Rematch")).response
    await club.press(club.ann, final, "Rematch")
    assert f"🔵 {club.bob.mention} to move" in text(offer)
    assert "wins" in text(final)


async def test_the_context_menu_challenges(club):
    message = (await club.ann.context_menu(club.channel, "Challenge", club.bob)).response
    await club.press(club.bob, message, "Accept")
    assert legal(message) == "01234567"


async def test_a_challenge_can_open_a_thread(club):
    message = await club.start(thread=True)
    (thread,) = club.channel.threads
    board, ping = club.public(thread)
    assert f"The match is on: https://discord.com/channels/{club.guild.id}/" in ping.content
    assert f"/{thread.id}/{board.id}" in text(message)
    assert set(club.pinged()) == {club.ann.id, club.bob.id}
    await club.play(board, "0")
    await club.slash(club.bob, "move", thread, path="n")
    assert legal(board) == "0123567"
    assert f"{club.ann.mention} to move" in text(board)


async def test_a_thread_that_fails_to_open_leaves_the_match_in_the_channel(club):
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    assert legal(await club.start(thread=True)) == "01234567"


async def test_a_missing_permission_is_named(club):
    denied = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    bare = club.guild.create_text_channel("bare", overwrites={club.guild.default_role: denied})
    result = await club.slash(club.ann, "challenge", bare)
    assert "**Embed Links**, **Attach Files**" in private_text(result)
    assert club.sql("SELECT * FROM challenges") == []


async def test_open_challenges_are_limited(club):
    for _ in range(limits.OPEN_CHALLENGES):
        assert not (await challenge(club)).ephemeral
    assert "limit of 10 open" in private_text(await club.slash(club.ann, "challenge"))


async def test_running_matches_are_limited_and_all_can_be_chosen_from(club):
    for _ in range(limits.RUNNING_MATCHES):
        await club.start()
    assert "limit of 25 running" in private_text(await club.slash(club.ann, "challenge"))
    assert len(buttons((await club.slash(club.ann, "board")).response)) == 25
