"""Playing again on the same terms, with the kick-off swapped or from the same given position."""

from typing import NamedTuple

from bot.core import chats, limits
from bot.core.app import Actor, App, Lock
from bot.core.events import BoardsOutdated
from bot.core.refusal import Refusal, outdated
from bot.features.challenges import challenging, finding
from bot.features.challenges.challenging import Invitations
from bot.features.computer import opponent
from bot.features.teams import forming
from bot.i18n import N_
from bot.match import access, referee
from bot.match.referee import PostBoard
from rules import Side
from storage import blocks, chats, matches, seats
from storage import challenges as stored_challenges
from storage.boards import Board
from storage.challenges import Challenge, First
from storage.matches import NewMatch, StoredMatch
from storage.seats import Seat, SeatKind
from storage.standings import WHOLE_BOT


class OpponentGone(Refusal):
    def __init__(self, stored: StoredMatch) -> None:
        super().__init__(N_("Your opponent no longer plays here."))
        self.stored = stored


class Agreed(NamedTuple):
    """Both people have asked. `asker_id` did so first."""

    stored: StoredMatch
    asker_id: int


class AskedAcross(NamedTuple):
    """The wish now shows on the opponent's board, `far`."""

    stored: StoredMatch
    far: Board
    to_ping: int | None


def possible(stored: StoredMatch, computer_works: bool) -> bool:
    kinds = {seat.kind for seat in stored.seats.values()}
    if stored.tournament_id or SeatKind.FORGOTTEN in kinds:
        return False
    return computer_works or SeatKind.COMPUTER not in kinds


async def ask(
    app: App, actor: Actor, match_id: int, invitations: Invitations, post_board: PostBoard
) -> Agreed | AskedAcross | None:
    """The computer and teams play again at once, and a person is challenged."""
    async with app.lock(Lock.REMATCH, match_id):
        stored, side = await _to_play_again(app, actor, match_id)
        if stored.teams:
            await forming.play_again(app, actor, stored, stored.level, post_board)
            return None
        first = First.OPPONENT if side is Side.FIRST else First.ME
        if stored.sparring and stored.given:
            strength = stored.sparring.strength
            await opponent.play_on(app, actor, stored.given, side, strength, post_board, match_id)
            return None
        if stored.computer:
            level = stored.seats[stored.computer].level
            await opponent.start(app, actor, stored.terms, level, first, post_board, match_id)
            return None
        if not (opponent_id := stored.user_id(side.opponent)):
            raise OpponentGone(stored)
        if stored.across:
            return await _ask_across(app, actor, stored, side)
        offer = await stored_challenges.rematch_of(app.db, match_id)
        if offer and offer.challenger_id != actor.user_id:
            _, new = await challenging.accept(app, actor, offer.id, None)
            return Agreed(new, opponent_id)
        if offer and not await challenging.drop_if_invisible(app, actor, offer, invitations):
            raise Refusal("You have already offered a rematch: {link}", link=offer.place.link)
        draft = Challenge(
            actor.place.at(None),
            actor.user_id,
            opponent_id,
            first,
            stored.terms,
            stored.rated or stored.capped,
            actor.now,
            rematch_of=match_id,
        )
        await challenging.issue(app, actor, draft, invitations)
        return None


async def _ask_across(
    app: App, actor: Actor, stored: StoredMatch, side: Side
) -> Agreed | AskedAcross:
    far, opponent = stored.board_of(side.opponent), stored.people[side.opponent]
    finding.require_strangers_allowed(actor, await chats.chat_of(app, actor))
    if not (far and await chats.plays_strangers(app.db, far.place.chat_id)):
        raise OpponentGone(stored)
    await referee.require_room(app.db, actor.user_id)
    asked_by, asked_at = stored.rematch_asked or (None, 0.0)
    stands = actor.now < asked_at + stored_challenges.lifetime(stored.terms)
    if asked_by is side and stands:
        raise Refusal("You have already asked for a rematch.")
    if not stands:
        await matches.ask_for_rematch(app.db, stored.id, side, actor.now)
        app.events.announce(BoardsOutdated([stored.id]))
        # Asking again and again is no way to pester a stranger.
        wanted = opponent.reminders and asked_by is not side
        # A block only silences the ping: a refusal would let someone test who the stranger is.
        wanted = wanted and actor.user_id not in await blocks.blocked_by(app.db, opponent.id)
        return AskedAcross(stored, far, opponent.id if wanted else None)
    orange, blue = (Seat.person(stored.people[each].id) for each in Side)
    new = NewMatch(stored.terms, blue, orange, WHOLE_BOT, rematch_of=stored.id)
    places = {side.opponent: actor.place.at(None), side: far.place.at(None)}
    async with app.db.transaction() as tx:
        if await seats.count_playing(tx, opponent.id) >= limits.RUNNING_MATCHES:
            raise Refusal("Your opponent has too many running matches just now.")
        started = await finding.start_across(tx, actor, new, places)
    referee.announce(app, started, actor.now)
    await challenging.stop_waiting(app, started)
    return Agreed(started, opponent.id)


async def at_next_level(app: App, actor: Actor, match_id: int, post_board: PostBoard) -> None:
    async with app.lock(Lock.REMATCH, match_id):
        stored, _ = await _to_play_again(app, actor, match_id)
        if not (stored.teams and stored.level and stored.level + 1 in opponent.LEVELS):
            raise outdated()
        await forming.play_again(app, actor, stored, stored.level + 1, post_board)


async def _to_play_again(app: App, actor: Actor, match_id: int) -> tuple[StoredMatch, Side]:
    stored = await access.find_here(app, actor, match_id)
    side = access.seat_here(stored, actor)
    if stored.playing or stored.tournament_id:
        raise outdated()
    if played := await matches.rematch_of(app.db, match_id):
        link = access.board_for(played, actor).place.link
        raise Refusal("The rematch has already started: {link}", link=link)
    return stored, side
