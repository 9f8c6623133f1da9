"""How a tournament moves on by itself: its start, results, no-shows, new rounds and its end."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.core.app import App
from bot.core.downtime import Outage
from bot.features.ladder import START_RATING
from bot.features.tournaments import league
from bot.features.tournaments.events import TournamentChanged
from bot.features.tournaments.matching import cheapest_matching
from rules import Side
from rules.arena import arena_fixtures
from rules.swiss import swiss_round
from rules.tournament import Decision, Fixture, Format
from storage import standings, tournaments
from storage.session import Session, Transaction
from storage.stored_tournament import ReadyCheck, Stage, StoredFixture, Tournament

log = logging.getLogger(__name__)

SIGN_UP_DAYS = 14
NO_SHOWS_ALLOWED = 1

Change = Callable[[], Awaitable[None]]
# Whether a server, the first, still has a person. Raises `Unanswered`.
IsMember = Callable[[int, int], Awaitable[bool]]


def wait(tournament: Tournament) -> int:
    """The seconds that players have to say they are ready."""
    if tournament.format is Format.ARENA:
        return 120
    return 600 if tournament.terms.pace.live else 86_400


def sign_up_ends(tournament: Tournament) -> float:
    return tournament.starts_at or tournament.created_at + SIGN_UP_DAYS * 86_400


def next_due(tournament: Tournament) -> float | None:
    if tournament.stage is Stage.OPEN:
        return sign_up_ends(tournament)
    if tournament.format is Format.LEAGUE:
        return league.next_due(tournament) if tournament.active else None
    deadlines = [stored.deadline for stored in tournament.fixtures if stored.counting_down]
    if tournament.ends_at and not tournament.time_is_up:
        deadlines.append(tournament.ends_at)
    return min(deadlines, default=None) if tournament.active else None


async def current(app: App, tournament_id: int) -> Tournament | None:
    async with app.lock("tournament", tournament_id):
        return await tournaments.get(app.db, tournament_id)


async def when_forgotten(app: App, tx: Transaction, user_id: int) -> None:
    await tournaments.keep_removals_unnamed(tx, user_id)
    for tournament_id in await tournaments.mark_behind_involving(tx, user_id):
        app.announce_after(tx, TournamentChanged(tournament_id))


def one_at_a_time(app: App) -> asyncio.Lock:
    """Around a long transaction that many can be due for, so that a move waits for one at most."""
    return app.lock("tournaments moving on")


async def when_banned(app: App, tx: Transaction, chat_id: int, user_id: int) -> None:
    """They leave the chat's sign-ups. A tournament that has started goes on."""
    for tournament_id in await tournaments.signed_up_by(tx, user_id, chat_id):
        tournament = await tournaments.get(tx, tournament_id)
        if tournament and (entrant := tournament.entrant(user_id)):
            await tournaments.strike_off(tx, entrant)
            await tournaments.mark_behind(tx, tournament_id)
            app.announce_after(tx, TournamentChanged(tournament_id))


async def bring_up_to_date(app: App, tournament_id: int, now: float) -> Tournament | None:
    async with app.lock("tournament", tournament_id):
        tournament = await tournaments.get(app.db, tournament_id)
        # Most looks find nothing to do, and those should not hold up anyone's move.
        if tournament and _due(app.db, tournament, app.outage, now):
            async with one_at_a_time(app), app.db.transaction() as tx:
                # A ban does not wait for the tournament's lock.
                tournament = await tournaments.get(tx, tournament_id) or tournament
                tournament = await catch_up(tx, tournament, app.outage, now)
        while tournament and _needs_a_swiss_round(tournament):
            # Too slow for a transaction. The tournament's lock keeps the draw as it is.
            fixtures = await asyncio.to_thread(swiss_round, tournament.draw, cheapest_matching)
            async with app.db.transaction() as tx:
                await _open(tx, tournament, fixtures, now)
                tournament = await catch_up(tx, await _reload(tx, tournament), app.outage, now)
        return tournament


def _needs_a_swiss_round(tournament: Tournament) -> bool:
    running = tournament.format is Format.SWISS and tournament.stage is Stage.RUNNING
    return running and tournament.draw.round_is_over and not tournament.draw.finished


async def catch_up(tx: Session, tournament: Tournament, outage: Outage, now: float) -> Tournament:
    """All that is due, except pairing a Swiss round and the `finish`."""
    while changes := _due(tx, tournament, outage, now):
        for change in changes:
            await change()
        tournament = await _reload(tx, tournament)
    return tournament


