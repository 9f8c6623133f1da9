"""Playing again on the same terms, with the kick-off swapped."""

from bot.i18n import N_
from bot.usecases import access, challenges, computer, teams
from bot.usecases.app import Actor, App, Lock
from bot.usecases.challenges import Invitations
from bot.usecases.referee import PostBoard
from bot.usecases.refusal import Refusal, outdated
from rules import Side
from storage import challenges as stored_challenges
from storage import matches
from storage.challenges import Challenge, First
from storage.matches import StoredMatch
from storage.seats import SeatKind


class OpponentGone(Refusal):
    def __init__(self, stored: StoredMatch) -> None:
        super().__init__(N_("Your opponent no longer plays here."))
        self.stored = stored


def possible(stored: StoredMatch, computer_works: bool) -> bool:
    kinds = {seat.kind for seat in stored.seats.values()}
    if stored.tournament_id or SeatKind.FORGOTTEN in kinds:
        return False
    return computer_works or SeatKind.COMPUTER not in kinds


async def ask(
    app: App, actor: Actor, match_id: int, invitations: Invitations, post_board: PostBoard
) -> StoredMatch | None:
    """The computer agrees at once, and a person is challenged.

    If both people have asked, that is agreement enough: then this gives the new match.
    """
    async with app.lock(Lock.REMATCH, match_id):
        stored, side = await _to_play_again(app, actor, match_id)
        if stored.teams:
            await teams.play_again(app, actor, stored, stored.level, post_board)
            return None
        first = First.OPPONENT if side is Side.FIRST else First.ME
        if stored.level:
            await computer.start(
                app, actor, stored.terms, stored.level, first, post_board, match_id
            )
            return None
        if not (opponent_id := stored.user_id(side.opponent)):
            raise OpponentGone(stored)
        offer = await stored_challenges.rematch_of(app.db, match_id)
        if offer and offer.challenger_id != actor.user_id:
            return (await challenges.accept(app, actor, offer.id, offer.place))[1]
        if offer and not await challenges.drop_if_invisible(app, actor, offer, invitations):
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
        await challenges.issue(app, actor, draft, invitations)
        return None


async def at_next_level(app: App, actor: Actor, match_id: int, post_board: PostBoard) -> None:
    async with app.lock(Lock.REMATCH, match_id):
        stored, _ = await _to_play_again(app, actor, match_id)
        if not (stored.teams and stored.level and stored.level + 1 in computer.LEVELS):
            raise outdated()
        await teams.play_again(app, actor, stored, stored.level + 1, post_board)


async def _to_play_again(app: App, actor: Actor, match_id: int) -> tuple[StoredMatch, Side]:
    stored = await access.find_here(app, actor, match_id)
    side = access.side_of(stored, actor)
    if stored.playing or stored.tournament_id:
        raise outdated()
    if played := await matches.rematch_of(app.db, match_id):
        link = access.board_for(played, actor).place.link
        raise Refusal("The rematch has already started: {link}", link=link)
    return stored, side
