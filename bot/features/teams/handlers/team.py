"""/team, and a team's buttons on a board."""

from functools import partial

from discord import app_commands

from bot.chat import places, words
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.options import choices, pace_option, rule_options
from bot.chat.services import Services
from bot.core import paces
from bot.core.app import Actor
from bot.features.board.handlers import REMATCH, REMATCH_BY_TOUCH, show_steps
from bot.features.teams import forming, starting
from bot.features.teams.handlers.lineup import post as post_lineup
from bot.features.teams.views import board, votes
from bot.features.teams.views import lineup as view
from bot.i18n import N_
from bot.match import members, turns
from rules import Side
from storage.stored_match import StoredMatch
from storage.teams import TeamMode

feature = Feature()
feature.hook(hooks.STATUS, board.status)
feature.hook(hooks.ABOVE_PAD, votes.ballot)
feature.hook(hooks.FOOTER, votes.backers)
feature.hook(hooks.FOOTER, votes.last_vote)
feature.hook(hooks.BELOW_PAD, board.way_in)
feature.hook(hooks.FOOTER, board.footer)
feature.hook(hooks.RESULT, votes.last_vote)
feature.hook(hooks.RESULT, board.ending)
feature.hook(hooks.AFTERWARDS, board.next_level)


@feature.command("team", N_("Play together: the chat against the computer, or two teams"))
@app_commands.describe(
    level=N_("Play the computer at this level. Leave empty for two teams"),
    mode=N_("How a team chooses its turns (by vote, by default)"),
)
@app_commands.choices(level=choices(words.LEVELS), mode=choices(view.MODES))
@pace_option
@rule_options
async def team(
    ctx: Context,
    level: str | None = None,
    mode: str = TeamMode.VOTE.value,
    pace: str | None = None,
    pitch: str | None = None,
    goal: str | None = None,
    crossing: bool | None = None,
    series: str | None = None,
) -> None:
    if not level:
        places.require_company(ctx)
    paces.require_offered(ctx.app, pace)
    terms = (await places.chat_to_play_in(ctx)).terms.changed(pitch, goal, crossing, series, pace)

    if level:
        await starting.play_the_computer(
            ctx.app, ctx.actor, terms, TeamMode(mode), int(level), ctx.post_board
        )
    else:
        await post_lineup(ctx, await forming.open_lineup(ctx.app, ctx.actor, terms, TeamMode(mode)))


@feature.action("team-join")
async def join(ctx: Context, match_id: int, side: Side) -> None:
    async with ctx.boards.repairing(ctx, match_id, None):
        stored = await members.join(ctx.app, ctx.actor, match_id, side)
    said = ctx.t("You play for {team}.", team=words.badged(ctx.t, stored, side))
    await ctx.boards.confirm(ctx, stored, said)


@feature.action("team-leave")
async def leave(ctx: Context, match_id: int) -> None:
    async with ctx.boards.repairing(ctx, match_id, None):
        stored, has_left = await members.leave(ctx.app, ctx.actor, match_id)
    if has_left:
        await ctx.boards.confirm(ctx, stored, ctx.t("You have left your team, which plays on."))
    else:
        await ctx.tell(board.last_to_leave(ctx.t, stored))


@feature.action("vote")
async def vote(ctx: Context, match_id: int, proposal_id: int) -> None:
    async with ctx.boards.repairing(ctx, match_id, None):
        counted = await turns.back(ctx.app, ctx.actor, match_id, proposal_id)
    await show_steps(ctx, counted)


@feature.action("next-level", command="team")
async def next_level(ctx: Context, match_id: int) -> None:
    await places.chat_to_play_in(ctx)
    await starting.play_next_level(ctx.app, ctx.actor, match_id, ctx.post_board)


async def play_again(ctx: Context, stored: StoredMatch) -> bool:
    if not stored.teams:
        return False
    await places.require_command(ctx, "team")
    if stored.level:
        mode, post = stored.teams.mode, ctx.post_board
        await starting.play_the_computer(
            ctx.app, ctx.actor, stored.terms, mode, stored.level, post, stored.id
        )
        return True
    lineup = await forming.join_rematch(
        ctx.app, ctx.actor, stored, ctx.services.messages.is_deleted
    )
    if lineup.place.message_id:
        await ctx.tell(
            ctx.t("You are in the teams for the rematch: {link}", link=lineup.place.link)
        )
    else:
        await post_lineup(ctx, lineup)
    return True


async def play_again_by_touch(services: Services, actor: Actor, stored: StoredMatch) -> bool:
    """Two teams have to line up again, which they do in the chat."""
    if not (stored.teams and stored.level):
        return False
    mode, post = stored.teams.mode, partial(services.boards.post_after, stored)
    await starting.play_the_computer(
        services.app, actor, stored.terms, mode, stored.level, post, stored.id
    )
    return True


feature.hook(REMATCH, play_again)
feature.hook(REMATCH_BY_TOUCH, play_again_by_touch)
