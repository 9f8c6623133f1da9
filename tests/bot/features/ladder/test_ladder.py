"""Who is listed, and in what order."""

import random

from bot.core import limits
from bot.features.ladder import scoring
from bot.features.ladder.ratings import INACTIVE_DAYS
from tests.bot.features.privacy.test_privacy import holds
from tests.support.club import text
from tests.support.managing import DAY, beat, forget, listed_in, panel, ranking, void


async def test_a_second_account_never_lifts_its_owner_past_someone_who_beat_several(
    club, monkeypatch
):
    monkeypatch.setattr(limits, "RATED_PER_PAIR_PER_DAY", 3)
    seasons = await panel(club, "Seasons")
    await club.boss.select(seasons, ["1"], custom_id="season-length")
    owner, second = club.ann, club.join("second")
    await beat(club, owner, second)
    assert await ranking(club) == [("ann", 1579), ("second", 1421)]
    for _ in range(2):
        await forget(club, second)
        assert "(+" in text(await beat(club, owner, second))
    await forget(club, second)
    assert not holds(club, second.id)
    assert "unrated: a pair has 3" in text(await beat(club, second, owner))
    await club.env.advance_time(DAY + 1)
    assert "(+" in text(await beat(club, owner, second))

    for loser in (club.bob, club.boss):
        await beat(club, club.cat, loser)
    await forget(club, club.bob)  # That takes nothing from whoever beat him.
    table = (await club.slash(club.ann, "leaderboard")).response
    (first, honest), (following, farmed), *_ = before = listed_in(table)
    assert (first, following) == ("cat", "ann")
    assert farmed > honest
    assert "Have beaten 2 different people" in text(table)
    assert "number 2 here" in text((await club.slash(club.ann, "stats")).response)
    await club.pick(club.ann, table, "1")
    for rows in (listed_in(table), await ranking(club, period="month")):
        assert [name for name, _ in rows[:2]] == ["cat", "ann"]

    await void(club, 4)  # Unrated, so working it all out again must change nothing.
    assert await ranking(club) == before


async def test_matches_with_someone_forgotten_do_not_cap_an_older_opponent(club, monkeypatch):
    monkeypatch.setattr(limits, "RATED_PER_PAIR_PER_DAY", 1)
    await beat(club, club.cat, club.boss)
    await beat(club, club.ann, club.bob)
    await forget(club, club.bob)
    assert "(+" in text(await beat(club, club.ann, club.cat))


def test_whatever_is_played_a_player_is_grouped_by_the_people_they_beat():
    rng, periods = random.Random(1), scoring.periods(0, season=1)
    for _ in range(20):
        rows = {(p, n): scoring.newcomer(p, n) for p in periods for n in range(1, 6)}
        beaten = {n: set() for n in range(1, 6)}
        for _ in range(15):
            pair = rng.choice([(1, 2), rng.sample(range(2, 6), 2)])
            beaten[pair[0]].add(pair[1])
            after, _ = scoring.count({p: [rows[p, n] for n in pair] for p in periods}, 0)
            rows |= {(p, new.user_id): new for p in periods for new in after[p]}
        for (_, player), row in rows.items():
            assert row.beaten == min(max(len(beaten[player]), 1), scoring.SEVERAL)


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
