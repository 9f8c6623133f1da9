"""What people do in a tournament. What follows by itself is in `rounds`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.usecases import limits, play, referee, rounds
from bot.usecases.app import Actor, App
from bot.usecases.ratings import START_RATING
from bot.usecases.refusal import Refusal, outdated
from rules.tournament import PLAYERS, Format
from storage import matches, standings, tournaments
from storage.database import Session
from storage.matches import Pairing, StoredMatch
from storage.tournaments import Entrant, Meeting, Notice, Stage, Tournament
from storage.values import Place, Terms


async def create(
    app: App, actor: Actor, place: Place, name: str, format: Format, terms: Terms, rated: bool
) -> Tournament:
    async with app.db.transaction() as tx:
        unfinished = await tournaments.organised_by(tx, actor.user_id, actor.chat_id)
        if len(unfinished) >= limits.OPEN_TOURNAMENTS:
            raise Refusal(
                "You are at the limit of {limit} unfinished tournaments. Cancel one first.",
                limit=limits.OPEN_TOURNAMENTS,
            )
        added = await tournaments.add(
            tx, place, actor.user_id, name, format, terms, rated, actor.now
        )
        return await _find(tx, actor, added)


async def find(app: App, actor: Actor, tournament_id: int) -> Tournament:
    """The tournament, if it belongs to the chat that asks."""
    async with app.lock("tournament", tournament_id):
        return await _find(app.db, actor, tournament_id)


async def waiting_for(app: App, actor: Actor) -> list[tuple[Tournament, Meeting]]:
    """The person's matches in this chat that start once both players are ready."""
    found = []
    for tournament_id in await tournaments.running_with(app.db, actor.user_id, actor.chat_id):
        tournament = await find(app, actor, tournament_id)
        entrant = tournament.entrant(actor.user_id)
        for meeting in tournament.meetings:
            if entrant and meeting.waiting and entrant.seed in meeting.fixture.players:
                found.append((tournament, meeting))
    return found


def require_active(tournament: Tournament) -> None:
    if not tournament.active:
        raise Refusal("This tournament is over.")


def require_official(tournament: Tournament, actor: Actor, moderator: bool) -> None:
    if not moderator and actor.user_id != tournament.organiser_id:
        raise Refusal("Only the organiser or a moderator can do that.")


def require_entrant(tournament: Tournament, user_id: int) -> Entrant:
    entrant = tournament.entrant(user_id)
    if not entrant or entrant.out:
        raise Refusal("{player} is not in this tournament.", player=f"<@{user_id}>")
    return entrant


async def join(app: App, actor: Actor, tournament_id: int) -> None:
    async with _changing(app, actor, tournament_id) as (tx, tournament):
        _require_open(tournament)
        if tournament.entrant(actor.user_id):
            raise Refusal("You have already joined.")
        if len(tournament.entrants) >= PLAYERS[-1]:
            raise Refusal("This tournament is full: it holds {limit} players.", limit=PLAYERS[-1])
        await tournaments.enter(tx, tournament_id, actor.user_id)


async def remove(app: App, actor: Actor, tournament_id: int, user_id: int, moderator: bool) -> None:
    """A match under way goes on outside the tournament, so that nobody can force a rated loss."""
    async with _changing(app, actor, tournament_id) as (tx, tournament):
        if user_id != actor.user_id:
            require_official(tournament, actor, moderator)
        entrant = require_entrant(tournament, user_id)
        if tournament.stage is Stage.OPEN:
            await tournaments.strike_off(tx, entrant)
        else:
            await tournaments.update_entrant(tx, entrant, out=True)


async def leave(app: App, actor: Actor, tournament_id: int) -> StoredMatch | None:
    """Gives the match that leaving has resigned, if one was under way."""
    tournament = await find(app, actor, tournament_id)
    await remove(app, actor, tournament_id, actor.user_id, moderator=False)
    own = {meeting.match_id for meeting in tournament.meetings}
    for stored in await matches.playing_of(app.db, actor.user_id):
        if stored.id in own:
            return await play.resign(app, actor, stored.id)
    return None


async def start(app: App, actor: Actor, tournament_id: int, moderator: bool) -> None:
    async with _changing(app, actor, tournament_id) as (tx, tournament):
        orphaned = not tournament.organiser_id and bool(tournament.entrant(actor.user_id))
        require_official(tournament, actor, moderator or orphaned)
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
        require_official(tournament, actor, moderator)
        await tournaments.update(tx, tournament_id, stage=Stage.CANCELLED)


async def ready(
    app: App, actor: Actor, tournament_id: int, meeting_id: int, clicked_call: int | None
) -> tuple[int | None, StoredMatch | None]:
    """The second player's word starts the match. Gives who was waiting for it, and the match.

    `meeting_id` 0 means whichever is theirs.
    """
    stored = None
    async with _changing(app, actor, tournament_id) as (tx, tournament):
        seed = require_entrant(tournament, actor.user_id).seed
        meeting = _waiting_meeting(tournament, seed, meeting_id)
        if meeting.ready == seed:
            raise Refusal("You are ready. The match starts as soon as your opponent is too.")
        if meeting.ready:
            pairing = Pairing(
                replace(tournament.place, message_id=clicked_call or meeting.message_id),
                tournament.terms,
                tournament.user_id(meeting.fixture.first),
                tournament.user_id(meeting.fixture.second),
                tournament.rated,
                tournament=True,
            )
            stored = await referee.start(tx, pairing, actor.now)
            await tournaments.update_meeting(tx, meeting, match_id=stored.id, notice=Notice.CLOSED)
        else:
            await tournaments.update_meeting(
                tx, meeting, ready=seed, notice=meeting.notice_after_change
            )
    if stored:
        app.on_match_change(stored)
    return tournament.user_id(meeting.ready), stored


def _waiting_meeting(tournament: Tournament, seed: int | None, meeting_id: int) -> Meeting:
    theirs = [each for each in tournament.meetings if seed in each.fixture.players]
    if meeting_id and not (theirs := [each for each in theirs if each.id == meeting_id]):
        raise Refusal("This match is between two other players.")
    if not theirs or not theirs[-1].waiting:
        raise Refusal("No match is waiting for you now. You will be called for your next one.")
    return theirs[-1]


def _require_open(tournament: Tournament) -> None:
    if tournament.stage is not Stage.OPEN:
        raise Refusal("This tournament has already started.")


async def _find(db: Session, actor: Actor, tournament_id: int) -> Tournament:
    tournament = await tournaments.get(db, tournament_id)
    if not tournament or tournament.place.chat_id != actor.chat_id:
        raise outdated()
    return tournament


@asynccontextmanager
async def _changing(
    app: App, actor: Actor, tournament_id: int
) -> AsyncIterator[tuple[Session, Tournament]]:
    """One transaction, which sees the tournament up to date and leaves it so."""
    async with app.lock("tournament", tournament_id), app.db.transaction() as tx:
        tournament = await _find(tx, actor, tournament_id)
        tournament = await rounds.catch_up(tx, tournament, app.outage, actor.now)
        require_active(tournament)
        yield tx, tournament
        await tournaments.touch(tx, tournament_id)
        await rounds.catch_up(tx, await _find(tx, actor, tournament_id), app.outage, actor.now)
