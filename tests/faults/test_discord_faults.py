"""The real bot process, while Discord misbehaves."""

import asyncio
import email
import json
from types import SimpleNamespace

import pytest

from rendering import pitch_png
from rules import Side
from tests.faults.conftest import GAME
from tests.support import api_limits
from tests.support.standin import control, text, until
from tests.support.standin.api import TOKEN_SECONDS, Refused


def moves(discord, pair):
    return discord.sql("SELECT moves FROM matches WHERE id = ?", pair.match_id)[0][0]


async def test_a_slow_reply_holds_up_no_other_match_and_is_overtaken_by_none(discord, match):
    await discord.start()
    slow, quick = await match(), await match()
    held, released = asyncio.Event(), asyncio.Event()

    async def hold(request, body):
        if f"undo:{slow.match_id}:" in str(body):
            held.set()
            await released.wait()

    discord.api.trouble = hold
    await slow.click()
    await until(held.is_set)
    await quick.step(5)
    typed = await discord.slash(slow.channel, slow.users[Side.SECOND], "move", path="6")
    await until(lambda: typed.answer)
    assert (slow.version, moves(discord, slow)) == (2, "2206")
    released.set()
    await until(lambda: slow.version == 4)


async def test_a_late_click_is_drawn_and_a_repeated_one_counts_once(discord, match):
    await discord.start()
    pair = await match()
    late = await pair.click(age=3.5)
    await until(lambda: pair.version == 3)
    assert late.answer is None
    seen = dict(pair.board)
    click = await pair.click()
    await discord.repeat(click, seen)
    await until(lambda: pair.version == 4)
    await pair.step()
    assert moves(discord, pair) == "22066"
    assert click.said == []


@pytest.mark.parametrize("how", ["dropped", "silent"])
async def test_nobody_loses_on_time_while_the_gateway_is_down(discord, match, hurry, how):
    await discord.start()
    pair = await match(pace="blitz")
    await hurry(pair, 3)
    ((deadline,),) = discord.sql("SELECT deadline FROM matches WHERE id = 1")
    discord.gateway.down = True
    if how == "dropped":
        await discord.gateway.drop()
        await asyncio.sleep(4)
    else:
        discord.gateway.silent = True
        await until(lambda: not discord.gateway.sockets)
    discord.gateway.down = discord.gateway.silent = False
    await until(lambda: discord.sql("SELECT deadline FROM matches WHERE id = 1") != [(deadline,)])
    assert not pair.over
    await pair.step()


async def test_a_dead_token_falls_back_to_the_channel(discord, match, hurry):
    await discord.start()
    pair = await match()
    for interaction in discord.api.interactions.values():
        interaction.sent_at -= TOKEN_SECONDS
    await hurry(pair, 3)
    await until(lambda: "ran out of time" in pair.text)
    assert discord.api.statuses[401] == 1


async def test_lost_places_cause_no_retries_and_board_recovers_them(discord, match, hurry):
    await discord.start()
    states = ["message", "deleted", "archived", "locked", "forbidden"]
    pairs = [await match(channel) for channel in range(len(states))]
    elsewhere = await match(-1)
    del discord.api.messages[pairs[0].board["id"]]
    discord.api.channel_states = {p.channel: s for p, s in zip(pairs[1:], states[1:], strict=True)}
    await discord.kill()
    discord.sql("UPDATE boards SET state = 'behind'")
    await discord.start()
    await until(lambda: discord.sql("SELECT count(*) FROM boards WHERE state = 'lost'") == [(5,)])
    refusals = sum(discord.api.statuses[status] for status in (400, 403, 404))
    await hurry(elsewhere, 2)
    await until(lambda: "ran out of time" in elsewhere.text)
    assert refusals == sum(discord.api.statuses[status] for status in (400, 403, 404)) == 5

    discord.api.channel_states.pop(pairs[4].channel)  # Each server needs one channel that works.
    for pair in pairs:
        channel = discord.channels[0 if discord.channels.index(pair.channel) < 3 else -1]
        asked = await discord.slash(channel, pair.users[Side.FIRST], "board")
        (pair.board,) = await until(lambda asked=asked: asked.said)
        pair.head_start = -1  # Reposting is a version without a step.
        await pair.step()
        assert moves(discord, pair) == "220"


