"""Forming teams, and starting their match."""

from collections.abc import Awaitable, Callable

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal, outdated
from bot.features.computer import LEVELS
from bot.i18n import N_
from bot.match import gate, rematches
from bot.match.gate import PostBoard
from bot.match.members import team_is_full
from rules import Side
from storage import lineups, match_lists, names
from storage.database import Session
from storage.lineups import Lineup
from storage.seats import Seat
from storage.stored_match import NewMatch, StoredMatch
from storage.teams import TeamMode
from storage.values import Terms

_LIVE_LINEUP_SECONDS, _SLOW_LINEUP_SECONDS = 3600, 3 * 86_400


class LineupClosed(Refusal):
    """`expired` is False if its message may have become the board."""

    def __init__(self, expired: bool) -> None:
        super().__init__(N_("These teams are no longer being formed. Start anew with `/team`."))
        self.expired = expired


async def play_the_computer(
    app: App,
    actor: Actor,
    terms: Terms,
    mode: TeamMode,
    level: int,
    post: PostBoard,
    rematch_of: int | None = None,
) -> None:
    """The chat kicks off, and anyone in it takes part just by playing."""
    app.engines.require(level)
    new = NewMatch(
        terms, Seat.team([]), Seat.computer(level), team_mode=mode, rematch_of=rematch_of
    )
    await _start_here(app, actor, new, post)


async def play_again(
    app: App, actor: Actor, stored: StoredMatch, level: int | None, post: PostBoard
) -> None:
    """With the same teams and the kick-off swapped, or against the computer at that level."""
    assert stored.teams
    if level:
        await play_the_computer(app, actor, stored.terms, stored.teams.mode, level, post, stored.id)
        return
    orange, blue = (Seat.team([m.user.id for m in stored.seats[side].members]) for side in Side)
    new = NewMatch(stored.terms, blue, orange, team_mode=stored.teams.mode, rematch_of=stored.id)
    await _start_here(app, actor, new, post)


async def play_next_level(app: App, actor: Actor, match_id: int, post: PostBoard) -> None:
    async with rematches.asking(app, actor, match_id) as stored:
        if not (stored.teams and stored.level and stored.level + 1 in LEVELS):
            raise outdated()
        await play_again(app, actor, stored, stored.level + 1, post)


async def _start_here(app: App, actor: Actor, new: NewMatch, post: PostBoard) -> None:
    async with app.db.transaction() as tx:
        await _require_room(tx, actor)
        stored = await gate.start(app, tx, actor, new, actor.place.at(None))
    await gate.post_or_delete(app, stored, post)


async def _require_room(db: Session, actor: Actor) -> None:
    if await match_lists.count_teams_in(db, actor.place.channel_id) >= limits.TEAM_MATCHES:
        raise Refusal(
            "This channel is at the limit of {limit} team matches. One has to end first.",
            limit=limits.TEAM_MATCHES,
        )


async def open_lineup(
    app: App, actor: Actor, terms: Terms, mode: TeamMode, post: Callable[[Lineup], Awaitable[int]]
) -> None:
    """An organiser's oldest lineup gives way at the limit, so one that is unseen blocks nothing."""
    lifetime = _LIVE_LINEUP_SECONDS if terms.pace.live else _SLOW_LINEUP_SECONDS
    origin = (actor.chat_id, actor.user_id, actor.interaction_id)
    lineup = Lineup(0, *origin, mode, terms, actor.now + lifetime, {}, {actor.user_id: actor.name})
    async with app.db.transaction() as tx:
        await _require_room(tx, actor)
        await lineups.make_room(tx, actor.user_id, limits.OPEN_LINEUPS - 1, actor.now)
        lineup = lineup._replace(id=await lineups.add(tx, lineup))
    await post(lineup)


async def choose_side(app: App, actor: Actor, lineup_id: int, side: Side | None) -> Lineup:
    """Join, change sides, or with None leave."""
    async with app.db.transaction() as tx:
        lineup = await _lineup(tx, actor, lineup_id)
        if lineup.sides.get(actor.user_id) is side:
            raise Refusal("You are already in that team.") if side else _in_neither()
        if side and len(lineup.team(side)) >= limits.TEAM_SIZE:
            raise team_is_full()
        await gate.require_not_banned(tx, actor)
        await lineups.set_side(tx, lineup_id, actor.user_id, side)
        await names.save(tx, actor.user_id, actor.chat_id, actor.name)
        return await _lineup(tx, actor, lineup_id)


async def start(app: App, actor: Actor, lineup_id: int) -> StoredMatch:
    """The lineup's message becomes the board."""
    async with app.db.transaction() as tx:
        lineup = await _own_lineup(tx, actor, lineup_id)
        if not all(map(lineup.team, Side)):
            raise Refusal("Each team needs someone before the match can start.")
        await _require_room(tx, actor)
        await lineups.delete(tx, lineup_id)
        blue, orange = (Seat.team(lineup.team(side)) for side in Side)
        new = NewMatch(lineup.terms, blue, orange, team_mode=lineup.mode)
        return await gate.start(app, tx, actor, new, actor.place)


async def cancel(app: App, actor: Actor, lineup_id: int) -> None:
    async with app.db.transaction() as tx:
        await _own_lineup(tx, actor, lineup_id)
        await lineups.delete(tx, lineup_id)


def _in_neither() -> Refusal:
    return Refusal("You are in neither team.")


async def _lineup(db: Session, actor: Actor, lineup_id: int) -> Lineup:
    lineup = await lineups.get(db, lineup_id)
    if (
        not lineup
        or lineup.chat_id != actor.chat_id
        or actor.clicked_before(lineup.first_message_id)
    ):
        raise LineupClosed(expired=False)
    if lineup.expires_at <= actor.now:
        raise LineupClosed(expired=True)
    return lineup


async def _own_lineup(db: Session, actor: Actor, lineup_id: int) -> Lineup:
    lineup = await _lineup(db, actor, lineup_id)
    if lineup.organiser_id != actor.user_id:
        raise Refusal("Only the organiser can do that.")
    return lineup
