import csv
import io
import re
from dataclasses import replace

import pytest

from bot.features.tournaments.export import as_text
from bot.features.tournaments.league import News, Occasion
from bot.features.tournaments.league_actions import OwnFixtures
from bot.features.tournaments.views import league as views
from bot.i18n import languages
from rules.league import opening
from rules.tournament import Draw, Format
from storage import tournaments
from tests.support import simulated
from tests.support.api_limits import walk
from tests.support.club import FIRST_SCORES, buttons, listed, options, private_text, text
from tests.support.tournaments import WAIT, now, sign_up, start

DAY = 86_400
FREE = "I'm free now"


async def fixtures(club, player, overview):
    return (await club.press(player, overview, "My fixtures")).response


async def call(club, player, overview, opponent):
    own = await fixtures(club, player, overview)
    (seed,) = [value for value, label in options(own).items() if label == opponent.name]
    return await club.pick(player, own, seed)


async def meet(club, overview, caller, other):
    """Gives the board."""
    called = (await call(club, caller, overview, other)).response
    return (await club.press(other, called, FREE)).response


async def give_up(club, board, loser):
    await club.press(loser, (await club.press(loser, board, "Resign")).response, "Resign")


async def pings_of(club, doing):
    since = len(club.env.http_requests)
    await doing
    return sorted(club.pinged(since))


def ids(*players):
    return sorted(player.id for player in players)


def posts(club, words):
    return [message for message in club.public() if words in text(message)]


async def exported(club, official, message):
    answer = (await club.press(official, message, "Export")).response
    files = [(await each.read()).decode("utf-8-sig") for each in answer.attachments]
    return [list(csv.DictReader(io.StringIO(each))) for each in files]


async def extend(club, official, overview, days):
    panel = (await club.press(club.cat, overview, "Manage")).response
    return await club.forge(official, panel, "league-extend:1", [str(days)])


async def test_twenty_players_reach_the_end_with_restarts_and_absentees(club):
    overview, players = await start(club, 20, format="league")
    began, (ann, bob, third, fourth, fifth, *_) = now(club), players

    async def away_until(day):
        await club.restart(downtime=began + day * DAY - now(club))

    def opened():
        return club.sql("SELECT count(*) FROM fixtures")[0][0]

    (begun,) = posts(club, "has begun")
    assert all(player.mention in begun.content for player in players)
    assert opened() == 70
    await club.press(ann, begun, FREE)
    await away_until(7.5)
    assert opened() == 130
    (week,) = posts(club, "Week 2")
    assert bob.mention in week.content
    assert ann.mention not in week.content
    await away_until(8)
    await away_until(14.5)
    assert opened() == 190
    await give_up(club, await meet(club, overview, ann, bob), bob)
    await give_up(club, await meet(club, overview, third, ann), third)
    await club.press(ann, overview, FREE)
    await club.env.advance_time(WAIT + 1)
    await call(club, fourth, overview, ann)
    await call(club, fourth, overview, fifth)
    await away_until(26.5)
    assert [len(posts(club, each)) for each in ("Week 2", "Week 3", "Week 4")] == [1, 1, 0]
    (last_call,) = posts(club, "Last call")
    assert f"**1.** {listed(ann)} · 2 wins, 0 losses" in last_call.content
    assert all(player.mention in last_call.content for player in players)
    await away_until(28.01)
    await club.restart()
    assert len(posts(club, f"{listed(ann)} wins the tournament")) == 2  # The overview, and news.
    table, results = await exported(club, club.cat, overview)
    record = {row["player"]: (int(row["wins"]), int(row["losses"])) for row in table}
    assert record == {player.name: (0, 1) for player in players} | {
        ann.name: (18, 0),
        fourth.name: (1, 0),
        fifth.name: (0, 2),
    }
    kinds = [row["result"] for row in results]
    assert [kinds.count(each) for each in ("played", "no-show", "unplayed")] == [2, 17, 171]
    assert not any(int(row["withdrawn"]) for row in table)