async def _reload(tx: Session, changed: Tournament) -> Tournament:
    await tournaments.mark_behind(tx, changed.id)
    tournament = await tournaments.get(tx, changed.id)
    assert tournament
    return tournament


async def begin(tx: Session, tournament: Tournament, now: float) -> None:
    ratings = {}
    for entrant in tournament.entrants:
        chat_id = tournament.place.chat_id
        found = await standings.get(tx, chat_id, standings.ALL_TIME, entrant.user_id or 0)
        ratings[entrant] = found.points if found else START_RATING
    # The sort is stable, so equal ratings keep the order of joining.
    for seed, entrant in enumerate(sorted(ratings, key=lambda each: -ratings[each]), 1):
        await tournaments.update_entrant(tx, entrant, seed=seed)
    lasts = 60 * (tournament.minutes or 0) + league.DAY * (tournament.days or 0)
    ends_at = now + lasts if lasts else None
    await tournaments.update(
        tx, tournament.id, stage=Stage.RUNNING, ends_at=ends_at, timed_from=now, shown_at=0
    )


def _due(db: Session, tournament: Tournament, outage: Outage, now: float) -> list[Change]:
    """The next changes, if there are any. It writes nothing itself."""
    if tournament.stage is Stage.OPEN:
        return _sign_up(db, tournament, outage, now)
    if tournament.stage is not Stage.RUNNING:
        return []
    if tournament.format is Format.LEAGUE:
        return (
            _departures(db, tournament)
            or _decisions(db, tournament, outage, now)
            or league.due(db, tournament, now)
        )
    return (
        _departures(db, tournament)
        or _lost_time(db, tournament, outage)
        or _arena_clock(db, tournament, outage, now)
        or _decisions(db, tournament, outage, now)
        or _pairings(db, tournament, outage, now)
    )


def _sign_up(db: Session, tournament: Tournament, outage: Outage, now: float) -> list[Change]:
    if forgotten := [entrant for entrant in tournament.entrants if not entrant.user_id]:
        return [partial(tournaments.strike_off, db, entrant) for entrant in forgotten]
    if now < sign_up_ends(tournament) or _is_stopped(tournament, outage):
        return []
    if tournament.starts_at and len(tournament.entrants) in tournament.format.players:
        return [partial(begin, db, tournament, now)]
    return [partial(tournaments.update, db, tournament.id, stage=Stage.CANCELLED)]


def _departures(db: Session, tournament: Tournament) -> list[Change]:
    lenient = tournament.format in (Format.ARENA, Format.LEAGUE)
    absences = {} if lenient else tournament.draw.absences()
    return [
        partial(tournaments.update_entrant, db, entrant, out=True)
        for entrant in tournament.entrants
        if not entrant.out
        and (not entrant.user_id or absences.get(entrant.seed or 0, 0) > NO_SHOWS_ALLOWED)
    ]


def _lost_time(db: Session, tournament: Tournament, outage: Outage) -> list[Change]:
    """Ready checks and an arena are lengthened by the time that nobody could play."""
    last = outage.last_in(tournament.place.chat_id)
    since = max(last.since, tournament.timed_from)
    if (lost := last.ended_at - since) <= 0 or _is_stopped(tournament, outage):
        return []
    changes: list[Change] = []
    for stored in (each for each in tournament.fixtures if each.counting_down):
        deadline = min(stored.deadline + lost, last.ended_at + wait(tournament))
        if deadline > stored.deadline:
            later = {"deadline": deadline, "ready_check": ReadyCheck.BEHIND}
            changes.append(partial(tournaments.update_fixture, db, stored, **later))
    update = partial(tournaments.update, db, tournament.id)
    if tournament.ends_at and since < tournament.ends_at and not tournament.time_is_up:
        changes.append(partial(update, ends_at=tournament.ends_at + lost))
    return changes and [*changes, partial(update, timed_from=last.ended_at)]


def _arena_clock(db: Session, tournament: Tournament, outage: Outage, now: float) -> list[Change]:
    if not tournament.ends_at or tournament.time_is_up or _is_stopped(tournament, outage):
        return []
    time_is_up = partial(tournaments.update, db, tournament.id, time_is_up=True)
    return [time_is_up] if tournament.ends_at <= now else []


