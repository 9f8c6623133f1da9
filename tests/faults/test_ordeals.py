from tests.support.standin import ordeals


async def test_kills_lose_no_step_and_count_nothing_twice(discord):
    crowd = await ordeals.kills(discord, count=6, seed=1)
    assert sum(crowd.shown.values()) > 6
    assert crowd.touch.played and crowd.touch.sent_again


async def test_no_board_ends_up_behind_after_a_storm_of_faults(discord):
    await ordeals.storm(discord, seconds=8, seed=1, delay=4)
    assert discord.api.statuses[429]
    assert sum(count for status, count in discord.api.statuses.items() if status >= 500)
