"""Keeps every page in step with its match."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from bot.chat.pacing import hurry
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core import people
from bot.core.events import ComputerChanged, OutageBegan, OutageEnded
from bot.features.challenges import ChallengesChanged
from bot.features.touch import admission, attendance
from bot.features.touch.admission import Right
from bot.features.touch.attendance import Details
from bot.features.touch.views.state import State
from bot.match import boards
from bot.match.events import BoardsOutdated, DetailsChanged, MatchChanged, TeamChanged
from bot.web.visitor import Visitor
from storage.stored_match import StoredMatch
from storage.users import User

# A crowd's votes are sent on together.
_VOTES_SECONDS = 0.25


@dataclass(slots=True)
class Audience:
    """All who have one match open."""

    stored: StoredMatch
    details: Details
    visitors: list[Visitor] = field(default_factory=list)
    is_old: bool = False
    details_are_old: bool = False
    # The turn for which lag was last measured.
    measured: tuple[int, int] | None = None


class Audiences:
    def __init__(self, services: Services) -> None:
        self._app, self._scheduler = services.app, services.scheduler
        self._of_match: dict[int, Audience] = {}
        # A match holds its players' preferences, but not those of someone who has yet to join in.
        self._newcomers: dict[Visitor, User] = {}
        listen = self._app.events.listen
        listen(MatchChanged, self._changed)
        listen(TeamChanged, lambda event: self.outdate([event.stored.id], _VOTES_SECONDS))
        listen(DetailsChanged, lambda event: self.outdate([event.match_id]))
        listen(BoardsOutdated, lambda event: self.outdate(event.match_ids, details=True))
        listen(ChallengesChanged, self._challenges_changed)
        for kind in (OutageBegan, OutageEnded, ComputerChanged):
            listen(kind, lambda _: self._outdate_all())

    def of(self, visitor: Visitor) -> Audience:
        audience = self._of_match.get(int(visitor.subject))
        if not audience or visitor.closed:
            raise admission.gone()
        return audience

    async def join(self, visitor: Visitor) -> None:
        stored = await admission.opened_by(self._app, visitor.link)
        known = self._of_match.get(stored.id)
        details = known.details if known else await attendance.details(self._app, stored, now())
        user = await people.preferences(self._app, visitor.actor) if stored.teams else None
        # It may have changed during that wait, when nobody was listening.
        stored = await admission.opened_by(self._app, visitor.link)
        audience = self._seat(visitor, stored, details)
        if user:
            self._newcomers[visitor] = user
        self._take(audience, stored)
        self._show(audience, [visitor])

    def _seat(self, visitor: Visitor, stored: StoredMatch, details: Details) -> Audience:
        visitor.subject = str(stored.id)
        audience = self._of_match.setdefault(stored.id, Audience(stored, details))
        audience.visitors.append(visitor)
        return audience

    def leave(self, visitor: Visitor) -> None:
        audience = self._of_match[int(visitor.subject)]
        audience.visitors.remove(visitor)
        self._newcomers.pop(visitor, None)
        self.take_attendance(audience, visitor)
        if not audience.visitors:
            del self._of_match[audience.stored.id]

    def take_attendance(self, audience: Audience, changed: Visitor) -> None:
        """That visitor has come, gone, or said whether their page is visible."""
        if Right.PLAY not in changed.link.rights:
            return
        app, stored, time, user_id = self._app, audience.stored, now(), changed.link.user_id
        until: dict[int, float] = {}
        for each in audience.visitors:
            if each.present_until > time and Right.PLAY in each.link.rights:
                until[each.link.user_id] = max(until.get(each.link.user_id, 0), each.present_until)
        was_there = app.presence.has(stored.id, user_id, time)
        attendance.note(app, stored, until, time)
        if user_id in until:
            app.note_activity(stored.id, changed.actor)
        if was_there != (user_id in until):
            self.outdate([stored.id], _VOTES_SECONDS if stored.teams else 0.0)

    def _changed(self, change: MatchChanged) -> None:
        stored = change.stored
        if not change.before and stored.rematch_of in self._of_match:
            self._lead_on(self._of_match.pop(stored.rematch_of), stored)
        if not (audience := self._of_match.get(stored.id)):
            return
        if stored.teams or not change.before:  # Only the database has all that came with it.
            self.outdate([stored.id])
        else:
            self._take(audience, stored)
            self._show(audience, audience.visitors)

    def _lead_on(self, earlier: Audience, rematch: StoredMatch) -> None:
        details = earlier.details._replace(rematch_offered_by=None)
        for visitor in earlier.visitors:
            self.take_attendance(self._seat(visitor, rematch, details), visitor)
        self._app.presence.note(earlier.stored.id, {})

    def _challenges_changed(self, change: ChallengesChanged) -> None:
        for audience in self._of_match.values():
            if audience.stored.ended_at and change.chat_id in audience.stored.chat_ids:
                audience.details_are_old = True
                self._scheduler.wake(self.refresh, audience.stored.id)

    def _outdate_all(self) -> None:
        with hurry(False):
            self.outdate(self._of_match)

    def outdate(self, match_ids: Iterable[int], wait: float = 0.0, details: bool = False) -> None:
        for match_id in match_ids:
            if audience := self._of_match.get(match_id):
                audience.is_old = True
                audience.details_are_old |= details
                self._scheduler.wake_at(now() + wait, self.refresh, match_id)

    async def refresh(self, match_id: int, only: Visitor | None = None) -> None:
        """Read again whatever is old, and show the match."""
        if not (audience := self._of_match.get(match_id)):
            return
        async with self._app.lock("audience", match_id):
            if audience.is_old:
                audience.is_old = False
                self._take(audience, await boards.latest(self._app, match_id))
            if audience.details_are_old:
                audience.details_are_old = False
                audience.details = await attendance.details(self._app, audience.stored, now())
        await attendance.start_clock(self._app, audience.stored, now())
        if self._of_match.get(match_id) is audience:
            self._show(audience, [only] if only else audience.visitors)

    def _take(self, audience: Audience, stored: StoredMatch | None) -> None:
        if not stored:
            for visitor in audience.visitors:
                visitor.close(visitor.t(admission.gone().text))
        elif stored.version >= audience.stored.version:  # A later change may have overtaken it.
            audience.stored = stored

    def _show(self, audience: Audience, visitors: Iterable[Visitor]) -> None:
        stored, time = audience.stored, now()
        states: dict[tuple[int, str], State] = {}
        timed = stored.movers if stored.terms.pace.live and not stored.teams else []
        for visitor in visitors:
            link, t = visitor.link, visitor.t
            board = stored.board_in(link.place.chat_id)
            if not board or not admission.may_stay(stored, link):
                visitor.close(t(admission.gone().text))
                continue
            if not (state := states.get((board.id, t.code))):
                state = State(self._app, t, stored, board, audience.details, time)
                states[board.id, t.code] = state
            visitor.show_encoded(state.for_owner_of(link, self._newcomers.get(visitor)))
            is_due = link.user_id in timed and audience.measured != stored.turn
            if is_due and visitor.present_until > time:
                audience.measured = stored.turn
                visitor.measure_lag(partial(self._give_back_lag, audience, stored.turn))

    def _give_back_lag(self, audience: Audience, turn: tuple[int, int], seconds: float) -> None:
        if audience.stored.clock and audience.stored.turn == turn:
            attendance.give_back_lag(self._app, audience.stored, seconds)
