"""How a tournament moves on by itself. It reads only the database, so restarts are safe."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.usecases.app import App, Outage
from rules import Pace, Side
from rules.tournament import Decision, Fixture
from storage import matches, tournaments
from storage.database import Session
from storage.tournaments import Meeting, Notice, Stage, Tournament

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
    deadlines = [meeting.deadline for meeting in tournament.meetings if meeting.called]
    return min(deadlines, default=None) if tournament.active else None


async def current(app: App, tournament_id: int) -> Tournament | None:
    async with app.lock("tournament", tournament_id):
        return await tournaments.get(app.db, tournament_id)


async def advance(app: App, tournament_id: int, now: float) -> Tournament | None:
    async with app.lock("tournament", tournament_id):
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
        await tournaments.touch(tx, tournament.id)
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
    for meeting in (each for each in tournament.meetings if not each.fixture.decision):
        update = partial(tournaments.update_meeting, db, meeting)
        fixture = draw.settled(await _played(db, meeting))
        if not fixture.decision and meeting.called and not outage.causes:
            if meeting.deadline < earliest:
                changes.append(partial(update, deadline=earliest, notice=Notice.STALE))
            elif meeting.deadline <= now:
                fixture = fixture.awarded(Decision.NO_SHOW, filter(None, [meeting.ready]))
        if fixture.decision:
            changes.append(partial(update, decision=fixture.decision, winner=fixture.winner))
    if changes or not draw.round_is_over:
        return changes
    if draw.finished:
        return [partial(_finish, db, tournament)]
    deadline = now + wait(tournament.terms.pace)
    return [partial(tournaments.add_round, db, tournament.id, draw.next_round(), deadline)]


async def _played(db: Session, meeting: Meeting) -> Fixture:
    """A match that is void for the ratings still has a winner here."""
    fixture = meeting.fixture
    stored = await matches.get(db, meeting.match_id) if meeting.match_id else None
    if not (stored and (outcome := stored.match.outcome)):
        return fixture
    return fixture.awarded(Decision.PLAYED, [fixture.players[outcome.winner is Side.SECOND]])


async def _finish(db: Session, tournament: Tournament) -> None:
    champion_id = tournament.user_id(tournament.draw.champion)
    await tournaments.update(db, tournament.id, stage=Stage.FINISHED, champion_id=champion_id)
    log.info("tournament %d is finished", tournament.id)
