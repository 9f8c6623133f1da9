"""Who is listed, and in what order."""

import random

import pytest

from bot.core import limits
from bot.features.ladder import ratings, scoring
from bot.features.ladder.ratings import INACTIVE_DAYS
from tests.bot.features.privacy.test_privacy import holds
from tests.support import query_plans
from tests.support.club import text
from tests.support.managing import (
    DAY,
    about_player,
    beat,
    confirm,
    forget,
    listed_in,
    panel,
    ranking,
    void,
)

LIMITED = "at most 100 points"


def numbers(club):
    """All that a recount writes."""
    queries = ("* FROM standings", "* FROM gains", "rating, rating_change, limited FROM seats")
    return [sorted(club.sql(f"SELECT {query}"), key=repr) for query in queries]


async def assert_a_recount_changes_nothing(club):
    live = numbers(club)
    club.sql("UPDATE standings SET points = 0")
    club.sql("UPDATE gains SET points = '{}'")
    club.sql("UPDATE seats SET limited = 'season' WHERE rating NOT NULL")
    club.sql("INSERT INTO recounts VALUES (?, 1)", club.guild.id)
    await club.restart()
    assert numbers(club) == live


async def test_a_second_account_never_lifts_its_owner_past_someone_who_beat_three(
    club, monkeypatch
):
    monkeypatch.setattr(limits, "RATED_PER_PAIR_PER_DAY", 3)
    await club.boss.select(await panel(club, "Seasons"), ["1"], custom_id="season-length")
    owner, second = club.ann, club.join("second")
    assert LIMITED not in text(await beat(club, owner, second))
    board = await beat(club, owner, second)
    await forget(club, second)
    assert "**1600** (+21)" in text(board)
    assert LIMITED in text(board)
    statements = await query_plans.trace(club.env.bot.app.db)
    assert "**1600** (+0)" in text(await beat(club, owner, second))
    await forget(club, second)
    assert not holds(club, second.id)
    assert "unrated: a pair has 3" in text(await beat(club, second, owner))
    await club.env.advance_time(DAY + 1)
    assert "**1600** (+0)" in text(await beat(club, owner, second))

    for loser in (club.bob, club.boss, club.join("dan")):
        assert LIMITED not in text(await beat(club, club.cat, loser))
    table = (await club.slash(club.ann, "leaderboard")).response
    all_time = listed_in(table)
    await club.pick(club.ann, table, "1")
    for rows in (all_time, listed_in(table), await ranking(club, period="month")):
        assert [name for name, _ in rows[:2]] == ["cat", "ann"]
        assert rows == sorted(rows, key=lambda row: -row[1])
    assert "number 2 here" in text((await club.slash(club.ann, "stats")).response)
    await void(club, 4)  # It was unrated.
    assert await ranking(club) == all_time
    plans = query_plans.plans(club.database, [sql for sql in statements if "gains" in sql])
    assert len(plans) >= 3
    assert {sql: found for sql, plan in plans.items() if (found := query_plans.scans(plan))} == {}
    await assert_a_recount_changes_nothing(club)


async def test_matches_with_someone_forgotten_do_not_limit_an_older_opponent(club, monkeypatch):
    monkeypatch.setattr(limits, "RATED_PER_PAIR_PER_DAY", 1)
    await beat(club, club.cat, club.boss)
    await beat(club, club.ann, club.bob)
    await forget(club, club.bob)
    shown = text(await beat(club, club.ann, club.cat))
    assert "(+" in shown
    assert LIMITED not in shown


