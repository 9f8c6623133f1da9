"""/review, and its button on a final board."""

import asyncio
from contextlib import suppress
from functools import partial

from discord import app_commands

from bot.chat import positions, words
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.traffic import SEND_ERRORS, in_time
from bot.core.people import preferences
from bot.core.refusal import Refusal
from bot.features.analysis import replays, reviews
from bot.features.analysis.handlers.replay import MATCH_OPTION, chosen_match, suggest_matches
from bot.features.analysis.replays import Replay
from bot.features.analysis.views import review as view
from bot.i18n import N_
from storage.replays import Source

feature = Feature()
feature.hook(hooks.AFTERWARDS, view.review_button, order=2)

_PROGRESS_SECONDS = _PARTING_SECONDS = 1.0


@feature.command("review", N_("See where a finished match was won and lost"))
@app_commands.describe(match=MATCH_OPTION)
@app_commands.autocomplete(match=suggest_matches)
async def review(ctx: Context, match: str | None = None) -> None:
    found = await chosen_match(ctx, match)
    # Someone who has just imported a game means that one.
    if match is None and (newer := await replays.import_since(ctx.app, ctx.actor, found)):
        found = await replays.find(ctx.app, ctx.actor, Source.IMPORT, newer)
    await _review(ctx, found, len(found.games))


@feature.action("review", command="review")
async def review_from_board(ctx: Context, match_id: int) -> None:
    found = await replays.find(ctx.app, ctx.actor, Source.MATCH, match_id)
    await _review(ctx, found, len(found.games))


@feature.action("review-game", command="review")
async def review_game(ctx: Context, source: Source, source_id: int, game: int) -> None:
    await _review(ctx, await replays.find(ctx.app, ctx.actor, source, source_id), game)


@feature.action("review-again", command="review")
async def review_again(ctx: Context, source: Source, source_id: int, game: int) -> None:
    await _review(ctx, await replays.find(ctx.app, ctx.actor, source, source_id), game, renew=True)


async def _review(ctx: Context, found: Replay, game: int, renew: bool = False) -> None:
    turns = len(found.game(game).turns)
    text_only = (await preferences(ctx.app, ctx.actor)).text_board
    summary = partial(
        view.summary,
        ctx.t,
        found,
        game,
        text_only=text_only,
        can_review=ctx.app.computer_works,
        is_mine=found.was_played_by(ctx.actor.user_id),
        more=partial(positions.buttons, ctx.app, ctx.t, *found.key, game),
    )
    if kept := await reviews.open_kept(ctx.app, ctx.actor, found, game, renew=renew):
        await ctx.tell(summary(kept))
        return
    replace = await ctx.progress(view.progress(ctx.t, found, game, 0))
    clock = asyncio.get_running_loop().time
    shown_at = clock()

    async def report(done: int) -> None:
        nonlocal shown_at
        if clock() - shown_at >= _PROGRESS_SECONDS and done < turns:
            with suppress(*SEND_ERRORS):  # The review is kept even if nobody is watching.
                await replace(view.progress(ctx.t, found, game, done))
            shown_at = clock()

    try:
        made = await reviews.make(ctx.app, ctx.actor, found, game, report)
    except Refusal as refusal:
        await replace(words.refusal(ctx.t, refusal))
    except BaseException:  # Also a shutdown, which has only a moment to spare.
        with suppress(*SEND_ERRORS):
            await in_time(replace(view.interrupted(ctx.t, found, game)), _PARTING_SECONDS)
        raise
    else:
        await replace(summary(made))
