"""What is checked before someone changes a tournament, and the transaction that they do it in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.core.app import Actor, App
from bot.core.refusal import Person, Refusal, outdated
from bot.features.tournaments import progress
from bot.features.tournaments.events import TournamentChanged
from storage import tournaments
from storage.session import Session, Transaction
from storage.stored_tournament import Entrant, Stage, Tournament


def require_active(tournament: Tournament) -> None:
    if not tournament.active:
        raise Refusal("This tournament is over.")


def require_official(tournament: Tournament, actor: Actor, moderator: bool) -> None:
    if not moderator and actor.user_id != tournament.organiser_id:
        raise Refusal("Only the organiser or a moderator can do that.")


def require_entrant(tournament: Tournament, user_id: int) -> Entrant:
    entrant = tournament.entrant(user_id)
    if not entrant or entrant.out:
        raise Refusal("{player} is not in this tournament.", player=Person(user_id))
    return entrant


def require_open(tournament: Tournament) -> None:
    if tournament.stage is not Stage.OPEN:
        raise Refusal("This tournament has already started.")


async def load(db: Session, actor: Actor, tournament_id: int) -> Tournament:
    tournament = await tournaments.get(db, tournament_id)
    if not tournament or tournament.place.chat_id != actor.chat_id:
        raise outdated()
    if actor.clicked_before(tournament.first_message_id):
        raise outdated()
    return tournament


@asynccontextmanager
async def changing(
    app: App, actor: Actor, tournament_id: int, *, redraw: bool = True
) -> AsyncIterator[tuple[Transaction, Tournament]]:
    """One transaction, which sees the tournament up to date and leaves it so."""
    async with app.lock("tournament", tournament_id), app.db.transaction() as tx:
        tournament = await load(tx, actor, tournament_id)
        tournament = await progress.catch_up(tx, tournament, app.outage, actor.now)
        require_active(tournament)
        yield tx, tournament
        if redraw:
            await tournaments.mark_behind(tx, tournament_id)
        await progress.catch_up(tx, await load(tx, actor, tournament_id), app.outage, actor.now)
    app.events.announce(TournamentChanged(tournament_id))
