"""Joining and leaving a team whose match has started."""

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal, outdated
from bot.match import access, gate
from bot.match.events import TeamChanged
from rules import Side
from storage import names, teams
from storage.session import Session
from storage.stored_match import StoredMatch


async def join(app: App, actor: Actor, match_id: int, side: Side) -> StoredMatch:
    """Join a match that has started. There is no changing sides."""
    async with app.lock("match", match_id):
        stored = await access.find_here(app, actor, match_id)
        if not stored.teams or stored.seats[side].level:
            raise outdated()
        if not stored.playing:
            raise Refusal("This match is over.")
        if (own := stored.side_of(actor.user_id)) is side:
            raise Refusal("You are already in that team.")
        if own:
            raise Refusal("You are in the other team, and cannot change sides now.")
        if await teams.side_left(app.db, match_id, actor.user_id) is side.opponent:
            raise Refusal("You have played for the other team, and cannot change sides.")
        async with app.db.batch() as writes:
            await enrol(app, writes, actor, stored, side)
    app.events.announce(TeamChanged(stored))
    return stored


def plays_on_without(stored: StoredMatch, user_id: int) -> bool:
    """A team with others in it does, and so does the chat against the computer."""
    side = stored.side_of(user_id)
    return bool(stored.teams and side and (stored.computer or len(stored.seats[side].members) > 1))


async def leave(app: App, actor: Actor, match_id: int) -> tuple[StoredMatch, bool]:
    """False, and nothing is done, for the last of a team that plays people: they have to resign."""
    async with app.lock("match", match_id):
        stored = await access.find_here(app, actor, match_id)
        if not stored.teams:
            raise outdated()
        if not stored.playing:
            raise Refusal("This match is over.")
        if not (side := stored.side_of(actor.user_id)):
            raise Refusal("You are in neither team.")
        if not plays_on_without(stored, actor.user_id):
            return stored, False
        async with app.db.batch() as writes:
            await teams.leave(writes, match_id, actor.user_id, side)
    app.events.announce(TeamChanged(stored))
    return stored, True


async def enrol(app: App, tx: Session, actor: Actor, stored: StoredMatch, side: Side) -> None:
    """Make the actor a member of that side, unless they are one."""
    if stored.side_of(actor.user_id):
        return
    if len(stored.seats[side].members) >= limits.TEAM_SIZE:
        raise team_is_full()
    await gate.join(app, tx, actor, stored, side)
    await names.put(tx, actor.user_id, actor.chat_id, actor.name)


def team_is_full() -> Refusal:
    return Refusal("That team is full: it holds {limit} people.", limit=limits.TEAM_SIZE)
