"""/tournament, its buttons and its messages. `bot.usecases.tournaments` shows how they fit."""

from dataclasses import dataclass

from discord import app_commands

from bot.handlers.options import choices, pace_option, rule_options
from bot.handlers.pings import ping
from bot.i18n import N_
from bot.runtime import places
from bot.runtime.context import Context
from bot.runtime.dispatch import answered
from bot.runtime.feature import Feature
from bot.runtime.messages import Messages
from bot.runtime.services import Services
from bot.runtime.tasks import now
from bot.usecases import tournaments
from bot.usecases.delivery import Delivery
from bot.usecases.events import MatchChanged, TournamentChanged
from bot.usecases.model import StoredFixture, Tournament
from bot.usecases.refusal import Refusal
from bot.usecases.tournaments import actions
from bot.views import tournament_prompts as prompts
from bot.views.tournament import FORMATS, announcement, overview
from rules.tournament import Format

feature = Feature()


@feature.command
@app_commands.command(description=N_("Hold a knockout or a round robin for 3 to 32 players"))
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.describe(
    format=N_("A knockout (the default), or everyone against everyone"),
    name=N_("What it is called"),
    rated=N_("Whether it counts for the leaderboard (it does by default)"),
)
@app_commands.choices(format=choices(FORMATS))
@rule_options
@pace_option
@answered
async def tournament(
    ctx: Context,
    format: str = Format.KNOCKOUT.value,
    name: app_commands.Range[str, 1, 60] | None = None,
    pitch: str | None = None,
    goal: str | None = None,
    crossing: bool | None = None,
    pace: str | None = None,
    series: str | None = None,
    rated: bool = True,
) -> None:
    if not (ctx.interaction.guild_id and ctx.actor.place.reachable):
        raise Refusal("A tournament posts its own rounds, so it needs a server that has added me.")
    terms = (await places.admit(ctx)).terms.changed(pitch, goal, crossing, series, pace)

    async def post(created: Tournament) -> int:
        return await ctx.post(overview(created))

    await actions.create(
        ctx.app, ctx.actor, (name or "").strip(), Format(format), terms, rated, post
    )


def _moderator(ctx: Context) -> bool:
    rights = ctx.interaction.permissions
    return rights.manage_guild or rights.manage_messages or rights.manage_events


# The ids say "cup" because released messages do.
@feature.action("cup-join")
async def join(ctx: Context, tournament_id: int) -> None:
    await actions.join(ctx.app, ctx.actor, tournament_id)
    await ctx.conclude(ctx.t("You are in. You will be called for each match."))


@feature.action("cup-leave")
async def leave(ctx: Context, tournament_id: int) -> None:
    if running := await actions.leave(ctx.app, ctx.actor, tournament_id, confirmed=False):
        await ctx.tell(prompts.confirm_leaving(ctx.t, running))
    else:
        await ctx.conclude(ctx.t("You have left the tournament."))


@feature.action("cup-quit")
async def confirm_leaving(ctx: Context, tournament_id: int) -> None:
    await actions.leave(ctx.app, ctx.actor, tournament_id, confirmed=True)
    await ctx.conclude(ctx.t("You have left the tournament."))


@feature.action("cup-start")
async def start(ctx: Context, tournament_id: int) -> None:
    places.require_permissions(ctx)
    await actions.start(ctx.app, ctx.actor, tournament_id, _moderator(ctx))
    await ctx.conclude(ctx.t("The tournament has started."))


@feature.action("cup-help")
async def explain(ctx: Context, tournament_id: int) -> None:
    await ctx.tell(
        prompts.explanation(ctx.t, await actions.find(ctx.app, ctx.actor, tournament_id))
    )


@feature.action("cup-manage")
async def manage(ctx: Context, tournament_id: int) -> None:
    found = await actions.to_manage(ctx.app, ctx.actor, tournament_id, _moderator(ctx))
    await ctx.tell(prompts.management(ctx.t, found))


@feature.action("cup-remove")
async def remove(ctx: Context, tournament_id: int) -> None:
    user_id = ctx.chosen_number
    await actions.remove(ctx.app, ctx.actor, tournament_id, user_id, _moderator(ctx))
    await ctx.conclude(ctx.t("{player} was removed.", player=f"<@{user_id}>"))


@feature.action("cup-cancel")
async def cancel(ctx: Context, tournament_id: int) -> None:
    await actions.cancel(ctx.app, ctx.actor, tournament_id, _moderator(ctx))
    await ctx.conclude(ctx.t("This tournament was cancelled."))


@feature.action("ready")
async def ready(ctx: Context, tournament_id: int, fixture_id: int) -> None:
    """On a fixture's own ready check, or with `fixture_id` 0 on any other message."""
    clicked_check = ctx.message_id if fixture_id and ctx.carries() else None
    kick_off = await actions.ready(ctx.app, ctx.actor, tournament_id, fixture_id, clicked_check)
    if not kick_off:
        await ctx.tell(ctx.t("You are ready. The match starts as soon as your opponent is too."))
        return
    await ctx.boards.answer(ctx, kick_off.stored)
    if user_id := kick_off.to_ping:
        stored = kick_off.stored
        ping(
            ctx.services,
            stored,
            stored.boards[0],
            lambda _, b: prompts.kick_off(b, user_id),
            any_turn=True,
        )


@feature.on(TournamentChanged)
def follow_a_change(services: Services, change: TournamentChanged) -> None:
    services.scheduler.wake(advance, services, change.tournament_id)


@feature.on(MatchChanged)
def count_a_result(services: Services, change: MatchChanged) -> None:
    if change.stored.tournament_id and not change.stored.playing:
        services.scheduler.wake(advance, services, change.stored.tournament_id)


@feature.duty
async def advance_all(services: Services) -> None:
    for tournament_id in await tournaments.needing_work(services.app):
        services.scheduler.wake(advance, services, tournament_id)


async def advance(services: Services, tournament_id: int) -> float | None:
    messages, check = _Messages(services.messages), services.outages.check_connection
    return await tournaments.advance(services.app, tournament_id, messages, check, now)


@dataclass
class _Messages:
    messages: Messages

    async def send_overview(self, tournament: Tournament) -> int | Delivery:
        return await self.messages.send(tournament.place, overview(tournament))

    async def edit_overview(self, tournament: Tournament) -> Delivery:
        return await self.messages.edit(tournament.place, overview(tournament))

    async def send_ready_check(
        self, tournament: Tournament, stored: StoredFixture
    ) -> int | Delivery:
        page = prompts.ready_check(tournament, stored)
        return await self.messages.send(tournament.place, page, f"ready{stored.id}")

    async def edit_ready_check(self, tournament: Tournament, stored: StoredFixture) -> Delivery:
        place = tournament.place.at(stored.message_id)
        return await self.messages.edit(place, prompts.ready_check(tournament, stored))

    async def send_result(self, tournament: Tournament) -> int | Delivery:
        page = announcement(tournament)
        return await self.messages.send(tournament.place, page, f"result{tournament.id}")
