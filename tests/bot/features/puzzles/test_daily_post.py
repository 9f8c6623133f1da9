"""The hour and time zone of the daily puzzle's post."""

from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.features.puzzles.daily_post import moment_of
from bot.features.puzzles.puzzle_book import DAY
from storage.daily_posts import PostTime
from tests.bot.features.puzzles.test_puzzles import now, today
from tests.support.club import buttons, private_text, text


@pytest.mark.parametrize(
    "zone",
    [
        "UTC",
        "Europe/Warsaw",
        "Europe/Dublin",
        "America/New_York",
        "Australia/Lord_Howe",
        "Etc/GMT-14",
    ],
)
def test_every_local_day_gets_one_post_with_the_next_puzzle(zone):
    for hour in range(24):
        moments = [moment_of(PostTime(60 * hour, zone), day) for day in range(20_820, 21_190)]
        local = [datetime.fromtimestamp(moment, ZoneInfo(zone)) for moment in moments]
        assert {(b.date() - a.date()).days for a, b in pairwise(local)} == {1}
        # On one night of the year, the clocks may skip the chosen time.
        assert sum((each.hour, each.minute) != (hour, 0) for each in local) <= 1


async def type_time(club, panel, time, zone):
    box = await club.press(club.boss, panel, "Change the time")
    return await club.boss.submit_modal(box, {"time": time, "zone": zone})


async def test_a_manager_chooses_the_time_and_each_day_still_gets_one_post(club, valid_requests):
    def posts():
        return [message for message in club.public() if "Solve it" in buttons(message)]

    panel = (await club.slash(club.boss, "help")).response
    for label in ("Set up", "Daily post", "Post it here"):
        await club.press(club.boss, panel, label)
    assert len(posts()) == 1
    for time, zone, cause in (
        ("25:00", "UTC", "no such time of day"),
        ("Friday 20:00", "UTC", "no such time of day"),
        ("6", "UTC", "before or after noon"),
        ("6pm", "Narnia", "do not know that time zone"),
    ):
        assert cause in private_text(await type_time(club, panel, time, zone))
    await type_time(club, panel, "um 6 Uhr abends", "Warschau")
    assert "**18:00** in `Europe/Warsaw`" in text(panel)
    await club.press(club.boss, panel, "Keep the old time")
    await type_time(club, panel, "6pm", "UTC-5")
    evening = (today(club) + 1) * DAY + 23 * 3600
    assert f"**18:00** in `UTC-5`, which is <t:{evening}:t>" in text(panel)
    assert club.sql("SELECT minute, zone FROM puzzle_posts") == [(0, "UTC")]
    save = buttons(panel)["Save this time"]["custom_id"]
    assert "Manage Server" in private_text(await club.forge(club.ann, panel, save))
    await club.press(club.boss, panel, "Save this time")
    assert f"The next one: <t:{evening}:F>" in text(panel)

    await club.env.advance_time(evening - 60 - now(club))
    await club.restart()
    assert len(posts()) == 1
    await club.env.advance_time(2 * 3600)
    assert len(posts()) == 2
    # Midnight UTC has passed, and the post still opens the puzzle that it shows.
    opened = private_text(await club.press(club.ann, posts()[-1], "Solve it"))
    assert text(posts()[-1]).splitlines()[0] in opened
    assert "That day is over" not in opened

    # Today's post has not come yet, and its new time is already past.
    await type_time(club, panel, "0:30", "utc")
    assert "comes at once" in text(panel)
    await club.press(club.boss, panel, "Save this time")
    await club.env.advance_time(23 * 3600)
    assert len({text(post) for post in posts()}) == len(posts()) == 3
