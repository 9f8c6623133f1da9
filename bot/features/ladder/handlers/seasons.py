"""Seasons: the managers' choices, the podium and the champion's role."""

from dataclasses import dataclass

import discord

from bot.chat import places, roles
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core.delivery import Delivery
from bot.core.refusal import Refusal
from bot.features.ladder import seasons
from bot.features.ladder.events import SeasonsChanged
from bot.features.ladder.seasons import Podium
from bot.features.ladder.views import seasons as view
from storage.chats import RoleTrouble
from storage.values import Place

feature = Feature()

_TO_POST = ("view_channel", "send_messages", "read_message_history")


@feature.action("admin-seasons", private=True, managers=True)
async def show_choices(ctx: Context) -> None:
    """Opening them is also how a manager has the role tried again."""
    await seasons.crown(ctx.app, _Discord(ctx.services), ctx.actor.chat_id, ctx.actor.now)
    overview = await seasons.season_overview(ctx.app, ctx.actor)
    role = roles.find(ctx, overview.settings.role_id)
    await ctx.update(view.choices(ctx.t, overview, roles.trouble(role) if role else None))


@feature.action("season-length", private=True, managers=True)
async def choose_length(ctx: Context) -> None:
    months, settings = (
        ctx.chosen_number,
        (await seasons.season_overview(ctx.app, ctx.actor)).settings,
    )
    here = None if _cannot_post(ctx, ctx.actor.place.channel_id) else ctx.actor.place.channel_id
    await seasons.choose_length(ctx.app, ctx.actor, months, settings.channel_id or here)
    await show_choices(ctx)


@feature.action("season-channel", private=True, managers=True)
async def choose_channel(ctx: Context) -> None:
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


@feature.action("season-role", private=True, managers=True)
async def choose_role(ctx: Context) -> None:
    role = roles.chosen(ctx) if ctx.values else None
    if role and not roles.may_hand_out(ctx, role):
        raise Refusal(
            "You could not hand out {role} yourself: that takes **Manage Roles** "
            "and a role above it.",
            role=role.mention,
        )
    if role and (risk := roles.risk(role)):
        await ctx.tell(roles.explain(ctx.t, risk, role))
        return
    await seasons.choose(ctx.app, ctx.actor, role_id=role.id if role else None)
    await show_choices(ctx)


@feature.duty
async def close_seasons(services: Services) -> float | None:
    return await seasons.close_due(services.app, _Discord(services), now)


async def crown(services: Services, chat_id: int) -> float | None:
    return await seasons.crown(services.app, _Discord(services), chat_id, now())


@feature.duty
async def crown_all(services: Services) -> None:
    for chat_id in await seasons.chats_to_crown(services.app):
        services.scheduler.wake(crown, services, chat_id)


@feature.on(SeasonsChanged)
def follow_change(services: Services, event: SeasonsChanged) -> None:
    services.scheduler.wake(close_seasons, services)
    services.scheduler.wake(crown, services, event.chat_id)


@dataclass
class _Discord:
    services: Services

    async def post(self, podium: Podium, tried_at: float | None) -> int | Delivery:
        place = Place(podium.season.chat_id, podium.settings.channel_id or 0, reachable=True)
        known_by = {view.table_id(podium.season)}
        return await self.services.messages.send_once(
            place, view.podium(podium), known_by, tried_at
        )

    async def is_member(self, chat_id: int, user_id: int) -> bool:
        return await roles.is_member(self.services.client, chat_id, user_id)

    async def set_role(
        self, chat_id: int, role_id: int, user_id: int, held: bool
    ) -> RoleTrouble | None:
        return await roles.set_role(self.services.client, chat_id, role_id, user_id, held)
