import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support import simulated
from tests.support.club import buttons, listed, private_text, text
from tests.support.tournaments import (
    READY,
    WAIT,
    dated,
    in_threads,
    now,
    pass_the_timers,
    play,
    play_round,
    ready_checks,
    remove,
    resign,
    sign_up,
    start,
)


def table(message):
    found = re.findall(r"`(\w+)` · (\d+) wins?, (\d+) loss", text(message))
    return {name: (int(wins), int(losses)) for name, wins, losses in found}


async def test_a_swiss_runs_in_a_thread_with_late_entry_a_no_show_and_restarts(club):
    overview, players = await start(club, 9, format="swiss")
    assert "Round 1 of 4" in text(overview)
    assert "has a bye" in text(overview)
    assert len(in_threads(club)) == 4
    late = club.join("late")
    players.append(late)
    await club.press(late, overview, "Join")
    assert "will be called" in private_text(await club.press(late, overview, READY))
    check, *pair = ready_checks(club, players)[0]
    for player in pair:
        await club.press(player, overview, READY)
    assert f"{check.channel_id}/{check.id}" in private_text(
        await club.press(player, overview, READY)
    )
    await club.play(check, "0 0 0 0 17" if pair[0] is club.ann else "4 4 4 4 4 4", *pair)
    met = [frozenset(pair)]
    for number in range(1, 5):
        await pass_the_timers(club)
        assert f"Round {number} of 4" in text(overview)
        assert ("Join" in buttons(overview)) == (number <= 2)
        met += [frozenset(pair) for _, *pair in ready_checks(club, players)]
        await play_round(club, players, absent=[late] if number == 2 else [], how=resign)
        if number == 2:
            await club.restart(downtime=60)
            await club.env.advance_time(WAIT)
            refused = await club.forge(club.boss, overview, "cup-join:1")
            assert "too late" in private_text(refused)
    assert len(met) == len(set(met)) == 19
    assert table(overview)["ann"] == (4, 0)
    assert table(overview)["late"] == (0, 3)
    assert "Buchholz" in private_text(await club.press(late, overview, "How it works"))
    await club.restart()
    _overview, _thread, result = club.public()
    assert f"{listed(club.ann)} wins the tournament" in text(result)


@pytest.mark.usefixtures("valid_requests")
async def test_an_arena_pairs_whoever_finishes_and_people_come_and_go(club):
    overview, players = await start(club, 2, format="arena", minutes=10, pace="15+10")
    ((check, *pair),) = ready_checks(club, players)
    await play(club, check, *pair, winner=club.ann)
    assert table(overview) == {"ann": (1, 0), "bob": (0, 1)}
    ((check, *again),) = ready_checks(club, players)
    assert again == pair[::-1]

    players += [dan := club.join("dan"), eve := club.join("eve")]
    for player in (dan, eve):
        await club.press(player, overview, "Join")
    assert "not be paired" in private_text(await club.press(club.bob, overview, "Leave"))
    assert "counts for nothing" in text(check)
    await club.press(dan, overview, READY)
    await club.env.advance_time(121)
    assert "You are resting" in private_text(await club.press(eve, overview, READY))
    assert table(overview)["dan"] == (0, 0)
    assert [set(pair) for _, *pair in ready_checks(club, players)] == [{club.ann, dan}]

    await club.restart(downtime=3600)  # That hour is given back.
    await play_round(club, players, how=resign)
    await remove(club, club.cat, overview, eve)
    assert "cannot come back" in private_text(await club.press(eve, overview, "Join"))
    assert "have removed" in private_text(await club.press(club.cat, overview, "Join"))
    await club.press(club.bob, overview, "Join")
    ((check, first, second),) = ready_checks(club, players)
    for player in (first, second):
        await club.press(player, check, READY)
    await club.env.advance_time(500)
    await club.restart()
    assert "too late" in private_text(await club.forge(club.boss, overview, "cup-join:1"))
    assert "Time is up" in text(overview)
    await club.press(dan, (await club.press(dan, check, "Resign")).response, "Resign")
    assert ready_checks(club, players) == []
    assert table(overview) == {"ann": (3, 0), "bob": (0, 1), "dan": (0, 2), "eve": (0, 0)}
    assert f"{listed(club.ann)} wins the tournament" in text(overview)


