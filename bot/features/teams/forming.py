"""Lineups: two teams that people join, each by their own act, until the organiser starts them."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.core import limits, paces
from bot.core.app import Actor, App
from bot.core.refusal import Person, Refusal, outdated
from bot.features.teams import dropping
from bot.features.teams.events import LineupChanged
from bot.features.teams.starting import require_room
from bot.i18n import N_
from bot.match import access, gate
from bot.match.members import team_is_full
from rules import Side
from storage import lineups, matches, names
from storage.lineups import Lineup
from storage.offers import Offer
from storage.seats import Seat
from storage.session import Session, Transaction
from storage.stored_match import NewMatch, StoredMatch
from storage.teams import TeamMode
from storage.values import Place, Terms

_LIVE_LINEUP_SECONDS, _SLOW_LINEUP_SECONDS = 3600, 3 * 86_400

# Gives the new message's id, or raises.
PostLineup = Callable[[Lineup], Awaitable[int]]


class LineupClosed(Refusal):
    """`expired` is False if its message may have become the board."""

    def __init__(self, expired: bool) -> None:
        super().__init__(N_("These teams are no longer being formed. Start anew with `/team`."))
        self.expired = expired


class Started(NamedTuple):
    """`left_out` had joined the lineup, but the gate would not let them be called."""

    stored: StoredMatch
    left_out: list[int]


async def open_lineup(app: App, actor: Actor, terms: Terms, mode: TeamMode) -> Lineup:
    """The caller goes on to `publish` it."""
    async with app.db.transaction() as tx:
        return await _add(app, tx, actor, terms, mode, None)


async def join_rematch(
    app: App, actor: Actor, stored: StoredMatch, is_deleted: Callable[[Place], Awaitable[bool]]
) -> Lineup:
    """Take the other colour in that match's next lineup. The first to ask opens it."""
    assert stored.teams
    earlier = await lineups.rematch_of(app.db, stored.id, actor.now)
    if earlier and earlier.place.message_id and await is_deleted(earlier.place):
        await note_deleted(app, earlier)
    async with app.db.transaction() as tx:
        if await matches.rematch_of(tx, stored.id):
            raise outdated()
        if not (lineup := await lineups.rematch_of(tx, stored.id, actor.now)):
            lineup = await _add(
                app, tx, actor, paces.playable(app, stored.terms), stored.teams.mode, stored.id
            )
        if actor.user_id not in lineup.sides:
            lineup = await _take_side(tx, actor, lineup, access.side_of(stored, actor).opponent)
        app.announce_after(tx, LineupChanged(lineup))
    return lineup


async def publish(app: App, actor: Actor, lineup: Lineup, post: PostLineup) -> None:
    """If its message cannot be posted, there is no lineup."""
    try:
        place = actor.place.at(await post(lineup))
    except Exception:
        await lineups.delete(app.db, lineup.id)
        raise
    await lineups.move(app.db, lineup.id, place)
    app.events.announce(LineupChanged(lineup._replace(place=place)))


async def choose_side(app: App, actor: Actor, lineup_id: int, side: Side | None) -> Lineup:
    """Join, change sides, or with None leave."""
    async with app.db.transaction() as tx:
        lineup = await _lineup(tx, actor, lineup_id)
        if lineup.sides.get(actor.user_id) is side:
            raise Refusal("You are already in that team.") if side else _in_neither()
        await lineups.move(tx, lineup_id, actor.place)
        lineup = await _take_side(tx, actor, lineup, side)
        app.announce_after(tx, LineupChanged(lineup))
    return lineup


async def start(app: App, actor: Actor, lineup_id: int) -> Started:
    """The lineup's message becomes the board."""
    async with app.db.transaction() as tx:
        lineup = await _own_lineup(tx, actor, lineup_id)
        if not all(map(lineup.team, Side)):
            raise Refusal("Each team needs someone before the match can start.")
        await require_room(tx, actor)
        offer, (blue, orange) = Offer("lineup", lineup_id), map(lineup.team, Side)
        left_out = await gate.unwilling(tx, actor, lineup.terms, offer, blue, orange)
        seats = []
        for team in (blue, orange):
            if not (playing := [each for each in team if each not in left_out]):
                raise Refusal(
                    "{player} cannot play just now, and each team needs someone.",
                    player=Person(team[0]),
                )
            seats.append(Seat.team(playing))
        await lineups.delete(tx, lineup_id)
        app.announce_after(tx, LineupChanged(lineup))
        new = NewMatch(
            lineup.terms, seats[0], seats[1], team_mode=lineup.mode, rematch_of=lineup.rematch_of
        )
        return Started(await gate.start(app, tx, actor, new, actor.place, offer), sorted(left_out))


async def cancel(app: App, actor: Actor, lineup_id: int) -> None:
    async with app.db.transaction() as tx:
        app.announce_after(tx, LineupChanged(await _own_lineup(tx, actor, lineup_id)))
        await lineups.delete(tx, lineup_id)


async def current(app: App, lineup_id: int) -> Lineup | None:
    return await lineups.get(app.db, lineup_id)


async def note_deleted(app: App, lineup: Lineup) -> None:
    """Its message is gone, so nobody can join or start it."""
    await lineups.delete(app.db, lineup.id)
    app.events.announce(LineupChanged(lineup))


async def _add(
    app: App, tx: Transaction, actor: Actor, terms: Terms, mode: TeamMode, rematch_of: int | None
) -> Lineup:
    await require_room(tx, actor)
    await dropping.make_room(app, tx, actor)
    expires_at = actor.now + (_LIVE_LINEUP_SECONDS if terms.pace.live else _SLOW_LINEUP_SECONDS)
    origin = (actor.place.at(None), actor.user_id, actor.interaction_id)
    lineup_id = await lineups.add(tx, *origin, mode, terms, expires_at, rematch_of)
    await names.save(tx, actor.user_id, actor.chat_id, actor.name)
    return await _read(tx, lineup_id)


async def _take_side(tx: Session, actor: Actor, lineup: Lineup, side: Side | None) -> Lineup:
    if side:
        if len(lineup.team(side)) >= limits.TEAM_SIZE:
            raise team_is_full()
        await gate.require_may_join(tx, actor, [lineup.organiser_id, *lineup.team(side.opponent)])
        await gate.note_offer(tx, actor, Offer("lineup", lineup.id))
    await lineups.set_side(tx, lineup.id, actor.user_id, side)
    await names.save(tx, actor.user_id, actor.chat_id, actor.name)
    return await _read(tx, lineup.id)


def _in_neither() -> Refusal:
    return Refusal("You are in neither team.")


async def _read(db: Session, lineup_id: int) -> Lineup:
    if not (lineup := await lineups.get(db, lineup_id)):
        raise LineupClosed(expired=False)
    return lineup


async def _lineup(db: Session, actor: Actor, lineup_id: int) -> Lineup:
    lineup = await _read(db, lineup_id)
    if lineup.place.chat_id != actor.chat_id or actor.clicked_before(lineup.first_message_id):
        raise LineupClosed(expired=False)
    if lineup.expires_at <= actor.now:
        raise LineupClosed(expired=True)
    return lineup


async def _own_lineup(db: Session, actor: Actor, lineup_id: int) -> Lineup:
    lineup = await _lineup(db, actor, lineup_id)
    if lineup.organiser_id != actor.user_id:
        raise Refusal("Only the organiser can do that.")
    return lineup
