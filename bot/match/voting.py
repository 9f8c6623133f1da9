"""A team that votes on each of its turns."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.match import referee, turn_clock
from bot.match.events import ClockRunning, TeamChanged
from bot.match.members import enrol
from rules import Direction, Pace, Side
from storage import clocks, teams, users
from storage.clocks import Alarm
from storage.session import Session
from storage.stored_match import StoredMatch
from storage.teams import ClosedVote, Member, Proposal, TeamMode
from storage.users import User

SHOWN, BACKERS_NAMED = 4, 5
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
    Pace.BANK_1_1: _Times(3, 1),
    Pace.BANK_3_3: _Times(10, 4),
    Pace.BANK_5_5: _Times(15, 6),
    Pace.BANK_15_10: _Times(30, 12),
}


class Vote(NamedTuple):
    """A vote that was counted. If it closed the vote, `path` is the turn that was `played`.

    It is `evident` if the board says all there is to say: it is not the person's first vote, and
    their name moves to the path as they sent it.
    """

    stored: StoredMatch
    path: tuple[Direction, ...]
    letter: str
    played: bool
    evident: bool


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
    if not stored.teams:
        return []
    votes = Counter(member.backs for member in stored.seats[stored.match.to_move].members)
    backed = [(p, votes[p.id]) for p in stored.teams.proposals if votes[p.id]]
    return sorted(backed, key=lambda each: -each[1])


def leading(stored: StoredMatch) -> list[tuple[Proposal, int]]:
    """Those on the board, in the order of proposing, so that their buttons seldom move."""
    return sorted(standings(stored)[:SHOWN], key=lambda each: each[0].id)


def backers(stored: StoredMatch, proposal: Proposal) -> list[Member]:
    return [
        each for each in stored.seats[stored.match.to_move].members if each.backs == proposal.id
    ]


def letter(number: int) -> str:
    """A proposal's, for its whole turn: A to Z, then A2 to Z2, and so on."""
    lap, place = divmod(number, len(ascii_uppercase))
    return ascii_uppercase[place] + (str(lap + 1) if lap else "")


async def propose(app: App, actor: Actor, stored: StoredMatch, path: Sequence[Direction]) -> Vote:
    """Vote for a whole turn. The caller holds the match's lock, here and below."""
    side = stored.match.to_move
    async with app.db.batch() as writes:
        await enrol(app, writes, actor, stored, side)
        proposal = await _proposal_for(app.db, actor, stored, tuple(path))
        counted = _with_closing_time(_with_vote(stored, actor, proposal), actor.now)
        assert stored.clock and counted.clock
        await teams.back(writes, stored.id, actor.user_id, proposal.id, stored.turn_number)
        await clocks.change(writes, stored.id, stored.clock, counted.clock)
    if counted.clock.alarm_at <= actor.now:
        winner = standings(counted)[0][0]
        after = await close(app, counted, actor.now)
        return Vote(
            after, winner.path, letter(winner.number), played=True, evident=winner.id == proposal.id
        )
    app.events.announce(ClockRunning(counted.clock.alarm_at))
    app.events.announce(TeamChanged(counted))
    members = stored.seats[side].members
    earlier = next((member.backs for member in members if member.user.id == actor.user_id), None)
    on_the_board = proposal.path == tuple(path) and any(p == proposal for p, _ in leading(counted))
    named = actor.user_id in [each.user.id for each in backers(counted, proposal)[:BACKERS_NAMED]]
    evident = on_the_board and named and earlier not in (None, proposal.id)
    return Vote(counted, proposal.path, letter(proposal.number), played=False, evident=evident)


async def _proposal_for(
    db: Session, actor: Actor, stored: StoredMatch, path: tuple[Direction, ...]
) -> Proposal:
    """The proposal that leads where this path does. It may be new."""
    assert stored.teams and stored.clock
    position, ranked = stored.match.game.play_turn(path).position.encode(), standings(stored)
    if not ranked:  # Any earlier voters have been forgotten, so this vote opens the window.
        await teams.drop_unbacked(db, stored.id)
    elif known := next((p for p in stored.teams.proposals if p.position == position), None):
        return known
    elif len(ranked) >= limits.PROPOSALS:
        raise Refusal(
            "This turn has {limit} proposals already. Back one of them.", limit=limits.PROPOSALS
        )
    elif len(stored.teams.proposals) >= limits.PROPOSALS:
        # Otherwise one person who keeps changing their vote could use up the limit.
        await teams.drop_unbacked(db, stored.id)
    time_left = ranked[0][0].time_left if ranked else stored.clock.deadline - actor.now
    await users.ensure(db, actor.user_id)
    # The newest proposal is dropped only for a newer one, so no number is given twice in a turn.
    number = max((each.number + 1 for each in stored.teams.proposals), default=0)
    draft = Proposal(0, number, position, path, actor.user_id, time_left)
    return await teams.propose(db, stored.id, draft)


def _with_vote(stored: StoredMatch, actor: Actor, proposal: Proposal) -> StoredMatch:
    """The match as it will be read once the vote is stored."""
    assert stored.teams
    side, proposals = stored.match.to_move, stored.teams.proposals
    members = {member.user.id: member for member in stored.seats[side].members}
    voter = members.get(actor.user_id) or Member(User(actor.user_id), actor.name)
    members[actor.user_id] = voter._replace(backs=proposal.id, voted_at_turn=stored.turn_number)
    seats = {**stored.seats, side: stored.seats[side]._replace(members=list(members.values()))}
    proposals = proposals if proposal in proposals else (*proposals, proposal)
    return stored._replace(seats=seats, teams=stored.teams._replace(proposals=proposals))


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
        plain = turn_clock.with_next_alarm(stored.terms.pace, stored.clock, now)
        await clocks.change(app.db, stored.id, stored.clock, plain)
        app.events.announce(ClockRunning(plain.alarm_at))
        app.events.announce(TeamChanged(stored))
        return stored
    (winner, votes), all_votes = ranked[0], sum(count for _, count in ranked)
    closed = ClosedVote(stored.match.to_move, winner.number, winner.path, votes, all_votes)

    async def end_turn(tx: Session) -> None:
        await teams.end_turn(tx, stored.id, winner.proposer_id)
        await teams.note_closed(tx, stored.id, closed)

    return await referee.play_turn(app, stored, winner.path, now, also=end_turn)


def _with_closing_time(stored: StoredMatch, now: float) -> StoredMatch:
    """The match, with its clock's alarm set for when the vote closes as it stands."""
    assert stored.clock
    times, (leader, votes) = _TIMES[stored.terms.pace], standings(stored)[0]
    opened_at = min(stored.clock.deadline - leader.time_left, now)
    decided = 2 * votes > len(voters(stored, stored.match.to_move))
    wait = (times.newcomers if stored.computer else 0) if decided else times.window
    closes_at = min(opened_at + wait, stored.clock.deadline)
    clock = stored.clock._replace(alarm=Alarm.VOTE, alarm_at=closes_at)
    return stored._replace(clock=clock)
