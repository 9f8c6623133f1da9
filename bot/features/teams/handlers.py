"""/team, forming teams, and a team's buttons on a board."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from discord import app_commands

from bot.chat import places, words
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.options import choices, pace_option, rule_options
from bot.core.refusal import outdated
from bot.features.board.handlers import REMATCH, show_steps
from bot.features.teams import forming
from bot.features.teams.forming import LineupClosed
from bot.features.teams.views import board, votes
from bot.features.teams.views import lineup as view
from bot.i18n import N_
from bot.match import members, turns
from rules import Side
from storage.lineups import Lineup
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
    terms = (await places.chat_to_play_in(ctx)).terms.changed(pitch, goal, crossing, series, pace)

    async def post(lineup: Lineup) -> int:
        return await ctx.post(view.lineup(await places.chat_language(ctx), lineup))

    if level:
        post_board = partial(ctx.boards.post, ctx)
        await forming.play_the_computer(
            ctx.app, ctx.actor, terms, TeamMode(mode), int(level), post_board
        )
    else:
        await forming.open_lineup(ctx.app, ctx.actor, terms, TeamMode(mode), post)


@asynccontextmanager
async def _on_lineup(ctx: Context, lineup_id: int) -> AsyncIterator[None]:
    """One click at a time, so that a slow answer cannot end up on top of the board."""
    if not ctx.carries():
        raise outdated()
    async with ctx.app.lock("lineup", lineup_id):
        try:
            yield
        except LineupClosed as closed:
            if closed.expired:
                await ctx.update(view.lineup_closed(await places.chat_language(ctx)))
            raise


@feature.action("lineup-join")
async def choose_side(ctx: Context, lineup_id: int, side: Side) -> None:
    await _choose(ctx, lineup_id, side)


@feature.action("lineup-leave")
async def leave(ctx: Context, lineup_id: int) -> None:
    await _choose(ctx, lineup_id, None)


async def _choose(ctx: Context, lineup_id: int, side: Side | None) -> None:
    async with _on_lineup(ctx, lineup_id):
        lineup = await forming.choose_side(ctx.app, ctx.actor, lineup_id, side)
        await ctx.update(view.lineup(await places.chat_language(ctx), lineup))


@feature.action("lineup-start")
async def start(ctx: Context, lineup_id: int) -> None:
    async with _on_lineup(ctx, lineup_id):
        await ctx.boards.answer(ctx, await forming.start(ctx.app, ctx.actor, lineup_id))


@feature.action("lineup-cancel")
async def cancel(ctx: Context, lineup_id: int) -> None:
    async with _on_lineup(ctx, lineup_id):
        await forming.cancel(ctx.app, ctx.actor, lineup_id)
        await ctx.update(view.lineup_closed(await places.chat_language(ctx)))


@feature.action("team-join")
async def join(ctx: Context, match_id: int, side: Side) -> None:
    async with ctx.boards.repairing(ctx, match_id, None):
        stored = await members.join(ctx.app, ctx.actor, match_id, side)
    said = ctx.t("You play for {team}.", team=words.badged(ctx.t, stored, side))
    await ctx.boards.confirm(ctx, stored, said)


@feature.action("vote")
async def vote(ctx: Context, match_id: int, proposal_id: int) -> None:
    async with ctx.boards.repairing(ctx, match_id, None):
        counted = await turns.back(ctx.app, ctx.actor, match_id, proposal_id)
    await show_steps(ctx, counted)


@feature.action("next-level")
async def next_level(ctx: Context, match_id: int) -> None:
    await places.chat_to_play_in(ctx)
    await forming.play_next_level(ctx.app, ctx.actor, match_id, partial(ctx.boards.post, ctx))


async def play_again(ctx: Context, stored: StoredMatch) -> bool:
    if stored.teams:
        post = partial(ctx.boards.post, ctx)
        await forming.play_again(ctx.app, ctx.actor, stored, stored.level, post)
    return bool(stored.teams)


feature.hook(REMATCH, play_again)
