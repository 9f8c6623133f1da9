"""What a tournament's organiser or a moderator can do: start it, set its time, remove and so on."""

from bot.chat import places
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.page import moment
from bot.core import typed_times
from bot.features.tournaments import actions, export, schedule
from bot.features.tournaments.views import managing as view

feature = Feature()


def is_moderator(ctx: Context) -> bool:
    rights = ctx.interaction.permissions
    return rights.manage_guild or rights.manage_messages or rights.manage_events


@feature.action("cup-start")
async def start(ctx: Context, tournament_id: int) -> None:
    places.require_permissions(ctx)
    await actions.start(ctx.app, ctx.actor, tournament_id, is_moderator(ctx))
    await ctx.conclude(ctx.t("The tournament has started."))


@feature.action("cup-manage")
async def manage(ctx: Context, tournament_id: int) -> None:
    found = await actions.to_manage(ctx.app, ctx.actor, tournament_id, is_moderator(ctx))
    await ctx.tell(view.management(ctx.t, found))


@feature.action("cup-export")
async def send_files(ctx: Context, tournament_id: int) -> None:
    found = await export.to_export(ctx.app, ctx.actor, tournament_id, is_moderator(ctx))
    await ctx.tell(view.files(ctx.t, found))


@feature.action("cup-remove")
async def ask_to_remove(ctx: Context, tournament_id: int) -> None:
    user_id = ctx.chosen_number
    found = await actions.to_remove(ctx.app, ctx.actor, tournament_id, user_id, is_moderator(ctx))
    await ctx.conclude(view.confirm_removal(ctx.t, found, user_id))


@feature.action("cup-remove-yes")
async def remove(ctx: Context, tournament_id: int, user_id: int) -> None:
    await actions.remove(ctx.app, ctx.actor, tournament_id, user_id, is_moderator(ctx))
    await ctx.conclude(ctx.t("{player} was removed.", player=f"<@{user_id}>"))


@feature.action("cup-cancel")
async def ask_to_cancel(ctx: Context, tournament_id: int) -> None:
    found = await actions.to_manage(ctx.app, ctx.actor, tournament_id, is_moderator(ctx))
    await ctx.conclude(view.confirm_cancelling(ctx.t, found))


@feature.action("cup-cancel-yes")
async def cancel(ctx: Context, tournament_id: int) -> None:
    await actions.cancel(ctx.app, ctx.actor, tournament_id, is_moderator(ctx))
    await ctx.conclude(ctx.t("This tournament was cancelled."))


@feature.action("cup-when")
async def ask_for_a_start(ctx: Context, tournament_id: int) -> None:
    found = await actions.to_schedule(ctx.app, ctx.actor, tournament_id, is_moderator(ctx))
    await ctx.ask(view.start_box(ctx.t, found, await schedule.usual_zone(ctx.app, ctx.actor)))


@feature.action("cup-typed")
async def show_the_start_back(ctx: Context, tournament_id: int) -> None:
    found = await actions.to_schedule(ctx.app, ctx.actor, tournament_id, is_moderator(ctx))
    when = await schedule.read_start(ctx.app, ctx.actor, ctx.field("when"), ctx.field("zone"))
    await ctx.conclude(view.confirm_start(ctx.t, found, when))


@feature.action("cup-at")
async def set_start(ctx: Context, tournament_id: int, at: int, zone: str, weekly: bool) -> None:
    when = schedule.Start(at, typed_times.read_zone(zone) if zone else None)
    await actions.set_start(ctx.app, ctx.actor, tournament_id, when, weekly, is_moderator(ctx))
    await ctx.conclude(ctx.t("It starts by itself {when}.", when=moment(at)))


@feature.action("cup-once")
async def stop_repeating(ctx: Context, tournament_id: int) -> None:
    await actions.stop_repeating(ctx.app, ctx.actor, tournament_id, is_moderator(ctx))
    await ctx.conclude(ctx.t("It will not repeat."))
