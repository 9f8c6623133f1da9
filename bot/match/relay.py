"""A team whose members take its turns in rotation."""

from collections.abc import Sequence

from bot.core.app import Actor, App
from bot.core.refusal import Person, Refusal
from bot.match import referee, turn_clock
from bot.match.events import TeamChanged
from bot.match.members import enrol
from rules import Direction
from storage import clocks, matches, teams
from storage.clocks import Alarm
from storage.session import Session
from storage.stored_match import StoredMatch
from storage.teams import Member, TeamMode

# Someone who has stepped or planned this recently is not away.
_PRESENT_SECONDS = 15


def is_relay(stored: StoredMatch) -> bool:
    return bool(stored.teams and stored.teams.mode is TeamMode.RELAY)


def on_turn(stored: StoredMatch) -> Member | None:
    """None if anyone in the team may move: it is empty, or there is no time left to wait."""
    members = stored.seats[stored.match.to_move].members
    hurried = stored.clock and stored.clock.alarm is Alarm.DEADLINE and len(members) > 1
    return members[0] if members and not hurried else None


def may_move(stored: StoredMatch, user_id: int, *, is_member: bool) -> bool:
    """A newcomer to the chat's team takes the turn, unless it is under way."""
    member = on_turn(stored)
    return not member or member.user.id == user_id or not (is_member or stored.match.game.mid_turn)


def require_on_turn(stored: StoredMatch, actor: Actor) -> None:
    member, is_member = on_turn(stored), bool(stored.side_of(actor.user_id))
    if member and not may_move(stored, actor.user_id, is_member=is_member):
        raise Refusal("This turn is for {player}. Yours will come.", player=Person(member.user.id))


async def play(
    app: App, actor: Actor, stored: StoredMatch, steps: Sequence[Direction]
) -> StoredMatch:
    """The caller holds the match's lock, here and below."""
    ends_turn, side = not stored.match.game.play_turn(steps).mid_turn, stored.match.to_move
    is_newcomer = not stored.side_of(actor.user_id)

    async def rotate(tx: Session) -> None:
        await enrol(app, tx, actor, stored, side)
        if ends_turn:
            await teams.end_turn(tx, stored.id, actor.user_id)
            await teams.send_to_back(tx, stored.id, actor.user_id)
        elif is_newcomer:
            await teams.bring_to_front(tx, stored.id, actor.user_id)

    return await referee.play_turn(app, stored, steps, actor.now, also=rotate)


async def skip_if_away(app: App, stored: StoredMatch, now: float) -> StoredMatch | None:
    """Pass the turn to the next member. Gives the match if it was passed."""
    assert stored.clock
    members = stored.seats[stored.match.to_move].members
    following = turn_clock.with_next_alarm(
        stored.terms.pace, stored.clock, now, relay=len(members) > 1
    )
    active_at = app.active_at.get((stored.id, members[0].user.id), 0.0) if members else now
    away = now - active_at > _PRESENT_SECONDS and len(members) > 1
    async with app.db.transaction() as tx:
        await clocks.change(tx, stored.id, stored.clock, following)
        if away:
            await teams.send_to_back(tx, stored.id, members[0].user.id)
        passed = await matches.get(tx, stored.id)
    app.events.announce(TeamChanged(stored))
    return passed if away else None
