"""A puzzle on the touch board. It is the same attempt as on the pad, so nothing counts twice."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.chat import touch_links
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.core import links
from bot.core.app import Actor
from bot.core.refusal import Refusal, stale
from bot.features.puzzles import attempts
from bot.features.puzzles.attempts import AttemptChanged
from bot.features.puzzles.views import room as view
from bot.features.puzzles.views.room import Next
from bot.features.touch.views import link_answer
from bot.match import gate
from bot.web import answers
from bot.web.reader import Steps
from bot.web.rooms import ROOMS, Rooms, request
from bot.web.visitor import NO_LINK, Visitor

feature = Feature()


@feature.action("puzzle-touch", command="puzzle")
async def give_link(ctx: Context, attempt_id: int) -> None:
    await attempts.find(ctx.app, ctx.actor, attempt_id)
    rights = []  # They are for Explore, to which the page leads on.
    with suppress(Refusal):
        await gate.require_may_play(ctx.app, ctx.actor)
        rights = await touch_links.rights_here(ctx)
    link = await touch_links.link_button(ctx, attempts.ROOM, attempt_id, rights=rights)
    await ctx.tell(link_answer(ctx.t, link, True, ctx.actor.now + links.DAY))


class PuzzleRooms(Rooms):
    """A link's subject is an attempt. It leads on to each next one that its page opens."""

    kind = attempts.ROOM

    def __init__(self, services: Services) -> None:
        self._services, self._app = services, services.app
        # The attempt and the version that each page was last sent.
        self._shown: dict[Visitor, tuple[int, int] | None] = {}
        self._app.events.listen(AttemptChanged, self._changed)

    async def enter(self, visitor: Visitor) -> None:
        self._shown[visitor] = None
        try:
            await self._refresh(visitor)
        except BaseException:
            self.leave(visitor)
            raise

    def leave(self, visitor: Visitor) -> None:
        self._shown.pop(visitor, None)

    def _changed(self, event: AttemptChanged) -> None:
        for visitor in self._shown:
            if visitor.subject == str(event.attempt_id):
                showing = answers.attempt(self._app, visitor, self._refresh(visitor))
                self._services.tasks.spawn(showing, "a puzzle's page")

    async def _refresh(self, visitor: Visitor) -> None:
        app, actor = self._app, visitor.actor
        async with app.lock("puzzle page", visitor):
            try:
                attempt = await attempts.find(app, actor, int(visitor.subject))
            except Refusal:  # One of their own that has been opened afresh, or has made room.
                raise Refusal(NO_LINK) from None
            now = attempt.id, attempt.version
            if self._shown.get(visitor) != now:
                state = view.state(visitor.t, await attempts.solving(app, actor, attempt))
                if visitor in self._shown:
                    self._shown[visitor] = now
                    visitor.show(state)

    @asynccontextmanager
    async def _at(self, visitor: Visitor, attempt: int) -> AsyncIterator[Actor]:
        """The page has the new state before it has the answer."""
        if attempt != int(visitor.subject):
            raise stale()
        try:
            yield visitor.actor
        finally:
            await self._refresh(visitor)

    @request
    async def turn(self, visitor: Visitor, attempt: int, version: int, steps: Steps) -> None:
        if not steps:
            raise Refusal("The rules do not allow that turn. Nothing was played.")
        async with self._at(visitor, attempt) as actor:
            await attempts.move(self._app, actor, attempt, version, steps)

    @request
    async def undo(self, visitor: Visitor, attempt: int, version: int) -> None:
        async with self._at(visitor, attempt) as actor:
            await attempts.undo(self._app, actor, attempt, version)

    @request
    async def again(self, visitor: Visitor, attempt: int, version: int) -> None:
        async with self._at(visitor, attempt) as actor:
            await attempts.try_again(self._app, actor, attempt, version)

    @request
    async def reveal(self, visitor: Visitor, attempt: int, version: int) -> None:
        async with self._at(visitor, attempt) as actor:
            await attempts.give_up(self._app, actor, attempt, version)

    @request
    async def next(self, visitor: Visitor, attempt: int, which: Next) -> None:
        app = self._app
        async with app.lock("next puzzle", visitor), self._at(visitor, attempt) as actor:
            if which is Next.OWN:
                own = (await attempts.find(app, actor, attempt)).own
                opened = await attempts.open_own(app, actor, own.match_id if own else 0)
            else:
                opened = await attempts.open_practice(app, actor, easy=which is Next.EASY)
            if not opened:
                raise Refusal("No puzzle from your games is waiting.")
            await attempts.solving(app, actor, opened)  # It refuses where a match stands there.
            await links.lead_on(app, visitor.link, str(opened.id))
            visitor.subject = str(opened.id)


feature.hook(ROOMS, PuzzleRooms)
