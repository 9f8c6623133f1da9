"""Discord sends a suggestion's label instead of its value if the player edits the command."""

import pytest

from tests.support import simulated
from tests.support.club import text


@pytest.fixture
def engine_workers(request):
    if needed := "compiled_engine" in request.fixturenames:
        request.getfixturevalue("compiled_engine")
    return int(needed)


@pytest.mark.parametrize("locale", ["en-US", "pl"])
@pytest.mark.parametrize("place", [0, -1], ids=["one step", "a bounce"])
async def test_move_takes_a_label(club, locale, place):
    await club.play(await club.start(), "2 0")
    with simulated.speaking(locale):
        choice = (await club.ann.autocomplete(club.channel, "move", "path", ""))[place]
        await club.slash(club.ann, "move", path=choice["name"])
    assert club.sql("SELECT moves FROM matches") == [("20" + choice["value"],)]


async def by_its_label(club, command):
    """Asks for the older of two matches, since the newer is the default."""
    for _ in range(2):
        await club.win()
    choices = await club.ann.autocomplete(club.channel, command, "match", "")
    (label,) = [choice["name"] for choice in choices if choice["value"] == "1"]
    return (await club.slash(club.ann, command, match=label)).response


async def test_replay_takes_a_label(club):
    replay = await by_its_label(club, "replay")
    assert replay.attachments
    assert "#1" in text(replay)


async def test_review_takes_a_label(club, compiled_engine):
    review = await by_its_label(club, "review")
    assert review.attachments
    assert "#1" in text(review)