async def test_matches_from_before_the_limit_keep_their_points_in_a_recount(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(scoring, "GAIN_LIMIT", None)
        for _ in range(3):
            await beat(club, club.ann, club.bob)
    club.sql("DELETE FROM gains")  # Now the file holds what a migrated one does.
    assert dict(await ranking(club))["ann"] > 1650
    await beat(club, club.ann, club.bob)
    await assert_a_recount_changes_nothing(club)


async def test_a_new_season_has_its_own_limit_and_a_reset_renews_them_all(club):
    await beat(club, club.bob, club.ann)
    await club.env.advance_time(31 * DAY)
    await club.boss.select(await panel(club, "Seasons"), ["1"], custom_id="season-length")
    await beat(club, club.ann, club.bob)
    assert LIMITED in text(await beat(club, club.ann, club.bob))
    assert (await ranking(club, period="month"))[0] == ("ann", 100)
    await club.env.advance_time(28 * DAY)
    await confirm(club, await about_player(club, club.ann, "Reset their rating"))
    assert LIMITED not in text(await beat(club, club.ann, club.bob))
    await assert_a_recount_changes_nothing(club)


def test_a_win_that_is_limited_only_in_the_season_says_so():
    periods = scoring.periods(0, season=1)
    before = {p: (scoring.newcomer(p, 1), scoring.newcomer(p, 2)) for p in periods}
    after, (won, _), _ = scoring.count(before, [{periods[-1]: 90}, {}], 100, 0)
    assert won == (1579, 79, "season")
    assert [pair[0].shown for pair in after.values()] == [1579, 79, 1510]


@pytest.mark.parametrize("seed", range(5))
def test_whatever_two_accounts_play_neither_passes_three_wins_over_three_people(seed):
    rng, rows, gains = random.Random(seed), {}, {}

    def play(pair, now):
        periods = scoring.periods(now, season=1 + int(now // (90 * DAY)))
        before = {p: [rows.get((p, n)) or scoring.newcomer(p, n) for n in pair] for p in periods}
        so_far = [gains.get(each, {}) for each in (pair, pair[::-1])]
        after, _, gained = scoring.count(before, so_far, scoring.GAIN_LIMIT, now)
        gains[pair], gains[pair[::-1]] = gained
        rows.update({(p, new.user_id): new for p in periods for new in after[p]})
        return [after[p][0].shown for p in periods]

    honest = [play((3, loser), 0) for loser in (4, 5, 6)][-1]
    pair = (1, 2)
    for day in range(0, 400, 2):
        pair = pair[::-1] if rng.random() < 0.1 else pair
        assert all(a < b for a, b in zip(play(pair, day * DAY), honest, strict=True))


async def test_equal_points_share_a_place_even_across_pages(club, monkeypatch):
    monkeypatch.setattr(ratings, "PAGE_SIZE", 3)
    await beat(club, club.ann, club.bob)
    await beat(club, club.cat, club.boss)
    club.sql("UPDATE standings SET points = points - 0.01 WHERE user_id = ?", club.cat.id)
    table = (await club.slash(club.cat, "leaderboard")).response
    assert (text(table).count("**1.** 🥇"), text(table).count("**3.** 🥉")) == (2, 1)
    await club.press(club.cat, table, "Next")
    assert "**3.** 🥉 `bob`" in text(table)
    assert "⋯\n**1.** 🥇 `cat`" in text(table)
    assert "number 1 here" in text((await club.slash(club.cat, "stats")).response)


async def test_the_inactive_drop_out_and_come_back_with_their_rating(club):
    await beat(club, club.ann, club.bob)
    await club.env.advance_time((INACTIVE_DAYS - 1) * DAY)
    await beat(club, club.cat, club.boss)
    assert len(await ranking(club)) == 4
    await club.env.advance_time(2 * DAY)
    table = (await club.slash(club.ann, "leaderboard")).response
    assert listed_in(table) == [("cat", 1579), ("boss", 1421)]
    assert "you are back with your 1579" in text(table)
    assert "**1579?** · back in the table" in text((await club.slash(club.ann, "stats")).response)
    await beat(club, club.ann, club.boss)
    (name, rating), *others = await ranking(club)
    assert (name, len(others)) == ("ann", 2)
    assert rating > 1600
