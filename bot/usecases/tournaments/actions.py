"""What people do in a tournament."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.usecases import limits, referee, resigning
from bot.usecases.app import Actor, App, Lock
from bot.usecases.events import TournamentChanged
from bot.usecases.ratings import START_RATING
from bot.usecases.refusal import Refusal, outdated
from bot.usecases.tournaments import progress
from rules.tournament import PLAYERS, Format
from storage import matches, names, standings, tournaments
from storage.database import Session
from storage.matches import NewMatch, StoredMatch
from storage.seats import Seat
from storage.tournaments import Entrant, ReadyCheck, Stage, StoredFixture, Tournament
from storage.values import Terms


class KickOff(NamedTuple):
    """`to_ping` is the player who was ready first, if they may have looked away since."""

    stored: StoredMatch
    to_ping: int | None


async def create(
    app: App,
    actor: Actor,
    name: str,
    format: Format,
    terms: Terms,
    rated: bool,
    post: Callable[[Tournament], Awaitable[int]],
) -> None:
    """`post` shows the sign-up and gives its message. If it cannot, there is no tournament."""
    # This posts again any that was deleted, which could otherwise be neither started nor cancelled.
    for earlier in await tournaments.organised_by(app.db, actor.user_id, actor.chat_id):
        await tournaments.mark_behind(app.db, earlier)
        app.events.announce(TournamentChanged(earlier))
    async with app.db.transaction() as tx:
        unfinished = await tournaments.organised_by(tx, actor.user_id, actor.chat_id)
        if len(unfinished) >= limits.OPEN_TOURNAMENTS:
            raise Refusal(
                "You are at the limit of {limit} unfinished tournaments. Cancel one first.",
                limit=limits.OPEN_TOURNAMENTS,
            )
        details = (name, format, terms, rated, actor.interaction_id, actor.now)
        added = await tournaments.add(tx, actor.place, actor.user_id, *details)
        await names.save(tx, actor.user_id, actor.chat_id, actor.name)
        created = await _find(tx, actor, added)
    try:
        message_id = await post(created)
    except Exception:
        await tournaments.delete(app.db, added)
        raise
    await tournaments.update(app.db, added, message_id=message_id)
    app.events.announce(TournamentChanged(added))


async def find(app: App, actor: Actor, tournament_id: int) -> Tournament:
    """The tournament, if it belongs to the chat that asks."""
    async with app.lock(Lock.TOURNAMENT, tournament_id):
        return await _find(app.db, actor, tournament_id)


async def waiting_for(app: App, actor: Actor) -> list[tuple[Tournament, StoredFixture]]:
    """The person's matches in this chat that start once both players are ready."""
    found = []
    for tournament_id in await tournaments.running_with(app.db, actor.user_id, actor.chat_id):
        tournament = await find(app, actor, tournament_id)
        entrant = tournament.entrant(actor.user_id)
        for stored in tournament.fixtures:
            if entrant and stored.waiting and entrant.seed in stored.fixture.players:
                found.append((tournament, stored))
    return found


async def to_manage(app: App, actor: Actor, tournament_id: int, moderator: bool) -> Tournament:
    tournament = await find(app, actor, tournament_id)
    _require_official(tournament, actor, moderator)
    _require_active(tournament)
    return tournament


async def join(app: App, actor: Actor, tournament_id: int) -> None:
    async with _changing(app, actor, tournament_id) as (tx, tournament):
        _require_open(tournament)
        if tournament.entrant(actor.user_id):
            raise Refusal("You have already joined.")
        if len(tournament.entrants) >= PLAYERS[-1]:
            raise Refusal("This tournament is full: it holds {limit} players.", limit=PLAYERS[-1])
        await tournaments.enter(tx, tournament_id, actor.user_id)
        await names.save(tx, actor.user_id, actor.chat_id, actor.name)


async def remove(app: App, actor: Actor, tournament_id: int, user_id: int, moderator: bool) -> None:
    """A match under way goes on outside the tournament, so that nobody can force a rated loss."""
    async with _changing(app, actor, tournament_id) as (tx, tournament):
        if user_id != actor.user_id:
            _require_official(tournament, actor, moderator)
        await _take_out(tx, tournament, _require_entrant(tournament, user_id))


async def leave(app: App, actor: Actor, tournament_id: int, confirmed: bool) -> Tournament | None:
    """Leaving a running tournament resigns its match, so unless `confirmed` this gives it back."""
    async with _changing(app, actor, tournament_id) as (tx, tournament):
        entrant = _require_entrant(tournament, actor.user_id)
        if tournament.stage is Stage.RUNNING and not confirmed:
            return tournament
        await _take_out(tx, tournament, entrant)
    for stored in await matches.playing_of(app.db, actor.user_id):
        if stored.tournament_id == tournament_id:
            await resigning.forfeit(app, actor.user_id, stored.id, actor.now)
    return None


async def _take_out(tx: Session, tournament: Tournament, entrant: Entrant) -> None:
    if tournament.stage is Stage.OPEN:
        await tournaments.strike_off(tx, entrant)
    else:
        await tournaments.update_entrant(tx, entrant, out=True)


