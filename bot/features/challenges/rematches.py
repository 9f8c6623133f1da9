"""A rematch between two people: the same terms, with the kick-off swapped."""

from typing import NamedTuple

from bot.core import blocking
from bot.core.app import Actor, App
from bot.core.chats import chat_of
from bot.core.refusal import Refusal
from bot.features.challenges import challenging, finding
from bot.features.challenges.challenging import Invitations
from bot.i18n import N_
from bot.match import access, gate
from bot.match.events import BoardsOutdated
from bot.match.rematches import swapped_kick_off
from rules import Side
from storage import challenges as stored_challenges
from storage import chats, matches
from storage.boards import Board
from storage.challenges import Challenge
from storage.offers import Offer
from storage.seats import Seat
from storage.standings import WHOLE_BOT
from storage.stored_match import NewMatch, StoredMatch


class OpponentGone(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("Your opponent no longer plays here."))


class Agreed(NamedTuple):
    """Both people have asked. `asker_id` did so first."""

    stored: StoredMatch
    asker_id: int


class AskedAcross(NamedTuple):
    """The wish now shows on the opponent's board, `far`."""

    stored: StoredMatch
    far: Board
    to_ping: int | None


async def ask(
    app: App, actor: Actor, stored: StoredMatch, invitations: Invitations
) -> Agreed | AskedAcross | None:
    """The first to ask challenges the other, and the second accepts."""
    side = access.side_of(stored, actor)
    if not (opponent_id := stored.user_id(side.opponent)):
        raise OpponentGone
    if stored.across:
        return await _ask_across(app, actor, stored, side)
    offer = await stored_challenges.rematch_of(app.db, stored.id)
    if offer and offer.challenger_id != actor.user_id:
        _, new = await challenging.accept(app, actor, offer.id, None)
        return Agreed(new, opponent_id)
    if offer and not await challenging.drop_if_invisible(app, actor, offer, invitations):
        raise Refusal("You have already offered a rematch: {link}", link=offer.place)
    draft = Challenge(
        actor.place.at(None),
        actor.user_id,
        opponent_id,
        swapped_kick_off(stored, actor),
        stored.terms,
        stored.stakes.rated or stored.stakes.capped,
        actor.now,
        rematch_of=stored.id,
        played_on_from=stored.played_on_from,
    )
    await challenging.issue(app, actor, draft, invitations)
    return None


async def _ask_across(
    app: App, actor: Actor, stored: StoredMatch, side: Side
) -> Agreed | AskedAcross:
    far, opponent = stored.board_of(side.opponent), stored.people[side.opponent]
    finding.require_strangers_allowed(actor, await chat_of(app, actor))
    if not (far and await chats.plays_strangers(app.db, far.place.chat_id)):
        raise OpponentGone
    await gate.require_room(app.db, actor.user_id)
    asked_by, asked_at = stored.rematch_asked or (None, 0.0)
    stands = actor.now < asked_at + stored_challenges.lifetime(stored.terms)
    if asked_by is side and stands:
        raise Refusal("You have already asked for a rematch.")
    offer = Offer("rematch", stored.id)
    if not stands or await gate.busy(app.db, actor, stored.terms, offer, [opponent.id]):
        async with app.db.transaction() as tx:
            await matches.ask_for_rematch(tx, stored.id, side, actor.now)
            await gate.note_offer(tx, actor, offer)
        app.events.announce(BoardsOutdated([stored.id]))
        # Asking again and again is no way to pester a stranger.
        wanted = opponent.reminders and asked_by is not side
        wanted = wanted and not app.presence.has(stored.id, opponent.id, actor.now)
        # A block only silences the ping: a refusal would let someone test who the stranger is.
        wanted = wanted and not await blocking.has_blocked(app.db, opponent.id, actor.user_id)
        return AskedAcross(stored, far, opponent.id if wanted else None)
    orange, blue = (Seat.person(stored.people[each].id) for each in Side)
    new = NewMatch(stored.terms, blue, orange, WHOLE_BOT, rematch_of=stored.id)
    places = {side.opponent: actor.place.at(None), side: far.place.at(None)}
    async with app.db.transaction() as tx:
        started = await gate.start(app, tx, actor, new, places, offer)
    return Agreed(started, opponent.id)