async def test_two_people_who_accept_at_once_start_one_match(discord):
    await discord.start(ready=False)
    invitation = await discord.slash(discord.channels[0], 11, "challenge")
    (message,) = await until(lambda: invitation.said)
    seen = dict(message)
    clicks = [await discord.click(seen, user, control(seen, "accept")) for user in (12, 13)]
    await until(lambda: all(click.answer for click in clicks) and any(c.said for c in clicks))
    assert discord.sql("SELECT count(*) FROM matches") == [(1,)]
    assert ["no longer open" in text(said) for click in clicks for said in click.said] == [True]
    await until(lambda: control(message, "undo"))


async def test_fifty_clicks_at_once_make_one_step_and_all_are_answered(discord, match):
    await discord.start(ready=False)
    pair = await match()
    seen = dict(pair.board)
    clicks = [
        await discord.click(seen, pair.users[Side.FIRST], f"step:1:2:{n % 5}") for n in range(50)
    ]
    await until(lambda: all(click.answer for click in clicks) and pair.version == 3)
    assert len(moves(discord, pair)) == 3


@pytest.mark.parametrize("arrived", [True, False])
async def test_the_daily_puzzle_is_posted_once_if_the_bot_dies_sending_it(discord, arrived):
    await discord.start()
    channel, sending = discord.channels[0], asyncio.Event()

    async def never_answer(request, body):
        if request.path.endswith("/messages"):
            if arrived:
                discord.api.post(channel, body)
            sending.set()
            await asyncio.sleep(30)
            raise Refused(500)

    discord.api.trouble = never_answer
    await discord.slash(channel, 11, "puzzle", post=True)
    await until(sending.is_set)
    await discord.kill()
    discord.api.trouble = None
    discord.api.forget_nonces()
    discord.sql("UPDATE puzzle_posts SET due_at = 0")  # As if it stayed down for an hour.
    await discord.start()
    await until(lambda: discord.sql("SELECT 1 FROM puzzle_posts WHERE posted_day"))
    assert ["Puzzle of the day" in text(each) for each in discord.api.public(channel)] == [True]


@pytest.mark.parametrize("trouble", [{"status": 429, "retry_after": 0.1}, {"status": 502}])
async def test_a_refused_answer_to_a_click_is_sent_again(discord, match, trouble):
    await discord.start(ready=False)
    pair = await match()

    async def refuse_once(request, body):
        discord.api.trouble = None
        raise Refused(**trouble)

    discord.api.trouble = refuse_once
    click = await pair.click()
    await until(lambda: pair.version == 3 and click.answer)
    assert discord.api.statuses[trouble["status"]] == 1


@pytest.fixture
def valid_callbacks():
    """The bodies put in this list are held to Discord's API description after the test."""
    bodies = []
    yield bodies
    api_limits.check_schemas(SimpleNamespace(path="/callback", json=body) for body in bodies)


async def test_a_click_costs_one_request_that_holds_a_whole_picture(
    discord, match, valid_callbacks
):
    await discord.start()
    pair = await match()
    forms, before = [], discord.api.requests.total()

    async def keep(request, body):
        heading = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
        forms.append(email.message_from_bytes(heading + await request.read()))

    discord.api.trouble = keep
    await pair.step()
    assert discord.api.requests.total() == before + 1
    payload, file = forms[0].get_payload()
    assert file.get_filename() == "pitch.png"
    assert file.get_payload(decode=True) == pitch_png(GAME.after_turn(3))
    valid_callbacks.append(json.loads(payload.get_payload(decode=True)))
