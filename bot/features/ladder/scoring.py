"""What one result does to a ladder's tables. A match's end and a recount both come here."""

import math
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from openskill.models import PlackettLuce

from storage.seats import Limited, RatingChange
from storage.standings import ALL_TIME, Gains, Period, Standing

START_RATING = 1500
# The net points that repeated wins over one opponent can give. A newcomer gets 79 for one win,
# and 205 for beating three people.
GAIN_LIMIT = 100

# With this beta a gap of 400 points means odds of about ten to one, as in Elo.
_MODEL = PlackettLuce(mu=START_RATING, sigma=250, beta=125, tau=12)

# A match's winner and loser.
Pair = tuple[Standing, Standing]


class Counted(NamedTuple):
    """Each list has the winner's, and then the loser's."""

    tables: dict[Period, Pair]
    ratings: list[RatingChange]
    gains: list[Gains]


def month_of(now: float) -> Period:
    day = datetime.fromtimestamp(now, UTC)
    return Period(month=day.year * 100 + day.month)


def periods(now: float, season: int | None) -> list[Period]:
    """The tables that are running."""
    return [ALL_TIME, month_of(now), *([Period(season=season)] if season else [])]


def newcomer(period: Period, user_id: int) -> Standing:
    return Standing(user_id, 0, 0) if period.month else Standing(user_id, _MODEL.mu, _MODEL.sigma)


def count(
    before: Mapping[Period, Pair], gains: Sequence[Gains], limit: int | None, now: float
) -> Counted:
    """`gains` is what the winner has had from the loser so far, and the loser from the winner."""

    def room(period: Period) -> float:
        """A win that takes the lead is worth all its points, so that an upset counts in full."""
        gained = gains[0].get(period, 0)
        return max(0, limit - gained) if limit and gained > 0 else math.inf

    # A month's table shows the rating gained, so its limit holds the rating back too.
    month = month_of(now)
    rated, held_back = _rated(before[ALL_TIME], min(room(ALL_TIME), room(month)))
    limited = Limited.RATING if held_back else None
    changes = [new.shown - old.shown for old, new in zip(before[ALL_TIME], rated, strict=True)]
    after = {}
    for period, pair in before.items():
        winner, loser = rated
        if period.month:
            winner, loser = (
                old._replace(points=old.points + change)
                for old, change in zip(pair, changes, strict=True)
            )
        elif period.season:
            (winner, loser), held_back = _rated(pair, room(period))
            limited = limited or (Limited.SEASON if held_back else None)
        after[period] = (
            winner._replace(wins=winner.wins + 1, played_at=now),
            loser._replace(losses=loser.losses + 1, played_at=now),
        )
    return Counted(
        after,
        [
            RatingChange(rated[0].shown, changes[0], limited),
            RatingChange(rated[1].shown, changes[1]),
        ],
        [
            {p: so_far.get(p, 0) + after[p][n].shown - before[p][n].shown for p in before}
            for n, so_far in enumerate(gains)
        ],
    )


def _rated(pair: Pair, room: float) -> tuple[Pair, bool]:
    """Also whether the winner would have gained more than there is room for."""
    teams = _MODEL.rate([[_MODEL.rating(old.points, old.deviation)] for old in pair])
    winner, loser = (
        old._replace(points=new.mu, deviation=new.sigma)
        for old, (new,) in zip(pair, teams, strict=True)
    )
    if held_back := winner.shown - pair[0].shown > room:
        winner = winner._replace(points=pair[0].points + room)
    return (winner, loser), held_back