async def test_a_pair_plays_when_it_suits_them(club, valid_requests):
    overview, (ann, bob, dan) = await start(club, 3, format="league", days=3)
    called = (await call(club, ann, overview, bob)).response
    assert bob.mention in called.content
    assert f"Free now:** {listed(ann)}" in text(await fixtures(club, bob, overview))
    assert "not in this tournament" in private_text(await club.press(club.cat, called, FREE))
    await club.restart(downtime=WAIT + 1)
    assert f"tried to play you:** {listed(ann)}" in private_text(await club.slash(bob, "board"))
    assert await pings_of(club, club.press(bob, called, FREE)) == ids(ann)
    assert club.sql("SELECT id FROM matches") == []
    assert await pings_of(club, club.press(ann, overview, FREE)) == ids(bob)
    (board,) = [each for each in club.public() if "Resign" in buttons(each)]
    assert "League" in text(board)
    first, second = (ann, bob) if f"🔵 {ann.mention}" in text(board) else (bob, ann)
    await club.play(board, FIRST_SCORES, first, second)
    assert f"**1.** {listed(first)} · 1 win, 0 losses" in text(overview)
    assert f"You lost to:** {listed(first)}" in text(await fixtures(club, second, overview))
    assert "no fixture" in private_text(await club.press(bob, called, FREE))
    assert "out of date" in private_text(await club.forge(dan, overview, "ready:1:0"))
    for player in (ann, bob):
        await give_up(club, await meet(club, overview, dan, player), dan)
    assert f"{listed(first)} wins the tournament" in text(overview)


async def test_calls_do_not_pester(club):
    overview, (ann, bob, dan, eve) = await sign_up(club, 4, format="league")
    club.sql("UPDATE users SET reminders = 0 WHERE id = ?", dan.id)
    club.sql("INSERT INTO blocks VALUES (?, ?)", eve.id, ann.id)
    assert await pings_of(club, club.press(club.cat, overview, "Start")) == ids(ann, bob, eve)
    heard = []
    for _ in range(4):
        heard.append(await pings_of(club, club.press(ann, overview, FREE)))
        shown = len(club.public())
        assert "enough for now" in private_text(await call(club, ann, overview, bob))
        assert len(club.public()) == shown
        await club.restart(downtime=DAY)
    assert heard == [ids(bob)] * 3 + [[]]
    assert await pings_of(club, club.press(dan, overview, FREE)) == ids(ann, bob, eve)
    await club.env.advance_time(WAIT + 1)
    assert await pings_of(club, club.press(eve, overview, FREE)) == []
    assert dan.id not in club.pinged()


async def test_it_is_extended_and_ends_on_its_date_though_a_match_is_running(club):
    overview, (ann, bob, _) = await start(club, 3, format="league", days=3, pace="slow")
    assert "Only the organiser" in private_text(await extend(club, ann, overview, 4))
    assert "3 to 180" in private_text(await extend(club, club.cat, overview, 181))
    await extend(club, club.cat, overview, 4)
    assert "already runs" in private_text(await extend(club, club.cat, overview, 4))
    assert len(posts(club, f"{listed(club.cat)} extended it")) == 1
    await club.restart(downtime=4 * DAY - 60)
    board = await meet(club, overview, ann, bob)
    await club.env.advance_time(61)
    assert "no winner" in text(overview)
    assert "is over" in private_text(await club.forge(ann, overview, "league-free:1:0"))
    await give_up(club, board, bob)
    assert "did not count" in text(board)
    assert club.sql("SELECT DISTINCT decision, winner FROM fixtures") == [("unplayed", None)]


async def test_it_is_played_in_its_channel_and_outlasts_those_who_go(club):
    overview, (ann, bob, dan) = await start(club, 3, format="league")
    elsewhere = (await club.slash(ann, "board", club.guild.create_text_channel("den"))).response
    assert "own channel" in private_text(await club.press(ann, elsewhere, FREE))
    called = (await club.press(bob, overview, FREE)).response
    await club.press(bob, (await club.slash(bob, "forget-me")).response, "Forget me")
    assert "no fixture" in private_text(await club.press(ann, called, FREE))
    await meet(club, overview, ann, dan)
    await club.press(dan, (await club.press(dan, overview, "Leave")).response, "Leave")
    assert f"{listed(ann)} wins the tournament" in text(overview)
    table, _ = await exported(club, club.cat, overview)
    assert [row["player"] for row in table] == ["ann", "player3", "seed 2"]