async def test_128_long_names_fit_and_their_round_stays_out_of_the_channel(club):
    overview = (await club.slash(club.cat, "tournament", format="swiss", name="x" * 60)).response
    players = [club.join(f"{number:03}" + "w" * 29) for number in range(128)]
    seen, before = club.snapshot(overview), len(club.env.http_requests)
    for first in range(0, 128, 16):
        for player in players[first : first + 16]:
            simulated.emit_click(club.env, player, seen, "cup-join:1")
        await club.env.settle()
    assert "is full" in private_text(await club.press(club.ann, overview, "Join"))
    await pass_the_timers(club)
    assert text(overview).count("w…") == 128
    await club.press(club.cat, overview, "Start")
    assert len(ready_checks(club, players)) == len(in_threads(club)) == 64
    assert "Unfinished matches: 64" in text(overview)
    assert sum(request.method == "PATCH" for request in club.env.http_requests[before:]) < 40
    page = (await club.press(players[-1], overview, "Whole table")).response
    assert re.search("`127w+…` .*👈", text(page))
    await club.press(players[-1], page, "1–32")
    assert text(page).count("w…") == 32
    before = len(club.env.http_requests)
    await club.forge(club.cat, overview, "cup-cancel-yes:1")
    assert len(set(club.pinged(before))) == 128
    assert len(club.public()) == 4  # The overview, its thread, and the news in two parts.


@pytest.mark.parametrize("refused", ["/channels/*/messages/*/threads", "the thread"])
async def test_without_its_thread_a_tournament_goes_on_in_the_channel(club, refused):
    overview, players = await sign_up(club, 2, format="arena")
    if refused != "the thread":
        club.env.inject_error("POST", refused, status=403, code=50013)
    await club.press(club.cat, overview, "Start")
    ((check, *pair),) = ready_checks(club, players)
    if refused == "the thread":
        club.env.inject_error(
            "POST", f"/channels/{check.channel_id}/messages", status=403, code=160005, times=None
        )
    await resign(club, check, *pair, winner=club.ann)
    ((check, *_),) = ready_checks(club, players)
    assert check.channel_id == club.channel.id


async def test_a_set_start_counts_once_confirmed_and_repeats_weekly(club):
    asked = await club.slash(club.cat, "tournament", start="Friday 8pm", timezone="warsaw")
    overview, (question,) = asked.response, asked.followups
    at = dated(question)
    local = datetime.fromtimestamp(at, ZoneInfo("Europe/Warsaw"))
    assert local.strftime("%A %H:%M") == "Friday 20:00"
    assert question.ephemeral
    assert "starts by itself" not in text(overview)
    await club.press(club.cat, question, "Yes, every week")
    assert dated(overview) == at
    for player in (players := [club.ann, club.bob, club.boss]):
        await club.press(player, overview, "Join")
    assert "by itself" in private_text(await club.forge(club.cat, overview, "cup-start:1"))
    await club.restart()
    await club.env.advance_time(at - now(club) - 20)
    assert ready_checks(club, players) == []
    await club.env.advance_time(21)
    for _ in range(2):
        await play_round(club, players, how=resign)
    assert "wins the tournament" in text(overview)

    for week in range(1, 5):
        await club.restart()
        (following,) = [message for message in club.public() if "Join" in buttons(message)]
        assert datetime.fromtimestamp(dated(following), local.tzinfo) == local + timedelta(
            weeks=week
        )
        await club.env.advance_time(dated(following) - now(club) + 1)
        assert "too few had joined" in text(following)
    assert not any("Join" in buttons(message) for message in club.public())


@pytest.mark.usefixtures("valid_requests")
async def test_a_wrong_time_or_zone_names_its_cause_and_changes_nothing(club):
    for cause, options in {
        "Which time zone": {"start": "20:00"},
        "do not know that time zone": {"start": "20:00", "timezone": "Atlantis"},
        "no such date": {"start": "31 April 20:00", "timezone": "UTC"},
        "needs a time": {"timezone": "UTC"},
        "Only an arena": {"minutes": 30},
        "faster pace": {"format": "arena", "pace": "daily"},
    }.items():
        assert cause in private_text(await club.slash(club.cat, "tournament", **options))
    assert club.sql("SELECT * FROM tournaments") == club.public() == []

    overview, _ = await sign_up(club, 2)
    panel = (await club.press(club.cat, overview, "Manage")).response
    box = await club.press(club.cat, panel, "Set the start")
    await club.cat.submit_modal(box, {"when": "in 1 hour", "zone": "UTC+2"})
    assert "`UTC+2`" in text(panel)
    await club.env.advance_time(3601)
    assert "already passed" in private_text(await club.press(club.cat, panel, "Yes, once"))
    box = await club.press(club.cat, panel, "Another time")
    await club.cat.submit_modal(box, {"when": "tomorrow 20.00", "zone": "UTC+2"})
    await club.press(club.cat, panel, "Yes, every week")
    assert dated(overview) % 86_400 == 18 * 3600
    panel = (await club.press(club.cat, overview, "Manage")).response
    assert "every week" in text(overview)
    await club.press(club.cat, panel, "Stop repeating")
    assert "every week" not in text(overview)
    assert "`UTC+2`" in private_text(await club.slash(club.cat, "tournament", start="8pm"))
