"""What a match's page may ask for. It all goes to the same use cases as the buttons."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.core.app import Actor
from bot.core.refusal import Refusal, stale
from bot.features.board.handlers import (
    REMATCH_BY_TOUCH,
    answer_later,
    answer_takeback,
    ask_for_takeback,
)
from bot.features.touch import admission, attendance
from bot.features.touch.admission import Right
from bot.features.touch.handlers.audiences import Audiences
from bot.i18n import N_
from bot.match import access, play, rematches, resigning, turns
from bot.match.resigning import Cost
from bot.match.turns import Unfinished
from bot.web.reader import Steps
from bot.web.rooms import ROOMS, Reply, Rooms, request
from bot.web.visitor import Visitor, plain
from storage.stored_match import StoredMatch
from storage.users import Confirm

feature = Feature()

_UNSEEN = N_(
    "Your opponent cannot see your turn in this chat until you press **Touch board** there again."
)


class MatchRooms(Rooms):
    kind = admission.KIND

    def __init__(self, services: Services) -> None:
        self._services, self._app, self._audiences = services, services.app, Audiences(services)

    async def enter(self, visitor: Visitor) -> None:
        await self._audiences.join(visitor)

    def leave(self, visitor: Visitor) -> None:
        self._audiences.leave(visitor)

    async def notice(self, visitor: Visitor) -> None:
        app, audience, now = self._app, self._audiences.of(visitor), visitor.now()
        self._audiences.take_attendance(audience, visitor)
        stored = audience.stored
        if stored.clock and stored.clock.deadline <= now:
            if app.outage.stops(*stored.chat_ids):
                await attendance.end_if_overdue(app, stored.id, now)
            self._audiences.outdate([stored.id])  # It may have had time back.

    def _player(self, visitor: Visitor, match: int) -> Actor:
        """They act from their board, wherever that has moved since the link was made."""
        audience = self._audiences.of(visitor)
        if Right.PLAY not in visitor.link.rights:
            raise Refusal("Watch this match live. This link cannot move.")
        if match != audience.stored.id:
            raise stale()
        self._services.outages.pauses.check()
        actor = visitor.actor
        return replace(actor, place=access.board_for(audience.stored, actor).place.at(None))

    @asynccontextmanager
    async def _playing(self, visitor: Visitor, match: int) -> AsyncIterator[Actor]:
        """For a request whose effect may not have reached the page by the time it is done."""
        yield self._player(visitor, match)
        await self._audiences.refresh(int(visitor.subject), visitor)

    @request
    async def turn(self, visitor: Visitor, match: int, version: int, steps: Steps) -> Reply:
        actor = self._player(visitor, match)
        # The turn that is sent again may have ended the match.
        if version < (stored := self._audiences.of(visitor).stored).version:
            raise stale()
        # Nobody would look for it for a day, and their time would run out.
        if (unseen := self._would_go_unseen(stored, actor)) and not stored.terms.pace.live:
            raise Refusal(_UNSEEN)
        # The page has asked already, if they wish to be asked.
        result = steps and await turns.move(self._app, actor, match, version, steps, Confirm.NEVER)
        if not result or isinstance(result, Unfinished):
            raise Refusal("The rules do not allow that turn. Nothing was played.")
        if result.stored.teams:
            await self._audiences.refresh(match, visitor)
        return {"text": plain(visitor.t(_UNSEEN))} if unseen else None

    def _would_go_unseen(self, stored: StoredMatch, actor: Actor) -> bool:
        """Where the bot can only answer, it cannot show a turn long after the last click."""
        side = stored.match.to_move.opponent
        if not (board := stored.board_of(side)) or self._services.messages.can_post(board.place):
            return False
        has, opponents = self._app.presence.has, stored.seats[side].users
        return not stored.across and not all(has(stored.id, u.id, actor.now) for u in opponents)

    @request
    async def undo(self, visitor: Visitor, match: int, version: int) -> Reply:
        async with self._playing(visitor, match) as actor:
            await play.undo(self._app, actor, match, version)
        return None

    @request
    async def resign(self, visitor: Visitor, match: int, cost: Cost) -> Reply:
        async with self._playing(visitor, match) as actor:
            stored, missing = await resigning.resign(self._app, actor, match, told=cost)
        if missing:
            said = visitor.t.plural(
                "You voted to resign. It takes {n} more vote from your team.",
                "You voted to resign. It takes {n} more votes from your team.",
                missing,
            )
            return {"text": said}
        if stored.playing:
            raise Refusal("The match has moved on, so you have not resigned yet.")
        return None

    @request
    async def takeback(self, visitor: Visitor, match: int, version: int) -> Reply:
        async with self._playing(visitor, match) as actor:
            await ask_for_takeback(self._services, actor, match, version)
        return None

    @request
    async def answer(self, visitor: Visitor, match: int, version: int, allow: bool) -> Reply:
        async with self._playing(visitor, match) as actor:
            await answer_takeback(self._services, actor, match, version, allow)
        return None

    @request
    async def later(self, visitor: Visitor, match: int, agree: bool) -> Reply:
        async with self._playing(visitor, match) as actor:
            await answer_later(self._app, actor, match, agree)
        return None

    @request
    async def rematch(self, visitor: Visitor, match: int) -> Reply:
        async with self._playing(visitor, match) as actor:
            if Right.REMATCH in visitor.link.rights:
                async with rematches.asking(self._app, actor, match) as stored:
                    for play_again in self._app.hooks[REMATCH_BY_TOUCH]:
                        if await play_again(self._services, actor, stored):
                            return None
            raise Refusal("For this rematch, press **Rematch** on the board in Discord.")


feature.hook(ROOMS, MatchRooms)
