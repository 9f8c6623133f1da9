"""What one result does to a ladder's tables. A match's end and a recount both come here."""

from collections.abc import Mapping
from datetime import UTC, datetime

from openskill.models import PlackettLuce

from storage.seats import RatingChange
from storage.standings import ALL_TIME, Standing

START_RATING = 1500
# A table ranks first by how many different people a player has beaten, up to this many. So no
# number of wins over one account passes someone who has beaten several.
SEVERAL = 3

# With this beta a gap of 400 points means odds of about ten to one, as in Elo.
_MODEL = PlackettLuce(mu=START_RATING, sigma=250, beta=125, tau=12)

# A match's winner and loser.
Pair = tuple[Standing, Standing]


def month_of(now: float) -> int:
    day = datetime.fromtimestamp(now, UTC)
    return day.year * 100 + day.month


def periods(now: float, season: int | None) -> list[int]:
    """The tables that are running."""
    return [ALL_TIME, month_of(now), *([-season] if season else [])]


def newcomer(period: int, user_id: int) -> Standing:
    if period > ALL_TIME:
        return Standing(user_id, 0, 0)
    return Standing(user_id, _MODEL.mu, _MODEL.sigma)


def count(before: Mapping[int, Pair], now: float) -> tuple[dict[int, Pair], list[RatingChange]]:
    """The pair in each period afterwards, and the winner's and the loser's new rating."""
    rated = {period: _rated(pair) for period, pair in before.items() if period <= ALL_TIME}
    ratings = [
        RatingChange(round(new.points), round(new.points) - round(old.points))
        for old, new in zip(before[ALL_TIME], rated[ALL_TIME], strict=True)
    ]
    after = {}
    for period, pair in before.items():
        winner, loser = rated.get(period) or (
            old._replace(points=old.points + rating.change)
            for old, rating in zip(pair, ratings, strict=True)
        )
        after[period] = (
            _having_beaten(winner, loser.user_id)._replace(wins=winner.wins + 1, played_at=now),
            loser._replace(losses=loser.losses + 1, played_at=now),
        )
    return after, ratings


def _rated(pair: Pair) -> Pair:
    teams = _MODEL.rate([[_MODEL.rating(old.points, old.deviation)] for old in pair])
    winner, loser = (
        old._replace(points=new.mu, deviation=new.sigma)
        for old, (new,) in zip(pair, teams, strict=True)
    )
    return winner, loser


def _having_beaten(winner: Standing, loser_id: int) -> Standing:
    """A forgotten person drops out of `victims`, so one who comes back is not a second person."""
    if winner.beaten == SEVERAL or loser_id in winner.victims:
        return winner
    victims = (*winner.victims, loser_id)
    beaten = max(winner.beaten, len(victims))
    return winner._replace(beaten=beaten, victims=() if beaten == SEVERAL else victims)
