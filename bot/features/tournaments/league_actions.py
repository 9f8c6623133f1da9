"""What people do in a league: look at their fixtures, say that they are free, and extend it."""

from typing import NamedTuple

from bot.core import blocking
from bot.core.app import Actor, App
from bot.core.refusal import Moment, Refusal, outdated
from bot.features.tournaments import actions, guards, league, progress
from bot.features.tournaments.actions import KickOff
from bot.features.tournaments.league import DAY
from bot.match import gate
from rules.tournament import Format
from storage import calls, matches, tournaments
from storage.calls import Call, Calls
from storage.offers import Offer
from storage.seats import Seat
from storage.session import Session, Transaction
from storage.stored_match import NewMatch
from storage.stored_tournament import StoredFixture, Tournament

# An opponent who does not answer is called once a day, and this many times.
_UNANSWERED_CALLS = 3
# A call to all leaves out those whom anyone has called this lately.
_QUIET_SECONDS = 6 * 3600


class OwnFixtures(NamedTuple):
    """One player's side of a league."""

    tournament: Tournament
    seed: int
    calls: Calls

    @property
    def by_opponent(self) -> dict[int, StoredFixture]:
        return {
            other: each
            for each in self.tournament.fixtures
            if self.seed in each.fixture.players
            for other in each.fixture.players
            if other != self.seed
        }

    def call(self, stored: StoredFixture, seed: int) -> Call:
        """A blank one if that player has never tried."""
        return self.calls.get((stored.id, seed), Call(stored.id, seed))


class Free(NamedTuple):
    """The opponents who are `called` are seeds. Of them, `to_ping` are the people to notify."""

    tournament: Tournament
    seed: int
    until: float
    called: list[int]
    to_ping: list[int]


async def own_fixtures(app: App, actor: Actor, tournament_id: int) -> OwnFixtures:
    return await _own(app.db, await actions.find(app, actor, tournament_id), actor)


async def with_fixtures_to_play(app: App, actor: Actor) -> list[OwnFixtures]:
    """The person's leagues in this chat."""
    waiting = await actions.waiting_for(app, actor)
    leagues = {each.id: each for each, _ in waiting if each.format is Format.LEAGUE}
    return [await _own(app.db, each, actor) for each in leagues.values()]


async def _own(db: Session, tournament: Tournament, actor: Actor) -> OwnFixtures:
    _require_league(tournament)
    seed = guards.require_entrant(tournament, actor.user_id).seed or 0
    return OwnFixtures(tournament, seed, await calls.in_league(db, tournament.id))


async def say_free(app: App, actor: Actor, tournament_id: int, opponent: int) -> KickOff | Free:
    """Starts a match if the opponent is free too, and otherwise calls them. Seed 0 is anyone."""
    async with guards.changing(app, actor, tournament_id, redraw=False) as (tx, tournament):
        own = await _own(tx, tournament, actor)
        # The call and the board are this click's answer, and the opponent has to see them.
        if actor.place.channel_id != tournament.place.channel_id:
            raise Refusal("Say that in the league's own channel: {link}", link=tournament.place)
        waiting = _waiting(own, opponent)
        for other, stored in waiting.items():
            if await _is_free(tx, actor, own, other, stored):
                return await _kick_off(app, tx, actor, own, other, stored)
        until = min(actor.now + progress.wait(tournament), league.ends_at(tournament))
        free = Free(tournament, own.seed, until, [], [])
        for other, stored in waiting.items():
            call = own.call(stored, own.seed)._replace(tried_at=actor.now, free_until=until)
            if _may_call(call, actor.now) and (
                opponent or not _called_lately(own, other, actor.now)
            ):
                call = call._replace(called_at=actor.now, unanswered=call.unanswered + 1)
                free.called.append(other)
            await calls.save(tx, call)
            await gate.note_offer(tx, actor, Offer("fixture", stored.id))
            if (theirs := own.call(stored, other)).unanswered:
                await calls.save(tx, theirs._replace(unanswered=0))
        for user_id in tournament.to_ping(map(tournament.user_id, free.called)):
            if not await blocking.stands_between(tx, [actor.user_id], [user_id]):
                free.to_ping.append(user_id)
        return free


def _waiting(own: OwnFixtures, opponent: int) -> dict[int, StoredFixture]:
    if opponent == own.seed:
        raise Refusal("You are ready. The match starts as soon as your opponent is too.")
    waiting = {
        other: stored
        for other, stored in own.by_opponent.items()
        if stored.waiting and opponent in (0, other)
    }
    if waiting:
        return waiting
    if opponent:
        raise Refusal("You have no fixture to play against them just now.")
    if at := league.next_opening(own.tournament):
        raise Refusal("More fixtures open {when}.", when=Moment(at))
    raise Refusal("You have no match left in this tournament. Your results stand.")


async def _is_free(
    db: Session, actor: Actor, own: OwnFixtures, other: int, stored: StoredFixture
) -> bool:
    if own.call(stored, other).free_until <= actor.now:
        return False
    people = [own.tournament.user_id(other) or 0]
    return not await gate.busy(db, actor, own.tournament.terms, Offer("fixture", stored.id), people)


def _may_call(call: Call, now: float) -> bool:
    return not call.unanswered or (
        call.unanswered < _UNANSWERED_CALLS and call.called_at + DAY <= now
    )


def _called_lately(own: OwnFixtures, seed: int, now: float) -> bool:
    return any(
        own.call(each, caller).called_at + _QUIET_SECONDS > now
        for each in own.tournament.fixtures
        if seed in each.fixture.players
        for caller in each.fixture.players
        if caller != seed
    )


async def _kick_off(
    app: App, tx: Transaction, actor: Actor, own: OwnFixtures, other: int, stored: StoredFixture
) -> KickOff:
    tournament = own.tournament
    await calls.save(tx, own.call(stored, own.seed)._replace(tried_at=actor.now))
    if tournament.terms.pace.live:
        for seed in stored.fixture.players:
            await calls.end_offers(tx, tournament.id, seed)
    first, second = (Seat.person(tournament.user_id(seed) or 0) for seed in stored.fixture.players)
    pool = actor.chat_id if tournament.rated else None
    new = NewMatch(tournament.terms, first, second, pool, tournament.id)
    match = await gate.start(app, tx, actor, new, actor.place.at(None), Offer("fixture", stored.id))
    await tournaments.update_fixture(tx, stored, match_id=match.id)
    match = await matches.get(tx, match.id) or match  # With its league, from the fixture.
    return KickOff(match, next(iter(tournament.to_ping([tournament.user_id(other)])), None))


async def extend(
    app: App, actor: Actor, tournament_id: int, days: int, moderator: bool
) -> tuple[Tournament, float]:
    """Gives the new end. `days` is the whole new length, so that choosing twice extends once."""
    async with guards.changing(app, actor, tournament_id) as (tx, tournament):
        guards.require_official(tournament, actor, moderator)
        _require_league(tournament)
        league.require_days(days)
        if days <= league.length(tournament):
            raise Refusal(
                "It already runs until {date}.", date=Moment(league.ends_at(tournament), dated=True)
            )
        ends_at = tournament.timed_from + days * DAY
        await tournaments.update(tx, tournament_id, ends_at=ends_at)
    return tournament, ends_at


def _require_league(tournament: Tournament) -> None:
    if tournament.format is not Format.LEAGUE or not tournament.started:
        raise outdated()
