"""/play, hints, and the computer's replies."""

from discord import app_commands

from bot.client import Bot
from bot.handlers.board import repairing
from bot.handlers.options import choices, first_option, rule_options
from bot.i18n import N_
from bot.runtime import places
from bot.runtime.call import Call
from bot.runtime.feature import Feature, answered
from bot.runtime.tasks import RETRY_SECONDS, now
from bot.usecases import computer
from bot.usecases.engines import EngineUnavailable
from bot.usecases.refusal import Refusal
from bot.views import prompts, words
from rules import Pace
from storage import matches
from storage.challenges import First
from storage.database import StorageUnavailable
from storage.matches import StoredMatch
from storage.values import Terms

feature = Feature()


@feature.command
@app_commands.command(name="play", description=N_("Play against the computer, right now"))
@app_commands.describe(level=N_("How strong the computer is, from Beginner to Champion"))
@app_commands.choices(level=choices(words.LEVELS))
@first_option
@rule_options
@answered
async def play_computer(
    call: Call,
    level: str = str(computer.DEFAULT_LEVEL),
    first: str = First.ME.value,
    pitch: str | None = None,
    goal: str | None = None,
    crossing: bool | None = None,
    series: str | None = None,
) -> None:
    terms = (await places.admit(call)).terms.changed(pitch, goal, crossing, series, Pace.SLOW)
    await start(call, terms, int(level), First(first))


@feature.action("practice")
async def practise(call: Call) -> None:
    terms = (await places.admit(call)).terms.changed(pace=Pace.SLOW)
    await start(call, terms, computer.LEVELS[0], First.ME)


async def start(
    call: Call, terms: Terms, level: int, first: First, rematch_of: int | None = None
) -> None:
    place = places.here(call)
    stored = await computer.start(call.app, call.actor, place, terms, level, first, rematch_of)
    try:
        await call.bot.boards.post(call, stored)
    except Refusal:
        await matches.delete(call.app.db, stored.id)  # Nobody can see it.
        raise


@feature.action("hint")
async def hint(call: Call, match_id: int, version: int) -> None:
    async with repairing(call, match_id, version):
        stored, steps = await computer.hint(call.app, call.actor, match_id, version)
    text_only = stored.players[stored.match.to_move].text_board
    await call.tell(prompts.hint(call.t, stored, steps, text_only))


@feature.watch
def reply_when_owed(bot: Bot, stored: StoredMatch) -> None:
    if stored.computer_to_move:
        bot.tasks.spawn(_reply(bot, stored.id), f"match {stored.id}: the computer's reply")


@feature.duty
async def owed_replies(bot: Bot) -> None:
    for match_id in await matches.replies_owed(bot.app.db) if bot.app.engines.workers else ():
        bot.tasks.spawn(_reply(bot, match_id), f"match {match_id}: the computer's reply")


async def _reply(bot: Bot, match_id: int) -> None:
    async with bot.app.lock("reply", match_id):
        stored = await matches.get(bot.app.db, match_id)
        if not (stored and stored.computer_to_move and bot.app.engines.workers):
            return
        try:
            steps = await computer.choose_reply(bot.app, stored)
            played = await computer.reply(bot.app, stored, steps, now())
        except (EngineUnavailable, StorageUnavailable):
            bot.scheduler.wake("owed_replies", now() + RETRY_SECONDS)
            return
    if played:
        await bot.boards.refresh(match_id)