async def test_news_that_was_posted_just_before_a_crash_is_not_posted_again(club):
    await start(club, 3, format="league")
    club.sql("UPDATE tournaments SET posted_news_at = 0")
    await club.restart(downtime=3600)
    assert len(posts(club, "has begun")) == 1
    assert club.sql("SELECT posted_news_at = news_at FROM tournaments") == [(1,)]


async def test_the_messages_of_a_full_league_fit_in_every_language(club):
    await start(club, 3, format="league", name="n" * 60)
    small, seeds = await tournaments.get(club.env.bot.app.db, 1), range(1, 33)
    entrants = [small.entrants[0]._replace(user_id=2**62 + seed, seed=seed) for seed in seeds]
    opened = [
        small.fixtures[0]._replace(fixture=each)
        for each in opening(Draw(Format.LEAGUE, 32), days=7, week=1)
    ]
    names = {each.user_id: "x" * 32 for each in entrants}
    for code, t in languages().items():
        full = replace(small, entrants=entrants, fixtures=opened, names=names, language=code)
        content, _ = views.news(News(full, Occasion.LAST_CALL, list(seeds))).plain()
        assert len(re.findall(r"<@\d+>", content)) == 32
        assert len(content) < 1950  # Counts of two digits take a little more.
        own = views.own_fixtures(t, OwnFixtures(full, 1, {}), 0)
        assert [len(part["options"]) for part in walk(own.items) if "options" in part] == [25]


async def test_days_go_with_a_league_only(club):
    assert "Only a league" in private_text(await club.slash(club.ann, "tournament", days=7))
    too_long = {"name": "days", "type": 4, "value": 181}
    with simulated.overriding(lambda payload: payload["data"]["options"].append(too_long)):
        assert "3 to 180" in private_text(await club.slash(club.ann, "tournament", format="league"))
    assert club.sql("SELECT id FROM tournaments") == []


async def test_the_button_asks_for_a_format_and_the_bare_command_does_not(club):
    hub = (await club.slash(club.ann, "help")).response
    await club.forge(club.ann, hub, "help-run:tournament")
    assert club.sql("SELECT id FROM tournaments") == []
    assert len([part for part in walk(hub.components) if part.get("type") == 2]) == 5
    await club.press(club.ann, hub, "League")
    assert "League · 28 days" in text(club.public()[-1])
    assert not buttons(hub)
    await club.slash(club.ann, "tournament")
    assert club.sql("SELECT format FROM tournaments") == [("league",), ("knockout",)]


async def test_any_tournament_is_exported_by_its_officials(club):
    overview, (ann, *_) = await sign_up(club, 3)
    await club.press(club.join("=1+1"), overview, "Join")
    await club.press(club.cat, overview, "Start")
    assert "Only the organiser" in private_text(await club.forge(ann, overview, "cup-export:1"))
    panel = (await club.press(club.boss, overview, "Manage")).response
    table, results = await exported(club, club.boss, panel)
    assert [row["player"] for row in table] == ["ann", "bob", "player3", "'=1+1"]
    assert [(row["first"], row["second"], row["result"]) for row in results] == [
        ("'=1+1", "ann", "open"),
        ("player3", "bob", "open"),
    ]


@pytest.mark.parametrize("name", ["=A1", "+1", "-1", "@x", " =A1", "007", "1/2", "TRUE", "May 5"])
def test_a_name_that_a_spreadsheet_would_read_is_marked_as_text(name):
    assert as_text(name) == "'" + name
    assert as_text(f"a;{name}") == f"a;'{name}"


def test_other_names_are_left_alone():
    names = ["ann", "pupil0", "Żaneta", "Mark", 'a, "b"']
    assert list(map(as_text, names)) == names