async def start(app: App, actor: Actor, tournament_id: int, moderator: bool) -> None:
    async with _changing(app, actor, tournament_id) as (tx, tournament):
        orphaned = not tournament.organiser_id and bool(tournament.entrant(actor.user_id))
        _require_official(tournament, actor, moderator or orphaned)
        _require_open(tournament)
        if len(tournament.entrants) < PLAYERS[0]:
            raise Refusal("A tournament needs at least {least} players.", least=PLAYERS[0])
        ratings = {}
        for entrant in tournament.entrants:
            found = await standings.get(tx, actor.chat_id, standings.ALL_TIME, entrant.user_id or 0)
            ratings[entrant] = found.points if found else START_RATING
        # The sort is stable, so equal ratings keep the order of joining.
        for seed, entrant in enumerate(sorted(ratings, key=lambda each: -ratings[each]), 1):
            await tournaments.update_entrant(tx, entrant, seed=seed)
        await tournaments.update(tx, tournament_id, stage=Stage.RUNNING)


async def cancel(app: App, actor: Actor, tournament_id: int, moderator: bool) -> None:
    async with _changing(app, actor, tournament_id) as (tx, tournament):
        _require_official(tournament, actor, moderator)
        await tournaments.update(tx, tournament_id, stage=Stage.CANCELLED)


async def ready(
    app: App, actor: Actor, tournament_id: int, fixture_id: int, clicked_check: int | None
) -> KickOff | None:
    """The second player's word starts the match, and its ready check becomes the board.

    `fixture_id` 0 means whichever is theirs.
    """
    tournament = await find(app, actor, tournament_id)
    seed = _require_entrant(tournament, actor.user_id).seed
    theirs = max(
        (each.id for each in tournament.fixtures if seed in each.fixture.players), default=0
    )
    async with (
        app.lock(Lock.READY_CHECK, theirs),
        _changing(app, actor, tournament_id) as (tx, tournament),
    ):
        _require_entrant(tournament, actor.user_id)
        waiting = _waiting_fixture(tournament, seed, fixture_id)
        if waiting.ready == seed:
            raise Refusal("You are ready. The match starts as soon as your opponent is too.")
        if not waiting.ready:
            state = ReadyCheck.BEHIND if waiting.counting_down else waiting.ready_check
            await tournaments.update_fixture(tx, waiting, ready=seed, ready_check=state)
            return None
        first, second = (Seat.person(tournament.user_id(s) or 0) for s in waiting.fixture.players)
        pool = actor.chat_id if tournament.rated else None
        new = NewMatch(tournament.terms, first, second, pool, tournament_id)
        place = tournament.place.at(clicked_check or waiting.message_id)
        stored = await referee.start(tx, actor, new, place)
        await tournaments.update_fixture(
            tx, waiting, match_id=stored.id, ready_check=ReadyCheck.CLOSED
        )
    referee.announce(app, stored, actor.now)
    waited = next(user for user in stored.people.values() if user.id != actor.user_id)
    return KickOff(stored, waited.id if waited.reminders and stored.terms.pace.live else None)


def _waiting_fixture(tournament: Tournament, seed: int | None, fixture_id: int) -> StoredFixture:
    theirs = [each for each in tournament.fixtures if seed in each.fixture.players]
    if fixture_id and not (theirs := [each for each in theirs if each.id == fixture_id]):
        raise Refusal("This match is between two other players.")
    if not theirs or not theirs[-1].waiting:
        raise Refusal("No match is waiting for you now. You will be called for your next one.")
    return theirs[-1]


def _require_active(tournament: Tournament) -> None:
    if not tournament.active:
        raise Refusal("This tournament is over.")


def _require_official(tournament: Tournament, actor: Actor, moderator: bool) -> None:
    if not moderator and actor.user_id != tournament.organiser_id:
        raise Refusal("Only the organiser or a moderator can do that.")


def _require_entrant(tournament: Tournament, user_id: int) -> Entrant:
    entrant = tournament.entrant(user_id)
    if not entrant or entrant.out:
        raise Refusal("{player} is not in this tournament.", player=f"<@{user_id}>")
    return entrant


def _require_open(tournament: Tournament) -> None:
    if tournament.stage is not Stage.OPEN:
        raise Refusal("This tournament has already started.")


async def _find(db: Session, actor: Actor, tournament_id: int) -> Tournament:
    tournament = await tournaments.get(db, tournament_id)
    if not tournament or tournament.place.chat_id != actor.chat_id:
        raise outdated()
    if actor.clicked_before(tournament.first_message_id):
        raise outdated()
    return tournament


@asynccontextmanager
async def _changing(
    app: App, actor: Actor, tournament_id: int
) -> AsyncIterator[tuple[Session, Tournament]]:
    """One transaction, which sees the tournament up to date and leaves it so."""
    async with app.lock(Lock.TOURNAMENT, tournament_id), app.db.transaction() as tx:
        tournament = await _find(tx, actor, tournament_id)
        tournament = await progress.catch_up(tx, tournament, app.outage, actor.now)
        _require_active(tournament)
        yield tx, tournament
        await tournaments.mark_behind(tx, tournament_id)
        await progress.catch_up(tx, await _find(tx, actor, tournament_id), app.outage, actor.now)
    app.events.announce(TournamentChanged(tournament_id))
