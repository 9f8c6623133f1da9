"""Explore on the touch board. It calls the same use cases as the buttons."""

from functools import partial

from bot.chat import touch_links
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.page import Page
from bot.chat.services import Services
from bot.chat.touch_links import CHALLENGE, PLAY, POST, REVIEW, RIGHTS_HERE
from bot.core import chats, links
from bot.core.delivery import Delivery
from bot.core.refusal import Refusal, stale
from bot.features import puzzles, touch
from bot.features.challenges.handlers import challenge_anyone_by_touch
from bot.features.explore import advice, exploring, onward, origins
from bot.features.explore.exploring import OWN_LINE, Key, Spot
from bot.features.explore.handlers.board import setting_of
from bot.features.explore.views import onward as onward_view
from bot.features.explore.views import room as view
from bot.features.explore.views.words import made_room
from bot.features.touch.views import link_answer
from bot.i18n import language
from bot.match import gate
from bot.web.reader import Steps
from bot.web.rooms import ROOMS, Reply, Rooms, request, request_in
from bot.web.visitor import Visitor
from rules import Side
from storage.stored_match import StoredMatch

feature = Feature()

_KIND = "explore"


def _subject(key: Key) -> str:
    return f"{key.exploration_id} {key.line} {key.turn}"


def _opened_at(visitor: Visitor) -> Key:
    exploration_id, line, turn = map(int, visitor.subject.split())
    return Key(exploration_id, line, turn)


@feature.action("explore-touch", private=True)
async def give_link(ctx: Context, number: int, line: int, turn: int) -> None:
    spot = await exploring.find(ctx.app, ctx.actor, Key(number, line, turn))
    await gate.require_may_play(ctx.app, ctx.actor)
    rights = await touch_links.rights_here(ctx)
    link = await touch_links.link_button(ctx, _KIND, _subject(spot.key), rights=rights)
    await ctx.tell(link_answer(ctx.t, link, True, ctx.actor.now + links.DAY))


class ExploreRooms(Rooms):
    kind = _KIND

    def __init__(self, services: Services) -> None:
        self._services, self._app = services, services.app

    async def enter(self, visitor: Visitor) -> None:
        app, actor = self._app, visitor.actor
        try:
            spot = await exploring.find(app, actor, _opened_at(visitor))
        except Refusal:  # Its side line may have made room for others.
            spot = await self._spot(visitor, ())
        background = await origins.background(app, actor, spot)
        look = (await chats.chat_of(app, actor)).look
        visitor.show(view.state(spot, background, look, self._may(visitor, background)))

    async def notice(self, visitor: Visitor) -> None:
        """A page goes back and forth without asking, and the engine would fall asleep."""
        if visitor.present_until and REVIEW in visitor.link.rights:
            self._app.engines.wake()

    def _may(self, visitor: Visitor, background: origins.Background) -> list[str]:
        rights, works = visitor.link.rights, self._app.computer_works
        possible = {
            "best": works and REVIEW in rights,
            "review": works and REVIEW in rights and background.replay and not background.review,
            "share": POST in rights,
            "computer": works and PLAY in rights,
            "challenge": CHALLENGE in rights,
        }
        return [name for name in possible if possible[name]]

    async def _spot(self, visitor: Visitor, steps: Steps, right: str | None = None) -> Spot:
        if right:
            await touch_links.require_right(self._services, visitor.link, right)
        start = Key(_opened_at(visitor).exploration_id, OWN_LINE, 0)
        return await exploring.play(self._app, visitor.actor, start, steps)

    async def _post(self, visitor: Visitor, page: Page) -> int:
        sent = await self._services.messages.send(touch_links.way_back(visitor.link), page)
        if isinstance(sent, Delivery):
            raise Refusal("I cannot post in the chat just now. Use the button in Discord.")
        return sent

    @request_in(touch.KIND)
    async def explore(self, visitor: Visitor, match: int) -> Reply:
        if match != int(visitor.subject):
            raise stale()
        return await self._lead_to(
            visitor, await origins.end_of_match(self._app, visitor.actor, match)
        )

    @request_in(puzzles.ROOM)
    async def explore_puzzle(self, visitor: Visitor, attempt: int) -> Reply:
        if attempt != int(visitor.subject):
            raise stale()
        spot = await origins.begin(self._app, visitor.actor, origins.Origin.PUZZLE, attempt, 1, 0)
        return await self._lead_to(visitor, spot)

    async def _lead_to(self, visitor: Visitor, spot: Spot) -> Reply:
        rights = visitor.link.rights & {*RIGHTS_HERE}
        secret = await links.derive(self._app, visitor.link, _KIND, _subject(spot.key), rights)
        return {"link": secret}

    @request
    async def play(self, visitor: Visitor, steps: Steps) -> Reply:
        spot = await self._spot(visitor, steps)
        told = {"text": made_room(visitor.t)} if spot.made_room else {}
        return {"lines": view.side_lines(spot), **told}

    @request
    async def best(self, visitor: Visitor, steps: Steps) -> Reply:
        spot = await self._spot(visitor, steps, REVIEW)
        choices = await advice.best_turns(self._app, visitor.actor, spot)
        return {"choices": [view.choice(visitor.t, each) for each in choices]}

    @request
    async def review(self, visitor: Visitor) -> Reply:
        spot = await self._spot(visitor, (), REVIEW)
        await origins.have_reviewed(self._app, visitor.actor, spot)
        await self.enter(visitor)
        return None

    @request
    async def share(self, visitor: Visitor, steps: Steps, question: str) -> Reply:
        app, actor, spot = self._app, visitor.actor, await self._spot(visitor, steps, POST)
        t, setting = (
            language((await chats.chat_of(app, actor)).speaks),
            await setting_of(app, actor),
        )

        async def post(shared_id: int) -> None:
            await self._post(visitor, onward_view.shared(t, spot, setting, question, shared_id))

        await onward.share(app, actor, spot, post)
        return {"text": visitor.t("It is posted in the chat.")}

    @request
    async def computer(self, visitor: Visitor, steps: Steps, side: Side) -> Reply:
        spot, started = await self._spot(visitor, steps, PLAY), []

        async def post(stored: StoredMatch) -> None:
            """The match goes on at the page even if its board cannot be posted."""
            started.append(stored.id)
            place = touch_links.way_back(visitor.link)
            await self._services.boards.move_to(stored, stored.boards[0], place)

        await onward.play_the_computer(self._app, visitor.actor, spot, side, post)
        rights = visitor.link.rights | set(touch.Right)
        secret = await links.derive(self._app, visitor.link, touch.KIND, str(*started), rights)
        return {"link": secret}

    @request
    async def challenge(self, visitor: Visitor, steps: Steps, side: Side) -> Reply:
        game = onward.playable(await self._spot(visitor, steps, CHALLENGE))
        post = partial(self._post, visitor)
        await challenge_anyone_by_touch(self._services, visitor.actor, game, side, post)
        return {"text": visitor.t("It is posted in the chat.")}


feature.hook(ROOMS, ExploreRooms)
