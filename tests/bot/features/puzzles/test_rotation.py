"""A book that has grown changes nobody's puzzle of the day."""

import hashlib

import pytest

from bot.features.puzzles.puzzle_book import DAY, book, of_the_day
from storage.puzzles import Rotation
from tests.bot.features.puzzles.test_puzzles import newest, now, open_puzzle

RELEASED = 763
# Days on which the release goes back to its first puzzle.
SECOND_ROUND, THIRD_ROUND = 21_571, 22_334


def rotations(club):
    return [Rotation(*row) for row in club.sql("SELECT * FROM puzzle_rotations")]


async def test_every_released_puzzle_has_its_day_and_then_every_new_one(club):
    later = rotations(club)
    picks = "\n".join(of_the_day(day, later).encode() for day in range(20_400, SECOND_ROUND))
    # From the release's own `of_the_day`.
    assert hashlib.sha256(picks.encode()).hexdigest()[:16] == "3c15f7817acea008"
    following = [of_the_day(SECOND_ROUND + ahead, later) for ahead in range(len(book()))]
    assert following == book()[RELEASED:] + book()[:RELEASED]


@pytest.mark.parametrize(
    ("day", "released_pick", "new_from"),
    [
        (SECOND_ROUND - 2, 762, SECOND_ROUND),
        (SECOND_ROUND - 1, 763, THIRD_ROUND),
        (SECOND_ROUND, 1, THIRD_ROUND),
        (22_000, 430, THIRD_ROUND),
    ],
)
async def test_a_late_upgrade_changes_no_day_that_anyone_has_seen(
    club, day, released_pick, new_from
):
    club.sql("DELETE FROM puzzle_rotations")  # The release has none.
    await club.restart(downtime=(day + 0.5) * DAY - now(club))
    await open_puzzle(club, club.ann)
    assert newest(club).id == released_pick
    for seen in (day - 1, day + 1):
        assert of_the_day(seen, rotations(club)) == of_the_day(seen)

    await club.restart(downtime=(new_from + 0.5) * DAY - now(club))
    await club.slash(club.boss, "puzzle", post=True)
    board = await open_puzzle(club, club.ann)
    assert newest(club).id == RELEASED + 1
    assert await club.public()[-1].attachments[0].read() == await board.attachments[0].read()
    assert len(rotations(club)) == 1
