"""What players do in a tournament, for the tests and for `benchmarks/swiss.py`."""

import re
from datetime import datetime

from tests.support import simulated
from tests.support.club import FIRST_SCORES, buttons, menu_id, text

WAIT = 600
READY = "I'm ready"


def now(club):
    return datetime.fromisoformat(club.env.backend.now_iso()).timestamp()


def dated(message):
    return int(re.search(r"<t:(\d+):F>", text(message))[1])


async def pass_the_timers(club):
    """simcord really waits for a timer that is near, and the bot's upkeep has one every 30 s."""
    await club.env.advance_time(31)


async def sign_up(club, count, **options):
    """`cat` organises and does not play. Gives the overview and its players, in joining order."""
    overview = (await club.slash(club.cat, "tournament", **options)).response
    players = [club.ann, club.bob, *(club.join(f"player{n}") for n in range(3, count + 1))]
    for number, player in enumerate(players, 1):
        await club.press(player, overview, "Join")
        if number % 40 == 0:
            await pass_the_timers(club)
    return overview, players


async def start(club, count, **options):
    overview, players = await sign_up(club, count, **options)
    await club.press(club.cat, overview, "Start")
    return overview, players


def in_threads(club):
    """The public messages of every tournament's thread."""
    threads = club.sql("SELECT DISTINCT thread_channel_id AS t FROM fixtures WHERE t NOT NULL")
    found = [each for (thread_id,) in threads for each in simulated.messages(club.env, thread_id)]
    return [message for message in found if not message.ephemeral]


def ready_checks(club, players):
    """Each open check, with its two players: the one who kicks off first."""
    by_id = {str(player.id): player for player in players}
    return [
        (message, *(by_id[found] for found in re.findall(r"[🔵🟠] <@(\d+)>", text(message))))
        for message in [*club.public(), *in_threads(club)]
        if {READY, "Tournament"} <= set(buttons(message))
    ]


async def play(club, check, first, second, winner):
    for player in (first, second):
        await club.press(player, check, READY)
    await club.play(check, FIRST_SCORES if winner is first else "4 4 4 4 4 4", first, second)
    assert f"{winner.mention} wins" in text(check)


async def resign(club, check, first, second, winner):
    """The quickest match there is."""
    for player in (first, second):
        await club.press(player, check, READY)
    loser = second if winner is first else first
    await club.press(loser, (await club.press(loser, check, "Resign")).response, "Resign")
    assert f"{winner.mention} wins" in text(check)


async def play_round(club, players, absent=(), how=play):
    """The earlier in `players` wins, and those `absent` do not come."""
    for check, *pair in ready_checks(club, players):
        if any(player in absent for player in pair):
            for player in pair:
                if player not in absent:
                    await club.press(player, check, READY)
        else:
            await how(club, check, *pair, winner=min(pair, key=players.index))


async def ask_to_remove(club, official, overview, player):
    panel = (await club.press(official, overview, "Manage")).response
    return panel, await official.select(panel, [player], custom_id=menu_id(panel))


async def remove(club, official, overview, player):
    panel, _ = await ask_to_remove(club, official, overview, player)
    await club.press(official, panel, "Remove")
