"""Starting a team match. The chat's against the computer needs no lineup."""

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal, outdated
from bot.features.computer import LEVELS
from bot.match import gate, rematches
from bot.match.gate import PostBoard
from storage import match_lists
from storage.seats import Seat
from storage.session import Session
from storage.stored_match import NewMatch
from storage.teams import TeamMode
from storage.values import Terms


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
    async with app.db.transaction() as tx:
        await require_room(tx, actor)
        if actor.by_control and not rematch_of:
            await _require_no_such_match(tx, actor, level)
        stored = await gate.start(app, tx, actor, new, actor.place.at(None))
    await gate.post_or_delete(app, stored, post)


async def _require_no_such_match(db: Session, actor: Actor, level: int) -> None:
    """A button may be pressed twice, or by two people."""
    for stored in await match_lists.teams_in(db, actor.place.channel_id):
        if stored.level == level:
            raise Refusal("The chat is already playing: {link}", link=stored.boards[0].place)


async def play_next_level(app: App, actor: Actor, match_id: int, post: PostBoard) -> None:
    async with rematches.asking(app, actor, match_id) as stored:
        if not (stored.teams and stored.level and stored.level + 1 in LEVELS):
            raise outdated()
        mode, level = stored.teams.mode, stored.level + 1
        await play_the_computer(app, actor, stored.terms, mode, level, post, stored.id)


async def require_room(db: Session, actor: Actor) -> None:
    if len(await match_lists.teams_in(db, actor.place.channel_id)) >= limits.TEAM_MATCHES:
        raise Refusal(
            "This channel is at the limit of {limit} team matches. One has to end first.",
            limit=limits.TEAM_MATCHES,
        )
