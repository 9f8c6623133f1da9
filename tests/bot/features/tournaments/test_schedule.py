from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.club import buttons, private_text, text
from tests.support.tournaments import dated, now

WARSAW = ZoneInfo("Europe/Warsaw")


async def set_start(club, answer, **options):
    asked = await club.slash(club.cat, "tournament", **options)
    await club.press(club.cat, asked.followups[0], answer)
    return asked.response


def sign_up_of_the_week(club):
    (overview,) = [message for message in club.public() if "Join" in buttons(message)]
    return overview


async def next_week(club):
    """Lets the start pass with too few players. Gives the next one, on Warsaw's clocks."""
    club.sql("UPDATE tournaments SET idle_weeks = 0")
    await club.restart(downtime=dated(sign_up_of_the_week(club)) - now(club) + 1)
    return datetime.fromtimestamp(dated(sign_up_of_the_week(club)), WARSAW).strftime("%d.%m %H:%M")


# In 2026, the clocks go forward on 29 March.
@pytest.mark.parametrize("stored_by_schema_15", [False, True])
@pytest.mark.parametrize("clock", ["02:30", "03:30"])
async def test_a_weekly_start_keeps_its_time_through_spring(club, clock, stored_by_schema_15):
    await set_start(club, "Yes, every week", start=f"22 marca o {clock}", timezone="Warszawa")
    for expected in ("29.03 03:30", f"05.04 {clock}"):
        if stored_by_schema_15:
            club.sql("UPDATE tournaments SET local_start = NULL")
        assert await next_week(club) == expected


async def test_a_weekly_start_that_schema_15_left_an_hour_late_returns(club):
    await set_start(club, "Yes, every week", start="22 March 2:30", timezone="Warsaw")
    for _ in range(2):
        await next_week(club)
    club.sql("UPDATE tournaments SET local_start = NULL, starts_at = starts_at + 3600 * (id = 3)")
    await club.restart(downtime=dated(sign_up_of_the_week(club)) - now(club) + 1)
    await club.env.advance_time(3600)
    assert (
        dated(sign_up_of_the_week(club)) == datetime(2026, 4, 12, 2, 30, tzinfo=WARSAW).timestamp()
    )


async def test_a_delay_gives_the_server_no_zone_and_can_still_repeat(club, valid_requests):
    asked = await club.slash(club.cat, "tournament", start="in 1 minute")
    assert "ignores summer time" in text(asked.followups[0])
    await club.press(club.cat, asked.followups[0], "Yes, every week")
    first = dated(asked.response)
    await next_week(club)
    assert dated(sign_up_of_the_week(club)) == first + 7 * 86_400
    assert "Which time zone" in private_text(await club.slash(club.ann, "tournament", start="20h"))


async def test_nor_does_a_delay_that_schema_15_stored_as_utc(club):
    await club.env.advance_time(7)
    await set_start(club, "Yes, once", start="in 1 hour")
    club.sql("UPDATE tournaments SET zone = 'UTC', local_start = NULL")
    assert "Which time zone" in private_text(await club.slash(club.ann, "tournament", start="20h"))
    await set_start_by_box(club, "20h", "UTC")
    assert "`UTC`" in private_text(await club.slash(club.ann, "tournament", start="20h"))


async def set_start_by_box(club, when, zone):
    panel = (await club.press(club.cat, sign_up_of_the_week(club), "Manage")).response
    box = await club.press(club.cat, panel, "Set the start")
    await club.cat.submit_modal(box, {"when": when, "zone": zone})
    await club.press(club.cat, panel, "Yes, once")


async def test_a_time_with_two_meanings_is_refused_with_both(club):
    refused = await club.slash(club.cat, "tournament", start="2/3 20:00", timezone="Warsaw")
    for month, day in ((2, 3), (3, 2)):
        meant = datetime(2026, month, day, 20, tzinfo=WARSAW).timestamp()
        assert f"<t:{meant:.0f}:F>" in private_text(refused)
    assert club.public() == []
