"""Seasons: the managers' choices, the podium and the champion's role."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime

import discord

from bot.chat import places, roles
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.responder import control_ids
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.chat.traffic import REQUEST_SECONDS, SEND_ERRORS, is_passing
from bot.core.delivery import Delivery
from bot.core.events import SeasonsChanged
from bot.core.refusal import Refusal
from bot.features.ladder import seasons
from bot.features.ladder.seasons import Podium, Unanswered
from bot.features.ladder.views import seasons as view
from storage.seasons import RoleTrouble
from storage.values import Place

feature = Feature()

# Allows for a clock that differs from Discord's.
_CLOCK_SLACK = 120.0
_MESSAGES_SEARCHED = 500
_TO_POST = ("view_channel", "send_messages", "read_message_history")


@feature.action("admin-seasons")
async def show_choices(ctx: Context) -> None:
    """Opening them is also how a manager has the role tried again."""
    places.require_managers_panel(ctx)
    await seasons.crown(ctx.app, _Discord(ctx.services), ctx.actor.chat_id, ctx.actor.now)
    overview = await seasons.overview(ctx.app, ctx.actor)
    server = ctx.interaction.client.get_guild(ctx.actor.chat_id)
    role = server.get_role(overview.plan.role_id or 0) if server else None
    await ctx.update(view.choices(ctx.t, overview, _trouble(role) if role else None))


@feature.action("season-length")
async def choose_length(ctx: Context) -> None:
    places.require_managers_panel(ctx)
    months, plan = ctx.chosen_number, (await seasons.overview(ctx.app, ctx.actor)).plan
    here = None if _cannot_post(ctx, ctx.actor.place.channel_id) else ctx.actor.place.channel_id
    await seasons.choose_length(ctx.app, ctx.actor, months, plan.channel_id or here)
    await show_choices(ctx)


@feature.action("season-channel")
async def choose_channel(ctx: Context) -> None:
    places.require_managers_panel(ctx)
    if refusal := _cannot_post(ctx, ctx.chosen_number):
        raise refusal
    await seasons.choose(ctx.app, ctx.actor, channel_id=ctx.chosen_number)
    await show_choices(ctx)


def _cannot_post(ctx: Context, channel_id: int) -> Refusal | None:
    if not (server := ctx.interaction.client.get_guild(ctx.actor.chat_id)):
        return Refusal("To post by myself, I have to be added to this server.")
    if not isinstance(channel := server.get_channel(channel_id), discord.TextChannel):
        return Refusal("Choose a text channel of this server.")
    granted = channel.permissions_for(server.me)
    if missing := [name for name in _TO_POST if not getattr(granted, name)]:
        return Refusal(
            "I lack these permissions in {channel}: {permissions}.",
            channel=channel.mention,
            permissions=", ".join(f"**{ctx.t(places.PERMISSIONS[name])}**" for name in missing),
        )
    return None


@feature.action("season-role")
async def choose_role(ctx: Context) -> None:
    places.require_managers_panel(ctx)
    role = roles.chosen(ctx) if ctx.values else None
    if role and not roles.may_hand_out(ctx, role):
        raise Refusal(
            "You could not hand out {role} yourself: that takes **Manage Roles** "
            "and a role above it.",
            role=role.mention,
        )
    if role and not roles.is_only_a_label(role):
        raise Refusal(view.TROUBLES[RoleTrouble.POWERFUL], role=role.mention)
    await seasons.choose(ctx.app, ctx.actor, role_id=role.id if role else None)
    await show_choices(ctx)


def _trouble(role: discord.Role, giving: bool = True) -> RoleTrouble | None:
    if not role.guild.me.guild_permissions.manage_roles:
        return RoleTrouble.NO_PERMISSION
    if role >= role.guild.me.top_role:
        return RoleTrouble.TOO_HIGH
    return RoleTrouble.POWERFUL if giving and not roles.is_only_a_label(role) else None


@feature.duty
async def close_seasons(services: Services) -> float | None:
    return await seasons.close_due(services.app, _Discord(services), now)


async def crown(services: Services, chat_id: int) -> float | None:
    return await seasons.crown(services.app, _Discord(services), chat_id, now())


@feature.on(SeasonsChanged)
def follow_change(services: Services, event: SeasonsChanged) -> None:
    services.scheduler.wake(close_seasons, services)
    services.scheduler.wake(crown, services, event.chat_id)


@dataclass
class _Discord:
    services: Services

    async def post(self, podium: Podium) -> int | Delivery:
        season = podium.season
        place = Place(season.chat_id, podium.plan.channel_id or 0, reachable=True)
        nonce = f"s{season.number}-{season.chat_id}"[:25]
        return await self.services.messages.send(place, view.podium(podium), nonce)

    async def find(self, podium: Podium, since: float) -> Delivery | None:
        client, wanted = self.services.client, view.table_id(podium.season)
        after = datetime.fromtimestamp(since - _CLOCK_SLACK, UTC)
        channel = client.get_partial_messageable(podium.plan.channel_id or 0)
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                async for message in channel.history(after=after, limit=_MESSAGES_SEARCHED):
                    if message.author == client.user and wanted in control_ids(message.components):
                        return Delivery.DONE
        except SEND_ERRORS as error:
            return Delivery.FAILED if is_passing(error) else Delivery.REFUSED
        return None

    async def set_role(
        self, chat_id: int, role_id: int, user_id: int, held: bool
    ) -> RoleTrouble | None:
        server = self.services.client.get_guild(chat_id)
        if server and server.unavailable:
            raise Unanswered
        if not server:
            return RoleTrouble.NO_PERMISSION
        if not (role := server.get_role(role_id)):
            return None  # It was deleted.
        if trouble := _trouble(role, giving=held):
            return trouble
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                member = await server.fetch_member(user_id)
                await (member.add_roles(role) if held else member.remove_roles(role))
        except discord.NotFound:
            return RoleTrouble.CHAMPION_LEFT if held else None
        except SEND_ERRORS as error:
            if is_passing(error):
                raise Unanswered from error
            return RoleTrouble.NO_PERMISSION
        return None
