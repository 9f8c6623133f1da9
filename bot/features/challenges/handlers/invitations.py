"""What the commands and buttons that invite someone to a match have in common."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.chat import positions, roles, threads
from bot.chat.context import Context
from bot.chat.page import Page
from bot.chat.pings import ping, sparing
from bot.chat.services import Services
from bot.chat.visibility import person_can_see
from bot.core import chats
from bot.core.app import Actor, App
from bot.core.delivery import Delivery
from bot.features.challenges import challenging, finding
from bot.features.challenges import views as view
from bot.features.challenges.challenging import TooManyChallenges
from bot.features.computer import default_level
from bot.i18n import language
from bot.match import access
from rules import Game, Side
from storage.boards import Board
from storage.challenges import Challenge
from storage.chats import Chat, WaitingRole
from storage.stored_match import StoredMatch
from storage.values import Place


@dataclass
class Invitations:
    ctx: Context

    async def post(self, challenge: Challenge, ping_role: bool) -> int:
        ctx = self.ctx
        chat = await chats.chat_of(ctx.app, ctx.actor)
        chat = replace(chat, role=_as_it_is_now(ctx, chat.role) if chat.role else None)
        level = await default_level(ctx.app, ctx.actor) if ctx.app.beginner_works else None
        page = _invitation(ctx.app, challenge, chat, ping_role, level)
        return await ctx.post(sparing(ctx.app, challenge.rematch_of or 0, page))

    async def is_deleted(self, place: Place) -> bool:
        return await self.ctx.services.messages.is_deleted(place)


@dataclass
class InvitationsByTouch:
    services: Services
    actor: Actor
    send: Callable[[Page], Awaitable[int | None]]

    async def post(self, challenge: Challenge, ping_role: bool) -> int | None:
        app = self.services.app
        chat = replace(await chats.chat_of(app, self.actor), role=None)
        return await self.send(_invitation(app, challenge, chat, ping_role, None))

    async def is_deleted(self, place: Place) -> bool:
        return await self.services.messages.is_deleted(place)


async def challenge_anyone_by_touch(
    services: Services, actor: Actor, game: Game, side: Side, send: Callable[[Page], Awaitable[int]]
) -> None:
    app = services.app
    draft = challenging.from_position(actor, await chats.chat_of(app, actor), game, side, None)
    await challenging.issue(app, actor, draft, InvitationsByTouch(services, actor, send))


def _invitation(
    app: App, challenge: Challenge, chat: Chat, ping_role: bool, level: int | None
) -> Page:
    t = language(chat.speaks)
    more = positions.buttons(app, t, "challenge", challenge.id) if challenge.played_on_from else []
    return view.invitation(t, challenge, chat, ping_role, level, more)


def _as_it_is_now(ctx: Context, chosen: WaitingRole) -> WaitingRole | None:
    """It may have been changed or deleted since it was chosen."""
    role = roles.find(ctx, chosen.id)
    if not role or not roles.can_ping(ctx, role):
        return None
    return WaitingRole(role.id, chosen.is_open and not roles.risk(role))


@asynccontextmanager
async def offering_to_withdraw(ctx: Context) -> AsyncIterator[None]:
    try:
        yield
    except TooManyChallenges as refusal:
        await ctx.tell(view.at_the_limit(ctx.t, refusal))


async def find_or_wait(ctx: Context, draft: Challenge) -> None:
    async with offering_to_withdraw(ctx):
        found = await finding.find(
            ctx.app,
            ctx.actor,
            draft,
            Invitations(ctx),
            lambda place: person_can_see(ctx.interaction, place),
        )
        if found:
            await show_start(ctx, *found)


async def show_start(ctx: Context, stored: StoredMatch, waited: Challenge) -> None:
    """For a match that was accepted from somewhere other than its invitation."""
    if waited.thread and (in_thread := await move_to_a_thread(ctx, stored)):
        await ctx.tell(ctx.t("The match is on: {link}", link=in_thread.place.link))
        await ctx.services.messages.edit(waited.place, view.started_elsewhere(stored, in_thread))
        return
    try:
        if stored.across or waited.place.channel_id == ctx.actor.place.channel_id:
            await ctx.post_board(stored)
        else:
            await ctx.boards.show(ctx, stored, ctx.t("The match is on."))
    finally:
        tell_the_challenger(ctx, stored, waited, always=True)


async def post_in_a_thread(ctx: Context, stored: StoredMatch) -> None:
    """For a match that had no invitation to open a thread under."""
    board = access.board_for(stored, ctx.actor)
    opener = board.place.at(await ctx.post(view.starting(stored, board)))
    if in_thread := await move_to_a_thread(ctx, stored, opener):
        await ctx.services.messages.edit(opener, view.started_elsewhere(stored, in_thread))
    else:
        await ctx.post_board(stored)


async def move_to_a_thread(
    ctx: Context, stored: StoredMatch, under: Place | None = None
) -> Board | None:
    """A new one, by default under the invitation. If that fails, the match is played without."""
    board = access.board_for(stored, ctx.actor)
    place, t = under or board.place, language(board.language)
    if not (place.message_id and ctx.services.client.get_guild(place.chat_id)):
        return None
    name = t("Paper soccer #{number}", number=stored.id)
    opened = await threads.open_thread(ctx.services.client, place, name)
    if isinstance(opened, Delivery):
        return None
    if moved := await ctx.boards.move_to(stored, board, Place(place.chat_id, opened, True)):
        ping(ctx.services, stored, moved, view.call_to_thread, any_turn=True)
    return moved


def tell_the_challenger(
    ctx: Context, stored: StoredMatch, accepted: Challenge, *, always: bool = False
) -> None:
    user_id = accepted.challenger_id
    board = stored.board_in(accepted.place.chat_id)
    if board and challenging.needs_telling(accepted, stored, always=always):
        ping(
            ctx.services,
            stored,
            board,
            lambda _, b: view.accepted_notice(b, user_id),
            any_turn=True,
            # In a daily match, the first turn's ping would replace it at once.
            standing=not accepted.is_late(stored.started_at),
        )
