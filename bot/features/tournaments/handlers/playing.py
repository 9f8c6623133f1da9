"""/tournament, and the buttons that its players use."""

import inspect
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import places
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.options import choices, pace_option, rule_options
from bot.chat.services import Services
from bot.core import paces, people, typed_times
from bot.core.delivery import Delivery
from bot.core.refusal import Refusal, outdated
from bot.features.board.handlers import NO_OWN_MATCH
from bot.features.tournaments import actions, league_actions, progress, schedule
from bot.features.tournaments.actions import KickOff, Leaving
from bot.features.tournaments.views import formats, league, prompts
from bot.features.tournaments.views.managing import confirm_start
from bot.features.tournaments.views.overview import (
    FORMATS,
    board_result,
    board_title,
    overview,
    table_page,
)
from bot.i18n import N_
from bot.match import gate, pings
from rules.league import DAYS
from rules.tournament import Format
from storage.boards import Board
from storage.stored_match import StoredMatch
from storage.stored_tournament import Setup, Tournament

feature = Feature()
feature.hook(hooks.TITLE, board_title)
feature.hook(hooks.RESULT, board_result, order=1)
feature.hook(gate.BANNING, progress.when_banned)
feature.hook(people.FORGETTING, progress.when_forgotten)


@feature.command("tournament", N_("Hold a league, a knockout, a round robin, a Swiss or an arena"))
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.describe(
    format=N_(
        "Knockout (the default), round robin and league hold 32 players; Swiss and arena hold 128"
    ),
    name=N_("What it is called"),
    rated=N_("Whether it counts for the leaderboard (it does by default)"),
    start=N_("When it starts by itself, once or weekly, such as 20:00 or Friday 8pm"),
    timezone=N_("The time zone of the start, such as Europe/Warsaw or UTC+2"),
    minutes=N_("How long an arena lasts (60 minutes by default)"),
    days=N_("How many days a league lasts (28 by default)"),
)
@app_commands.choices(format=choices(FORMATS))
@rule_options
@pace_option
async def tournament(
    ctx: Context,
    format: str | None = None,
    name: app_commands.Range[str, 1, 60] | None = None,
    pitch: str | None = None,
    goal: str | None = None,
    crossing: bool | None = None,
    pace: str | None = None,
    series: str | None = None,
    rated: bool = True,
    start: app_commands.Range[str, 1, 60] | None = None,
    timezone: app_commands.Range[str, 1, 60] | None = None,
    minutes: app_commands.Range[int, 5, 720] | None = None,
    days: app_commands.Range[int, DAYS[0], DAYS[-1]] | None = None,
) -> None:
    if not (ctx.interaction.guild_id and ctx.actor.place.reachable):
        raise Refusal("A tournament posts its own rounds, so it needs a server that has added me.")
    if not format and ctx.interaction.message:  # A button has no options, so it asks.
        await ctx.conclude(formats.which_format(ctx.t))
        return
    if timezone and not start:
        raise Refusal("A time zone needs a time. Fill in `start` too.")
    when = await schedule.read_start(ctx.app, ctx.actor, start, timezone or "") if start else None
    paces.require_offered(ctx.app, pace)
    terms = (await places.chat_to_play_in(ctx)).terms.changed(pitch, goal, crossing, series, pace)
    chosen = Format(format or Format.KNOCKOUT)
    setup = Setup((name or "").strip(), chosen, terms, rated, minutes, _may_thread(ctx), days)

    async def post(created: Tournament) -> int:
        return await ctx.post(overview(created))

    created = await actions.create(ctx.app, ctx.actor, setup, post)
    if when:
        await ctx.tell(confirm_start(ctx.t, created, when))


@feature.action("cup-open", command="tournament", private=True)
async def open_sign_up(ctx: Context, chosen: Format) -> None:
    await ctx.defer()  # So that the question can still be replaced after the post.
    ctx.leave_message_behind()
    await inspect.unwrap(tournament.callback)(ctx, chosen)
    await ctx.update(ctx.t("The sign-up is open."))


@tournament.autocomplete("timezone")
async def suggest_zones(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=key, value=key) for key in typed_times.suggest_zones(typed)]


