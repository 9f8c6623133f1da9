"""Time counts only while a player can see the board and be heard."""

import asyncio
import signal
import sys
import time

import pytest

from rules import Game
from tests.support.standin import text, until
from tests.support.standin.api import Banned, Refused

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows lacks these signals")

# The fourth step bounces, so its player's clock runs on after it.
WITH_A_BOUNCE = Game.from_notation("2 2 0 54")


def status(discord, pair):
    return discord.sql("SELECT status FROM matches WHERE id = ?", pair.match_id)[0][0]


def deadline(discord, pair):
    return discord.sql("SELECT deadline FROM matches WHERE id = ?", pair.match_id)[0][0]


async def plays_on(discord, pair):
    assert status(discord, pair) == "playing"
    await pair.step()
    assert status(discord, pair) == "playing"


@needs_signals
async def test_nobody_loses_on_time_while_the_process_is_paused(discord, match, hurry):
    await discord.start()
    pair = await match(pace="blitz")
    await hurry(pair, 4)
    before = deadline(discord, pair)
    discord.process.send_signal(signal.SIGSTOP)
    await asyncio.sleep(6)
    discord.process.send_signal(signal.SIGCONT)
    await until(lambda: deadline(discord, pair) != before, 15)
    await plays_on(discord, pair)


@needs_signals
async def test_nobody_loses_on_time_when_the_system_clock_jumps(discord, match, hurry):
    await discord.start()
    pair, next_due = await match(pace="blitz"), await match(1)
    await hurry(next_due, 3)  # So that the bot soon looks at its clocks.
    before = deadline(discord, pair)
    discord.process.send_signal(signal.SIGUSR1)
    await until(lambda: deadline(discord, pair) != before, 15)
    assert status(discord, pair) == "playing"
    assert deadline(discord, pair) > time.time() + 3600
    await plays_on(discord, pair)


async def test_nobody_loses_on_time_while_every_request_fails(discord, match, hurry):
    await discord.start()
    pair = await match(pace="blitz")
    await hurry(pair, 3)

    async def fail(request, body):
        raise Refused(503)

    discord.api.trouble = fail
    await asyncio.sleep(4)
    discord.api.trouble = None
    await plays_on(discord, pair)


async def test_a_clock_is_held_until_its_frozen_board_is_drawn_again(discord, match, hurry):
    """Both faults share one test, since each has a long wait for the retry."""
    await discord.start()
    refused, hung = pairs = [await match(channel, pace="blitz") for channel in (0, 1)]
    for pair in pairs:
        pair.use(WITH_A_BOUNCE)
        await pair.step()

    async def freeze(request, body):
        if f"undo:{refused.match_id}:" in str(body):
            raise Refused(503)
        if f"undo:{hung.match_id}:" in str(body):
            await asyncio.Event().wait()

    discord.api.trouble = freeze
    for pair in pairs:
        await hurry(pair, 4)
        await pair.click()
    await asyncio.sleep(5)
    assert (refused.version, hung.version) == (3, 3)
    assert (status(discord, refused), status(discord, hung)) == ("playing", "playing")
    discord.api.trouble = None

    async def recovers(pair):
        await until(lambda: pair.version != 3)
        await plays_on(discord, pair)

    await asyncio.gather(*map(recovers, pairs))


async def test_a_ban_by_cloudflare_is_waited_out_in_silence(discord, match, hurry):
    await discord.start()
    idle, *clicked = [await match(channel, pace="blitz") for channel in range(3)]
    await hurry(idle, 4)
    refused_at = []

    async def ban(request, body):
        now = time.monotonic()
        if (left := (refused_at[0] if refused_at else now) + 5 - now) > 0:
            refused_at.append(now)
            raise Banned(left)

    discord.api.trouble = ban
    await clicked[0].click()
    await until(lambda: refused_at)
    await asyncio.sleep(1)
    already_on_their_way = len(refused_at)
    await clicked[1].click()
    await asyncio.sleep(4.5)
    assert len(refused_at) == already_on_their_way
    await plays_on(discord, idle)
    await until(lambda: [pair.version for pair in clicked] == [3, 3], 20)


async def test_a_server_that_is_unavailable_at_the_start_has_its_clocks_stopped(discord, match):
    await discord.start()
    cut_off, other = await match(0), await match(-1)
    await discord.kill()
    discord.gateway.unavailable = {discord.guild_of[cut_off.channel]}
    discord.sql("UPDATE meta SET value = value - 60 WHERE key = 'clocks ran at'")
    await discord.start()
    discord.sql("UPDATE matches SET alarm = 'deadline', deadline = ?1, alarm_at = ?1", time.time())
    await (await match(-1, pace="daily")).step()  # It makes the bot read its clocks again.
    await until(lambda: other.over)
    assert status(discord, cut_off) == "playing"
    await discord.gateway.announce(discord.guild_of[cut_off.channel])
    await until(lambda: deadline(discord, cut_off) > time.time())
    await plays_on(discord, cut_off)


async def test_a_restart_during_the_redraw_after_downtime_leaves_no_old_deadline(discord, match):
    await discord.start()
    pair = await match()
    discord.process.terminate()
    await discord.exited()
    discord.sql("UPDATE matches SET deadline = deadline - 200, alarm_at = alarm_at - 200")
    discord.sql("UPDATE meta SET value = value - 200 WHERE key = 'clocks ran at'")
    pair.board["components"] = []
    editing = asyncio.Event()

    async def hang(request, body):
        if request.method == "PATCH":
            editing.set()
            await asyncio.Event().wait()

    discord.api.trouble = hang
    await discord.start()
    await until(editing.is_set)
    await discord.kill()
    discord.api.trouble = None
    discord.sql("UPDATE meta SET value = ? WHERE key = 'clocks ran at'", time.time())
    await discord.start()
    await until(lambda: "Time runs out" in text(pair.board), 15)