def _decisions(db: Session, tournament: Tournament, outage: Outage, now: float) -> list[Change]:
    changes: list[Change] = []
    # After the bot was away, those who could not answer get time to.
    earliest = outage.last_in(tournament.place.chat_id).ended_at + wait(tournament) / 2
    resting = _resting(tournament)
    removed = {removal.user_id for removal in tournament.removals if removal.user_id}
    for stored in (each for each in tournament.fixtures if not each.fixture.decision):
        update = partial(tournaments.update_fixture, db, stored)
        fixture = _played(stored)
        # Whoever leaves resigns their match, and its result decides. Only a removal cannot wait.
        if not stored.match_id or not removed.isdisjoint(map(tournament.user_id, fixture.players)):
            fixture = tournament.draw.settled(fixture)
        called_off = tournament.time_is_up or not resting.isdisjoint(fixture.players)
        called_off = called_off or frozenset(fixture.players) in tournament.apart
        if not fixture.decision and stored.waiting and called_off:
            fixture = fixture.awarded(Decision.WITHDRAWAL, [])
        if not fixture.decision and stored.counting_down and not _is_stopped(tournament, outage):
            if stored.deadline < earliest:
                changes.append(partial(update, deadline=earliest, ready_check=ReadyCheck.BEHIND))
            elif stored.deadline <= now:
                fixture = fixture.awarded(Decision.NO_SHOW, filter(None, [stored.ready]))
        if fixture.decision:
            changes.append(partial(update, decision=fixture.decision, winner=fixture.winner))
        if fixture.decision is Decision.NO_SHOW and tournament.format is Format.ARENA:
            changes += [
                partial(tournaments.update_entrant, db, entrant, resting=True)
                for entrant in tournament.entrants
                if entrant.seed in fixture.players and entrant.seed != fixture.winner
            ]
    return changes


def _pairings(db: Session, tournament: Tournament, outage: Outage, now: float) -> list[Change]:
    draw = tournament.draw
    if draw.format is Format.ARENA and _is_stopped(tournament, outage):
        return []
    if draw.format is Format.ARENA and not tournament.time_is_up:
        fixtures = arena_fixtures(draw, _resting(tournament), tournament.apart)
        return [partial(_open, db, tournament, fixtures, now)] if fixtures else []
    if draw.round_is_over and not draw.finished and not draw.format.for_a_crowd:
        return [partial(_open, db, tournament, draw.next_round(), now)]
    return []


def _is_stopped(tournament: Tournament, outage: Outage) -> bool:
    return outage.stops(tournament.place.chat_id)


def _resting(tournament: Tournament) -> set[int]:
    return {entrant.seed for entrant in tournament.entrants if entrant.seed and entrant.resting}


def _played(stored: StoredFixture) -> Fixture:
    """A forfeit is a win like any other. Voiding a result later leaves the draw as it is."""
    fixture = stored.fixture
    if not stored.match_is_over:
        return fixture
    if not stored.match_winner:
        return fixture.awarded(Decision.WITHDRAWAL, [])
    return fixture.awarded(Decision.PLAYED, [fixture.players[stored.match_winner is Side.SECOND]])


async def _open(db: Session, tournament: Tournament, fixtures: list[Fixture], now: float) -> None:
    await tournaments.add_round(db, tournament.id, fixtures, now + wait(tournament))
    if tournament.format is not Format.ARENA:  # A new round is shown at once, even to a crowd.
        await tournaments.update(db, tournament.id, shown_at=0)


def is_played_out(tournament: Tournament) -> bool:
    pairing = tournament.format is Format.ARENA and not tournament.time_is_up
    return tournament.stage is Stage.RUNNING and not pairing and tournament.draw.finished


async def finish(app: App, tournament: Tournament, is_member: IsMember) -> None:
    """Crown the leaders, or else put out those who have left the server. Raises `Unanswered`."""
    champions = tournament.draw.champions
    leaders = [entrant for entrant in tournament.entrants if entrant.seed in champions]
    chat_id = tournament.place.chat_id
    gone = [each for each in leaders if not await is_member(chat_id, each.user_id or 0)]
    async with app.lock("tournament", tournament.id), app.db.transaction() as tx:
        stored = await tournaments.get(tx, tournament.id)
        if not stored or stored.version != tournament.version:
            return  # It changed while Discord was asked.
        for entrant in gone or leaders:
            await tournaments.update_entrant(tx, entrant, out=bool(gone), champion=not gone)
        if not gone:
            await tournaments.update(tx, tournament.id, stage=Stage.FINISHED)
            log.info("tournament %d is finished", tournament.id)
        await tournaments.mark_behind(tx, tournament.id)
