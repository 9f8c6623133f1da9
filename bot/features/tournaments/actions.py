"""What people do in a tournament."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import NamedTuple

from bot.core import limits, typed_times
from bot.core.app import Actor, App
from bot.core.refusal import Moment, Refusal, outdated
from bot.features.tournaments import guards, league, progress
from bot.features.tournaments.events import TournamentChanged
from bot.features.tournaments.schedule import Start
from bot.match import gate, resigning
from rules.tournament import Format
from storage import match_lists, matches, names, tournaments
from storage.offers import Offer
from storage.seats import Seat
from storage.session import Session
from storage.stored_match import NewMatch, StoredMatch
from storage.stored_tournament import Entrant, ReadyCheck, Setup, Stage, StoredFixture, Tournament
from storage.values import Place

ARENA_MINUTES = 60


class KickOff(NamedTuple):
    """`to_ping` is the player who was ready first, if they may have looked away since."""

    stored: StoredMatch
    to_ping: int | None


class CalledAgain(NamedTuple):
    """The player who was ready first has started another live match, and has to say so anew."""

    user_id: int
    place: Place
    language: str
    to_ping: list[int]


async def create(
    app: App, actor: Actor, setup: Setup, post: Callable[[Tournament], Awaitable[int]]
) -> Tournament:
    """`post` shows the sign-up and gives its message. If it cannot, there is no tournament."""
    if setup.format is Format.ARENA:
        if not setup.terms.pace.live:
            raise Refusal("An arena is played in one sitting, so choose a faster pace.")
        setup = setup._replace(minutes=setup.minutes or ARENA_MINUTES)
    elif setup.minutes:
        raise Refusal("Only an arena lasts a set time. Leave out `minutes`, or choose an arena.")
    setup = league.with_days(setup)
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
        added = await tournaments.add(
            tx, actor.place, actor.user_id, setup, actor.interaction_id, actor.now
        )
        await names.save(tx, actor.user_id, actor.chat_id, actor.name)
        created = await guards.load(tx, actor, added)
    try:
        message_id = await post(created)
    except Exception:
        await tournaments.delete(app.db, added)
        raise
    await tournaments.update(app.db, added, message_id=message_id)
    app.events.announce(TournamentChanged(added))
    return created


async def find(app: App, actor: Actor, tournament_id: int) -> Tournament:
    """The tournament, if it belongs to the chat that asks."""
    async with app.lock("tournament", tournament_id):
        return await guards.load(app.db, actor, tournament_id)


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
    guards.require_official(tournament, actor, moderator)
    guards.require_active(tournament)
    return tournament


async def join(app: App, actor: Actor, tournament_id: int) -> None:
    """A Swiss takes late entries for a while. In an arena this also ends a rest."""
    async with guards.changing(app, actor, tournament_id) as (tx, tournament):
        running, most = tournament.stage is Stage.RUNNING, tournament.format.players[-1]
        if running and not tournament.format.for_a_crowd:
            raise Refusal("This tournament has already started.")
        await gate.require_not_banned(tx, actor)
        entrant = tournament.entrant(actor.user_id)
        removed = await tournaments.was_removed(tx, tournament_id, actor.user_id)
        if removed or (entrant and entrant.out):
            raise Refusal("You are out of this tournament, and cannot come back.")
        if entrant and not entrant.resting:
            raise Refusal("You have already joined.")
        if running:
            _require_late_entry(tournament, actor)
        if entrant:
            await tournaments.update_entrant(tx, entrant, resting=False)
            return
        if len(tournament.entrants) >= most:
            raise Refusal("This tournament is full: it holds {limit} players.", limit=most)
        seed = len(tournament.entrants) + 1 if running else None
        await tournaments.enter(tx, tournament_id, actor.user_id, seed)
        await names.save(tx, actor.user_id, actor.chat_id, actor.name)


def _require_late_entry(tournament: Tournament, actor: Actor) -> None:
    if not tournament.draw.takes_late_entries or tournament.time_is_up:
        raise Refusal("It is too late to join this tournament.")
    removed_a_rival = any(each.official_id == actor.user_id for each in tournament.removals)
    if removed_a_rival and not tournament.entrant(actor.user_id):
        raise Refusal("You have removed a player from this tournament, so you cannot play in it.")


async def to_remove(
    app: App, actor: Actor, tournament_id: int, user_id: int, moderator: bool
) -> Tournament:
    """Refuses as `remove` would, and changes nothing."""
    tournament = await to_manage(app, actor, tournament_id, moderator)
    _removable(tournament, actor, user_id)
    return tournament


async def remove(app: App, actor: Actor, tournament_id: int, user_id: int, moderator: bool) -> None:
    """A match under way goes on outside the tournament, so that nobody can force a rated loss."""
    async with guards.changing(app, actor, tournament_id) as (tx, tournament):
        guards.require_official(tournament, actor, moderator)
        await _take_out(tx, tournament, _removable(tournament, actor, user_id))
        await tournaments.add_removal(tx, tournament_id, user_id, actor.user_id)
        await names.save(tx, actor.user_id, actor.chat_id, actor.name)


def _removable(tournament: Tournament, actor: Actor, user_id: int) -> Entrant:
    entrant, own = guards.require_entrant(tournament, user_id), tournament.entrant(actor.user_id)
    if entrant == own:
        raise Refusal("To take yourself out, press **Leave**.")
    if own and own.seed and tournament.draw.is_in_the_running(own.seed):
        raise Refusal(
            "You could still win this tournament, so you cannot remove a rival. "
            "Ask a moderator who is not playing."
        )
    return entrant


class Leaving(Enum):
    LEFT = auto()
    RESTING = auto()
    # It would forfeit matches, so nothing is done until it is confirmed.
    UNCONFIRMED = auto()


async def leave(app: App, actor: Actor, tournament_id: int, confirmed: bool) -> Leaving:
    """Leaving a running tournament resigns its match. In an arena it costs nothing."""
    async with guards.changing(app, actor, tournament_id) as (tx, tournament):
        entrant = guards.require_entrant(tournament, actor.user_id)
        if entrant.seed:
            if tournament.format is Format.ARENA:
                await tournaments.update_entrant(tx, entrant, resting=True)
                return Leaving.RESTING
            _require_a_match_left(tournament, entrant.seed)
            if not confirmed:
                return Leaving.UNCONFIRMED
        await _take_out(tx, tournament, entrant)
    for stored in await match_lists.playing_of(app.db, actor.user_id):
        if stored.tournament_id == tournament_id:
            await resigning.forfeit(app, actor.user_id, stored.id, actor.now)
    return Leaving.LEFT


async def _take_out(tx: Session, tournament: Tournament, entrant: Entrant) -> None:
    if tournament.stage is Stage.OPEN:
        await tournaments.strike_off(tx, entrant)
    else:
        await tournaments.update_entrant(tx, entrant, out=True)


async def start(app: App, actor: Actor, tournament_id: int, moderator: bool) -> None:
    async with guards.changing(app, actor, tournament_id) as (tx, tournament):
        orphaned = not tournament.organiser_id and bool(tournament.entrant(actor.user_id))
        guards.require_official(tournament, actor, moderator or orphaned)
        guards.require_open(tournament)
        if tournament.starts_at:
            raise Refusal("It starts by itself {when}.", when=Moment(tournament.starts_at))
        if len(tournament.entrants) < (least := tournament.format.players[0]):
            raise Refusal("A tournament needs at least {least} players.", least=least)
        await progress.begin(tx, tournament, actor.now)


async def to_schedule(app: App, actor: Actor, tournament_id: int, moderator: bool) -> Tournament:
    tournament = await to_manage(app, actor, tournament_id, moderator)
    guards.require_open(tournament)
    return tournament


async def set_start(
    app: App, actor: Actor, tournament_id: int, start: Start, weekly: bool, moderator: bool
) -> None:
    async with guards.changing(app, actor, tournament_id) as (tx, tournament):
        guards.require_official(tournament, actor, moderator)
        guards.require_open(tournament)
        typed_times.require_ahead(start.at, actor.now)
        when = {"starts_at": start.at, "local_start": start.local.isoformat()}
        await tournaments.update(tx, tournament_id, zone=start.zone_key, weekly=weekly, **when)


async def stop_repeating(app: App, actor: Actor, tournament_id: int, moderator: bool) -> None:
    async with guards.changing(app, actor, tournament_id) as (tx, tournament):
        guards.require_official(tournament, actor, moderator)
        await tournaments.update(tx, tournament_id, weekly=False)


async def cancel(app: App, actor: Actor, tournament_id: int, moderator: bool) -> None:
    async with guards.changing(app, actor, tournament_id) as (tx, tournament):
        guards.require_official(tournament, actor, moderator)
        await tournaments.cancel(tx, tournament_id, actor.user_id)
        await names.save(tx, actor.user_id, actor.chat_id, actor.name)


async def ready(
    app: App, actor: Actor, tournament_id: int, fixture_id: int, clicked_check: int | None
) -> KickOff | CalledAgain | None:
    """The second player's word starts the match, and its ready check becomes the board.

    `fixture_id` 0 means whichever is theirs.
    """
    tournament = await find(app, actor, tournament_id)
    if tournament.format is Format.LEAGUE:
        raise outdated()
    seed = guards.require_entrant(tournament, actor.user_id).seed
    theirs = max(
        (each.id for each in tournament.fixtures if seed in each.fixture.players), default=0
    )
    async with (
        app.lock("ready check", theirs),
        guards.changing(app, actor, tournament_id) as (tx, tournament),
    ):
        guards.require_entrant(tournament, actor.user_id)
        waiting = await _waiting_fixture(tx, tournament, actor, fixture_id)
        offer, other_id = Offer("fixture", waiting.id), tournament.user_id(waiting.ready)
        await gate.note_offer(tx, actor, offer)
        if waiting.ready == seed:
            return None
        if not other_id or await gate.busy(tx, actor, tournament.terms, offer, [other_id]):
            state = ReadyCheck.BEHIND if waiting.counting_down else waiting.ready_check
            await tournaments.update_fixture(tx, waiting, ready=seed, ready_check=state)
            if not other_id:
                return None
            deadline = max(waiting.deadline, actor.now + progress.wait(tournament) / 2)
            await tournaments.update_fixture(tx, waiting, deadline=deadline)
            place, to_ping = tournament.place_of(waiting), tournament.to_ping([other_id])
            return CalledAgain(other_id, place, tournament.language, to_ping)
        first, second = (Seat.person(tournament.user_id(s) or 0) for s in waiting.fixture.players)
        pool = actor.chat_id if tournament.rated else None
        new = NewMatch(tournament.terms, first, second, pool, tournament_id)
        place = tournament.place_of(waiting)
        if clicked_check:
            place = tournament.in_thread(actor.place.channel_id).at(clicked_check)
        elif not waiting.message_id:
            place = tournament.in_thread(tournament.thread_id)
        stored = await gate.start(app, tx, actor, new, place, offer)
        await tournaments.update_fixture(
            tx, waiting, match_id=stored.id, ready_check=ReadyCheck.CLOSED
        )
        stored = await matches.get(tx, stored.id) or stored  # With its round, from the fixture.
    waited = next(user for user in stored.people.values() if user.id != actor.user_id)
    return KickOff(stored, waited.id if waited.reminders and stored.terms.pace.live else None)


async def _waiting_fixture(
    db: Session, tournament: Tournament, actor: Actor, fixture_id: int
) -> StoredFixture:
    entrant = guards.require_entrant(tournament, actor.user_id)
    theirs = [each for each in tournament.fixtures if entrant.seed in each.fixture.players]
    if fixture_id and not (theirs := [each for each in theirs if each.id == fixture_id]):
        raise Refusal("This match is between two other players.")
    if theirs and theirs[-1].waiting:
        return theirs[-1]
    match_id = theirs[-1].match_id if theirs else None
    if match_id and (stored := await matches.get(db, match_id)) and stored.playing:
        raise Refusal("Your match has started: {link}", link=stored.boards[0].place)
    if tournament.time_is_up:
        raise Refusal("You have no match left in this tournament. Your results stand.")
    if entrant.resting:
        raise Refusal("You are resting. Press **Join** to be paired again.")
    if entrant.seed:
        _require_a_match_left(tournament, entrant.seed)
    raise Refusal("No match is waiting for you now. You will be called for your next one.")


def _require_a_match_left(tournament: Tournament, seed: int) -> None:
    if not tournament.draw.is_in_the_running(seed):
        raise Refusal("You have been knocked out of this tournament.")
    if not tournament.draw.has_a_match_left(seed):
        raise Refusal("You have no match left in this tournament. Your results stand.")
