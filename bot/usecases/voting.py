"""A team that votes on each of its turns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.usecases import limits, referee
from bot.usecases import teams as joining
from bot.usecases.app import Actor, App
from bot.usecases.events import ClockRunning, TeamChanged
from bot.usecases.refusal import Refusal
from rules import Direction, Pace, Side
from storage import clocks, matches, teams
from storage.clocks import Alarm
from storage.database import Session
from storage.matches import StoredMatch
from storage.teams import Member, Proposal, TeamMode

SHOWN = 4
# Against the computer, the team is whoever has voted in this turn or its last three.
_LATELY_TURNS = 6


class _Times(NamedTuple):
    """From the first vote: when the vote closes, and when a majority of the chat is enough."""

    window: int
    newcomers: int


_TIMES = {
    Pace.BLITZ: _Times(20, 10),
    Pace.NORMAL: _Times(45, 15),
    Pace.DAILY: _Times(4 * 3600, 600),
    Pace.SLOW: _Times(12 * 3600, 600),
    Pace.BANK_3_3: _Times(10, 4),
    Pace.BANK_5_5: _Times(15, 6),
    Pace.BANK_15_10: _Times(30, 12),
}


class Vote(NamedTuple):
    """A vote that was counted. `played` if it decided the turn."""

    stored: StoredMatch
    path: tuple[Direction, ...]
    played: bool


def is_by_vote(stored: StoredMatch) -> bool:
    return bool(stored.teams and stored.teams.mode is TeamMode.VOTE)


def voters(stored: StoredMatch, side: Side) -> list[Member]:
    """Those whose majority decides."""
    members = stored.seats[side].members
    if not (stored.computer and is_by_vote(stored)):
        return list(members)
    since = stored.turn_number - _LATELY_TURNS
    return [m for m in members if m.voted_at_turn is not None and m.voted_at_turn >= since]


def standings(stored: StoredMatch) -> list[tuple[Proposal, int]]:
    """The proposals that someone backs, with their votes. A tie goes to the earliest."""
    votes = Counter(member.backs for member in stored.seats[stored.match.to_move].members)
    backed = (
        [(p, votes[p.id]) for p in stored.teams.proposals if votes[p.id]] if stored.teams else []
    )
    return sorted(backed, key=lambda each: -each[1])


def leading(stored: StoredMatch) -> list[tuple[Proposal, int]]:
    """Those on the board. They stay in the order of proposing, so that letters seldom change."""
    return sorted(standings(stored)[:SHOWN], key=lambda each: each[0].id)


async def propose(app: App, actor: Actor, stored: StoredMatch, path: Sequence[Direction]) -> Vote:
    """Vote for a whole turn. The caller holds the match's lock, here and below."""
    assert stored.teams
    position = stored.match.game.play_turn(path).position.encode()
    known = next((p.id for p in stored.teams.proposals if p.position == position), None)
    if not known and len(stored.teams.proposals) >= limits.PROPOSALS:
        raise Refusal(
            "This turn has {limit} proposals already. Back one of them.", limit=limits.PROPOSALS
        )
    async with app.db.transaction() as tx:
        await joining.enrol(tx, actor, stored, stored.match.to_move)
        proposal_id = known or await teams.propose(
            tx, stored.id, position, tuple(path), actor.user_id, actor.now
        )
        await teams.back(tx, stored.id, actor.user_id, proposal_id, stored.turn_number)
        counted = await _with_closing_time(tx, stored.id)
    assert counted.clock
    if counted.clock.alarm_at <= actor.now:
        played = standings(counted)[0][0].id == proposal_id
        return Vote(await close(app, counted, actor.now), tuple(path), played)
    app.events.announce(ClockRunning(counted.clock.alarm_at))
    app.events.announce(TeamChanged(counted))
    return Vote(counted, tuple(path), played=False)


async def back(app: App, actor: Actor, stored: StoredMatch, proposal_id: int) -> Vote:
    for proposal in stored.teams.proposals if stored.teams else ():
        if proposal.id == proposal_id:
            return await propose(app, actor, stored, proposal.path)
    raise past_turn()


def past_turn() -> Refusal:
    return Refusal("That turn has already been played, so your vote did nothing.")


async def close(app: App, stored: StoredMatch, now: float) -> StoredMatch:
    """Play the leading proposal. If all its backers have been forgotten, the clock runs on."""
    assert stored.clock
    if not (ranked := standings(stored)):
        plain = stored.clock._replace(alarm=Alarm.DEADLINE, alarm_at=stored.clock.deadline)
        await clocks.change(app.db, stored.id, stored.clock, plain)
        app.events.announce(ClockRunning(plain.alarm_at))
        return stored
    winner = ranked[0][0]

    async def end_turn(tx: Session) -> None:
        await teams.end_turn(tx, stored.id, winner.proposer_id)

    return await referee.play_turn(app, stored, winner.path, now, also=end_turn)


async def _with_closing_time(tx: Session, match_id: int) -> StoredMatch:
    """Read the match again, and set its clock's alarm for when the vote closes as it stands."""
    stored = await matches.get(tx, match_id)
    assert stored and stored.teams and stored.clock
    times, opened_at = _TIMES[stored.terms.pace], stored.teams.proposals[0].proposed_at
    decided = 2 * standings(stored)[0][1] > len(voters(stored, stored.match.to_move))
    wait = (times.newcomers if stored.computer else 0) if decided else times.window
    closes_at = min(opened_at + wait, stored.clock.deadline)
    clock = stored.clock._replace(alarm=Alarm.VOTE, alarm_at=closes_at)
    await clocks.change(tx, match_id, stored.clock, clock)
    return replace(stored, clock=clock)
