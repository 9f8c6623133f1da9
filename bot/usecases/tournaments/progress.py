"""How a tournament moves on by itself: results, no-shows, new rounds and its end."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.usecases.app import App, Lock
from bot.usecases.downtime import Outage
from rules import Pace, Side
from rules.tournament import Decision, Fixture
from storage import matches, tournaments
from storage.database import Session
from storage.tournaments import ReadyCheck, Stage, StoredFixture, Tournament

log = logging.getLogger(__name__)

SIGN_UP_DAYS = 14
NO_SHOWS_ALLOWED = 1

Change = Callable[[], Awaitable[None]]


def wait(pace: Pace) -> int:
    """The seconds that players have to say they are ready."""
    return 600 if pace.live else 86_400


def next_due(tournament: Tournament) -> float | None:
    if tournament.stage is Stage.OPEN:
        return tournament.created_at + SIGN_UP_DAYS * 86_400
    deadlines = [stored.deadline for stored in tournament.fixtures if stored.counting_down]
    return min(deadlines, default=None) if tournament.active else None


async def current(app: App, tournament_id: int) -> Tournament | None:
    async with app.lock(Lock.TOURNAMENT, tournament_id):
        return await tournaments.get(app.db, tournament_id)


async def bring_up_to_date(app: App, tournament_id: int, now: float) -> Tournament | None:
    async with app.lock(Lock.TOURNAMENT, tournament_id):
        tournament = await tournaments.get(app.db, tournament_id)
        # Most looks find nothing to do, and those should not hold up anyone's move.
        if not tournament or not await _due(app.db, tournament, app.outage, now):
            return tournament
        async with app.db.transaction() as tx:
            return await catch_up(tx, tournament, app.outage, now)


async def catch_up(tx: Session, tournament: Tournament, outage: Outage, now: float) -> Tournament:
    while changes := await _due(tx, tournament, outage, now):
        for change in changes:
            await change()
        await tournaments.mark_behind(tx, tournament.id)
        reloaded = await tournaments.get(tx, tournament.id)
        if not reloaded:
            break
        tournament = reloaded
    return tournament


async def _due(db: Session, tournament: Tournament, outage: Outage, now: float) -> list[Change]:
    """The next changes, if there are any. It writes nothing itself."""
    if tournament.stage is Stage.OPEN:
        if now >= (next_due(tournament) or 0):
            return [partial(tournaments.update, db, tournament.id, stage=Stage.CANCELLED)]
        forgotten = [entrant for entrant in tournament.entrants if not entrant.user_id]
        return [partial(tournaments.strike_off, db, entrant) for entrant in forgotten]
    if tournament.stage is not Stage.RUNNING:
        return []
    draw = tournament.draw
    changes: list[Change] = [
        partial(tournaments.update_entrant, db, entrant, out=True)
        for entrant in tournament.entrants
        if not entrant.out
        and (not entrant.user_id or draw.no_shows(entrant.seed or 0) > NO_SHOWS_ALLOWED)
    ]
    if changes:
        return changes
    # After the bot was away, those who could not answer get time to.
    earliest = outage.ended_at + wait(tournament.terms.pace) / 2
    for stored in (each for each in tournament.fixtures if not each.fixture.decision):
        update = partial(tournaments.update_fixture, db, stored)
        fixture = draw.settled(await _played(db, stored))
        if not fixture.decision and stored.counting_down and not outage.causes:
            if stored.deadline < earliest:
                changes.append(partial(update, deadline=earliest, ready_check=ReadyCheck.BEHIND))
            elif stored.deadline <= now:
                fixture = fixture.awarded(Decision.NO_SHOW, filter(None, [stored.ready]))
        if fixture.decision:
            changes.append(partial(update, decision=fixture.decision, winner=fixture.winner))
    if changes or not draw.round_is_over:
        return changes
    if draw.finished:
        return [partial(_finish, db, tournament)]
    deadline = now + wait(tournament.terms.pace)
    return [partial(tournaments.add_round, db, tournament.id, draw.next_round(), deadline)]


async def _played(db: Session, stored: StoredFixture) -> Fixture:
    """A match that is void for the ratings still has a winner here."""
    fixture = stored.fixture
    played = await matches.get(db, stored.match_id) if stored.match_id else None
    if not (played and (outcome := played.match.outcome)):
        return fixture
    return fixture.awarded(Decision.PLAYED, [fixture.players[outcome.winner is Side.SECOND]])


async def _finish(db: Session, tournament: Tournament) -> None:
    champion_id = tournament.user_id(tournament.draw.champion)
    await tournaments.update(db, tournament.id, stage=Stage.FINISHED, champion_id=champion_id)
    log.info("tournament %d is finished", tournament.id)