def _may_thread(ctx: Context) -> bool:
    rights = ctx.interaction.app_permissions
    in_text_channel = isinstance(ctx.interaction.channel, discord.TextChannel)
    return in_text_channel and rights.create_public_threads and rights.send_messages_in_threads


# The ids say "cup" because released messages do.
@feature.action("cup-join")
async def join(ctx: Context, tournament_id: int) -> None:
    await actions.join(ctx.app, ctx.actor, tournament_id)
    await ctx.conclude(ctx.t("You are in. You will be called for each match."))


@feature.action("cup-leave")
async def leave(ctx: Context, tournament_id: int) -> None:
    await _leave(ctx, tournament_id, confirmed=False)


@feature.action("cup-quit")
async def confirm_leaving(ctx: Context, tournament_id: int) -> None:
    await _leave(ctx, tournament_id, confirmed=True)


async def _leave(ctx: Context, tournament_id: int, confirmed: bool) -> None:
    leaving = await actions.leave(ctx.app, ctx.actor, tournament_id, confirmed)
    if leaving is Leaving.UNCONFIRMED:
        await ctx.tell(prompts.confirm_leaving(ctx.t, tournament_id))
    elif leaving is Leaving.RESTING:
        await ctx.conclude(
            ctx.t("You will not be paired until you join again. A match under way still counts.")
        )
    else:
        await ctx.conclude(ctx.t("You have left the tournament."))


@feature.action("cup-help")
async def explain(ctx: Context, tournament_id: int) -> None:
    await ctx.tell(
        prompts.explanation(ctx.t, await actions.find(ctx.app, ctx.actor, tournament_id))
    )


@feature.action("cup-table")
async def show_table(ctx: Context, tournament_id: int, page: int) -> None:
    found = await actions.find(ctx.app, ctx.actor, tournament_id)
    if not found.started:
        raise outdated()
    await ctx.conclude(table_page(ctx.t, found, ctx.actor.user_id, page))


@feature.action("ready")
async def ready(ctx: Context, tournament_id: int, fixture_id: int) -> None:
    """On a fixture's own ready check, or with `fixture_id` 0 on any other message."""
    clicked_check = ctx.message_id if fixture_id and ctx.carries() else None
    if clicked_check:
        # This answer's token can edit the check, outside the rate limit that a crowd shares.
        await ctx.defer()
    kick_off = await actions.ready(ctx.app, ctx.actor, tournament_id, fixture_id, clicked_check)
    if not isinstance(kick_off, KickOff):
        await ctx.tell(ctx.t("You are ready. The match starts as soon as your opponent is too."))
        if kick_off:
            await ctx.services.messages.send(kick_off.place, prompts.called_again(kick_off))
        return
    await ctx.boards.answer(ctx, kick_off.stored)
    if kick_off.to_ping:
        ping = _ping(ctx.services, kick_off.stored, kick_off.to_ping)
        ctx.services.tasks.spawn(ping, f"match {kick_off.stored.id}: a ping")


async def _ping(services: Services, stored: StoredMatch, user_id: int) -> None:
    messages = services.messages

    async def send(_: StoredMatch, board: Board) -> int | Delivery:
        # By the board's token if it has one, since a whole round may kick off at once.
        page = prompts.kick_off(board, user_id)
        sent = await messages.send(replace(board.place, reachable=False), page)
        return await messages.send(board.place, page) if sent is Delivery.REFUSED else sent

    await pings.ping(services.app, stored, stored.boards[0].id, send, messages.delete, True)


async def show_ready_checks(ctx: Context) -> bool:
    """For `/board`, since a ready check or a league may be buried or deleted."""
    waiting = await actions.waiting_for(ctx.app, ctx.actor)
    for found, fixture in waiting:
        if found.format is not Format.LEAGUE:
            await ctx.tell(prompts.private_ready_check(ctx.t, found, fixture))
    for own in await league_actions.with_fixtures_to_play(ctx.app, ctx.actor):
        await ctx.tell(league.own_fixtures(ctx.t, own, ctx.actor.now))
    return bool(waiting)


feature.hook(NO_OWN_MATCH, show_ready_checks)
