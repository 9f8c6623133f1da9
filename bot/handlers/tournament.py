"""/tournament, and its buttons."""

from discord import app_commands

from bot.handlers.options import choices, pace_option, rule_options
from bot.handlers.rounds import tend_soon
from bot.i18n import N_
from bot.ids import read_number
from bot.runtime import places
from bot.runtime.call import Call
from bot.runtime.feature import Feature, answered
from bot.usecases import play, tournaments
from bot.usecases.refusal import Refusal, outdated
from bot.views import tournament_prompts as prompts
from bot.views.tournament import FORMATS, overview
from rules.tournament import Format
from storage import tournaments as stored_tournaments
from storage.tournaments import Stage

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
    call: Call,
    format: str = Format.KNOCKOUT.value,
    name: app_commands.Range[str, 1, 60] | None = None,
    pitch: str | None = None,
    goal: str | None = None,
    crossing: bool | None = None,
    pace: str | None = None,
    series: str | None = None,
    rated: bool = True,
) -> None:
    if not (call.interaction.guild_id and places.is_reachable(call)):
        raise Refusal("A tournament posts its own rounds, so it needs a server that has added me.")
    terms = (await places.admit(call)).terms.changed(pitch, goal, crossing, series, pace)
    # This posts again any that was deleted, which could otherwise be neither started nor cancelled.
    for earlier in await stored_tournaments.organised_by(call.app.db, call.user_id, call.chat_id):
        await stored_tournaments.touch(call.app.db, earlier)
        tend_soon(call.bot, earlier)
    created = await tournaments.create(
        call.app, call.actor, places.here(call), (name or "").strip(), Format(format), terms, rated
    )
    try:
        message_id = await call.post(overview(created))
    except Refusal:
        await stored_tournaments.delete(call.app.db, created.id)
        raise
    await stored_tournaments.update(call.app.db, created.id, message_id=message_id)
    tend_soon(call.bot, created.id)


def _moderator(call: Call) -> bool:
    rights = call.interaction.permissions
    return rights.manage_guild or rights.manage_messages or rights.manage_events


async def _confirm(call: Call, tournament_id: int, line: str) -> None:
    tend_soon(call.bot, tournament_id)
    await (call.update(line) if call.from_private_message else call.tell(line))


@feature.action("cup-join")
async def join(call: Call, tournament_id: int) -> None:
    await tournaments.join(call.app, call.actor, tournament_id)
    await _confirm(call, tournament_id, call.t("You are in. You will be called for each match."))


@feature.action("cup-leave")
async def ask_to_leave(call: Call, tournament_id: int) -> None:
    found = await tournaments.find(call.app, call.actor, tournament_id)
    if found.stage is Stage.RUNNING:
        tournaments.require_entrant(found, call.user_id)
        await call.tell(prompts.confirm_leaving(call.t, found))
    else:
        await leave(call, tournament_id)


@feature.action("cup-quit")
async def leave(call: Call, tournament_id: int) -> None:
    if resigned := await tournaments.leave(call.app, call.actor, tournament_id):
        call.bot.boards.refresh_soon([resigned.id])
    await _confirm(call, tournament_id, call.t("You have left the tournament."))


@feature.action("cup-start")
async def start(call: Call, tournament_id: int) -> None:
    places.require_permissions(call)
    await tournaments.start(call.app, call.actor, tournament_id, _moderator(call))
    await _confirm(call, tournament_id, call.t("The tournament has started."))


@feature.action("cup-help")
async def explain(call: Call, tournament_id: int) -> None:
    found = await tournaments.find(call.app, call.actor, tournament_id)
    await call.tell(prompts.explanation(call.t, found))


@feature.action("cup-manage")
async def manage(call: Call, tournament_id: int) -> None:
    found = await tournaments.find(call.app, call.actor, tournament_id)
    tournaments.require_official(found, call.actor, _moderator(call))
    tournaments.require_active(found)
    await call.tell(prompts.management(call.t, found))


@feature.action("cup-remove")
async def remove(call: Call, tournament_id: int) -> None:
    try:
        (user_id,) = map(read_number, call.values)
    except ValueError:
        raise outdated() from None
    await tournaments.remove(call.app, call.actor, tournament_id, user_id, _moderator(call))
    await _confirm(call, tournament_id, call.t("{player} was removed.", player=f"<@{user_id}>"))


@feature.action("cup-cancel")
async def cancel(call: Call, tournament_id: int) -> None:
    await tournaments.cancel(call.app, call.actor, tournament_id, _moderator(call))
    await _confirm(call, tournament_id, call.t("This tournament was cancelled."))


async def _their_meeting(call: Call, tournament_id: int) -> int | None:
    found = await tournaments.find(call.app, call.actor, tournament_id)
    seed = tournaments.require_entrant(found, call.user_id).seed
    return max((each.id for each in found.meetings if seed in each.fixture.players), default=None)


@feature.action("ready")
async def ready(call: Call, tournament_id: int, meeting_id: int) -> None:
    """On a match's own call, or with `meeting_id` 0 on the tournament's message."""
    clicked_call = call.message_id if meeting_id and call.carries() else None
    try:
        async with call.app.lock("call", await _their_meeting(call, tournament_id)):
            waited, stored = await tournaments.ready(
                call.app, call.actor, tournament_id, meeting_id, clicked_call
            )
    finally:
        tend_soon(call.bot, tournament_id)
    if not stored:
        await call.tell(call.t("You are ready. The match starts as soon as your opponent is too."))
        return
    await call.bot.boards.answer(call, stored)
    stored = await play.find(call.app, call.actor, stored.id)  # The board may have been reposted.
    side = stored.side_of(waited or 0)
    if side and stored.players[side].reminders and stored.terms.pace.live:
        await call.post(prompts.kick_off(stored, stored.players[side].id))
