"""/review, and its button on a final board."""

import asyncio
from contextlib import suppress

from discord import app_commands

from bot.handlers.replay import MATCH_OPTION, chosen_match, suggest_matches
from bot.i18n import N_
from bot.runtime.call import Call
from bot.runtime.feature import Feature, answered
from bot.runtime.messages import SEND_ERRORS
from bot.usecases import replays, reviews
from bot.usecases.refusal import Refusal
from bot.usecases.replays import Replay
from bot.views import review as view
from storage.replays import Source

feature = Feature()

_PROGRESS_SECONDS = 1.0


@feature.command
@app_commands.command(description=N_("See where a finished match was won and lost"))
@app_commands.describe(match=MATCH_OPTION)
@app_commands.autocomplete(match=suggest_matches)
@answered
async def review(call: Call, match: str | None = None) -> None:
    found = await chosen_match(call, match)
    await _review(call, found, len(found.games))


@feature.action("review")
async def review_from_board(call: Call, match_id: int) -> None:
    found = await replays.find(call.app, call.actor, Source.MATCH, match_id)
    await _review(call, found, len(found.games))


@feature.action("review-game")
async def review_game(call: Call, source: Source, source_id: int, game: int) -> None:
    await _review(call, await replays.find(call.app, call.actor, source, source_id), game)


async def _review(call: Call, found: Replay, game: int) -> None:
    turns = len(found.game(game).turns)
    if kept := await reviews.kept(call.app, found, game):
        call.app.heavy.spend(call.user_id, call.now)
        await call.tell(view.summary(call.t, found, game, kept))
        return
    await reviews.require_allowed(call.app, call.actor, found, game)
    replace = await call.progress(view.progress(call.t, 0, turns))
    clock = asyncio.get_running_loop().time
    shown_at = clock()

    async def report(done: int) -> None:
        nonlocal shown_at
        if clock() - shown_at >= _PROGRESS_SECONDS and done < turns:
            with suppress(*SEND_ERRORS):  # The review is kept even if nobody is watching.
                await replace(view.progress(call.t, done, turns))
            shown_at = clock()

    try:
        made = await reviews.make(call.app, call.actor, found, game, report)
    except Refusal as refusal:
        await replace(call.t(refusal.text, **refusal.values))
    else:
        await replace(view.summary(call.t, found, game, made))
