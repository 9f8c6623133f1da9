"""A league's calendar: when its fixtures open, when it posts its news, and how it ends.

`timed_from` is its start. An outage moves none of its dates.
"""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from bot.core.app import App
from bot.core.delivery import Delivery
from bot.core.refusal import Refusal
from rules import league
from rules.tournament import Format
from storage import calls, tournaments
from storage.session import Session
from storage.stored_tournament import Setup, Tournament

DAY = 86_400
_WEEK = 7 * DAY
_USUAL_DAYS = 28


class Occasion(Enum):
    START = auto()
    WEEK = auto()
    LAST_CALL = auto()


class News(NamedTuple):
    """`stragglers` are seeds."""

    tournament: Tournament
    occasion: Occasion
    stragglers: list[int]


def with_days(setup: Setup) -> Setup:
    """Its matches come one by one over weeks, like any others, so it takes no thread."""
    if setup.format is not Format.LEAGUE:
        if setup.days is not None:
            raise Refusal("Only a league lasts for days. Leave out `days`, or choose a league.")
        return setup
    days = _USUAL_DAYS if setup.days is None else setup.days
    require_days(days)
    return setup._replace(days=days, may_thread=False)


def require_days(days: int) -> None:
    if days not in league.DAYS:
        least, most = league.DAYS[0], league.DAYS[-1]
        raise Refusal("A league lasts {least} to {most} days.", least=least, most=most)


def ends_at(tournament: Tournament) -> float:
    assert tournament.ends_at
    return tournament.ends_at


def length(tournament: Tournament) -> int:
    """In days, with its extensions."""
    return round((ends_at(tournament) - tournament.timed_from) / DAY)


def week(tournament: Tournament) -> int:
    """Counted from 1, as of its latest news."""
    return round(tournament.news_at - tournament.timed_from) // _WEEK + 1


def next_opening(tournament: Tournament) -> float | None:
    all_open = tournament.draw.round == tournament.draw.rounds
    return None if all_open else tournament.timed_from + week(tournament) * _WEEK


def _last_call(tournament: Tournament) -> float:
    return ends_at(tournament) - (2 if length(tournament) >= 7 else 1) * DAY


def _news_times(tournament: Tournament) -> list[float]:
    """The last call stands in for a week's news that would come within a day of it, or later."""
    start, last_call = tournament.timed_from, _last_call(tournament)
    weekly = (start + days * DAY for days in range(0, length(tournament), 7))
    return [*(at for at in weekly if at + 1.5 * DAY < last_call), last_call]


def next_due(tournament: Tournament) -> float:
    later = (at for at in _news_times(tournament) if at > tournament.news_at)
    return next(later, ends_at(tournament))


def due(db: Session, tournament: Tournament, now: float) -> list[Callable[[], Awaitable[None]]]:
    """The next change that the calendar brings. News that was missed gives way to the latest."""
    passed = [at for at in _news_times(tournament) if tournament.news_at < at <= now]
    if passed:
        return [
            partial(tournaments.update, db, tournament.id, news_at=passed[-1], news_tried_at=None)
        ]
    draw, end = tournament.draw, ends_at(tournament)
    if tournament.news_at and (
        opened := league.opening(draw, tournament.days or 0, week(tournament))
    ):
        return [partial(tournaments.add_round, db, tournament.id, opened, end)]
    return [partial(_close, db, tournament)] if end <= now and not draw.round_is_over else []


async def _close(db: Session, tournament: Tournament) -> None:
    """Both have tried a match that is still running, so it goes on outside the league."""
    made = await calls.in_league(db, tournament.id)
    for stored in (each for each in tournament.fixtures if not each.fixture.decision):
        tried = [seed for seed in stored.fixture.players if (stored.id, seed) in made]
        closed = league.at_the_end(stored.fixture, tried)
        await tournaments.update_fixture(db, stored, decision=closed.decision, winner=closed.winner)


async def post_news(
    app: App, tournament: Tournament, send: Callable[[News], Awaitable[int | Delivery]], now: float
) -> bool:
    """False if Discord is in trouble."""
    if not tournament.active or tournament.news_at <= tournament.posted_news_at:
        return True
    if not tournament.news_tried_at:
        await tournaments.update(app.db, tournament.id, news_tried_at=now)
    if await send(await _news(app.db, tournament)) is Delivery.FAILED:
        return False
    await tournaments.update(app.db, tournament.id, posted_news_at=tournament.news_at)
    return True


async def _news(db: Session, tournament: Tournament) -> News:
    """A straggler has a fixture to play and has not tried for a week. At the last call, all are."""
    behind = {seed for each in tournament.fixtures if each.waiting for seed in each.fixture.players}
    if tournament.news_at == _last_call(tournament):
        return News(tournament, Occasion.LAST_CALL, sorted(behind))
    made = (await calls.in_league(db, tournament.id)).values()
    trying = {call.seed for call in made if call.tried_at >= tournament.news_at - _WEEK}
    occasion = Occasion.WEEK if tournament.posted_news_at else Occasion.START
    return News(tournament, occasion, sorted(behind - trying))
