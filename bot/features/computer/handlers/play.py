"""/play, and the computer's turns."""

from functools import partial

from discord import app_commands

from bot.chat import places, words
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.options import choices, first_option, rule_options
from bot.chat.services import Services
from bot.chat.tasks import RETRY_SECONDS, now
from bot.core.app import Actor
from bot.core.engines import BEGINNER, EngineUnavailable
from bot.core.events import ComputerChanged
from bot.core.refusal import outdated
from bot.features.board.handlers import REMATCH, REMATCH_BY_TOUCH
from bot.features.computer import auto_level, opponent
from bot.features.computer.views import board
from bot.i18n import N_
from bot.match import referee
from bot.match.events import MatchChanged
from bot.match.gate import PostBoard
from storage.challenges import First
from storage.stored_match import StoredMatch
from storage.values import Terms

feature = Feature()
feature.hook(referee.MATCH_COUNTS, auto_level.follow)
feature.hook(hooks.TERMS, board.terms)
feature.hook(hooks.NOTE, board.rating)
feature.hook(hooks.STATUS, board.status)
feature.hook(hooks.AFTERWARDS, board.next_level_button)
feature.hook(hooks.RESULT, board.progress)
feature.hook(hooks.AFTERWARDS, board.auto_level_button, order=3)

_AUTO = "auto"


@feature.command("play", N_("Play against the computer, right now"))
@app_commands.describe(level=N_("How strong the computer is, from Beginner to Champion"))
@app_commands.choices(level=choices({**words.LEVELS, _AUTO: N_("Auto: follows my results")}))
@first_option
@rule_options
async def play_computer(
    ctx: Context,
    level: str | None = None,
    first: str = First.ME.value,
    pitch: str | None = None,
    goal: str | None = None,
    crossing: bool | None = None,
    series: str | None = None,
) -> None:
    terms = (await places.chat_to_play_in(ctx)).terms.changed(pitch, goal, crossing, series)
    if level:
        await start_match(ctx, terms, None if level == _AUTO else int(level), First(first))
    else:
        await start_at_default_level(ctx, terms, First(first), keep_pitch=bool(pitch))


@feature.action("practice", command="play")
async def practise(ctx: Context) -> None:
    await practise_at(ctx, BEGINNER)


@feature.action("practice-at", command="play")
async def practise_at(ctx: Context, level: int) -> None:
    if level not in opponent.LEVELS:
        raise outdated()
    terms = (await places.chat_to_play_in(ctx)).terms
    if level == BEGINNER:
        terms = await opponent.default_terms(ctx.app, ctx.actor, terms)
    await start_match(ctx, terms, level, First.ME)


@feature.action("play-auto", command="play")
async def play_at_auto_level(ctx: Context) -> None:
    await start_match(ctx, (await places.chat_to_play_in(ctx)).terms, None, First.ME)


async def start_at_default_level(
    ctx: Context, terms: Terms, first: First, *, keep_pitch: bool, post: PostBoard | None = None
) -> None:
    if not keep_pitch:
        terms = await opponent.default_terms(ctx.app, ctx.actor, terms)
    level = await opponent.default_level(ctx.app, ctx.actor)
    await opponent.start(ctx.app, ctx.actor, terms, level, first, post or ctx.post_board)


async def start_match(ctx: Context, terms: Terms, level: int | None, first: First) -> None:
    await opponent.start(ctx.app, ctx.actor, terms, level, first, ctx.post_board)


async def play_again(ctx: Context, stored: StoredMatch) -> bool:
    if stored.teams or not stored.computer:
        return False
    await places.require_command(ctx, "play")
    await opponent.play_again(ctx.app, ctx.actor, stored, ctx.post_board)
    return True


async def play_again_by_touch(services: Services, actor: Actor, stored: StoredMatch) -> bool:
    if stored.teams or not stored.computer:
        return False
    post = partial(services.boards.post_after, stored)
    await opponent.play_again(services.app, actor, stored, post)
    return True


feature.hook(REMATCH, play_again)
feature.hook(REMATCH_BY_TOUCH, play_again_by_touch)


@feature.on(MatchChanged)
def answer_a_turn(services: Services, change: MatchChanged) -> None:
    if change.stored.computer_to_move:
        services.scheduler.wake(take_turn, services, change.stored.id)


@feature.on(ComputerChanged)
def notice_the_engine(services: Services, _: ComputerChanged) -> None:
    services.scheduler.wake(take_waiting_turns, services)


@feature.duty
async def take_waiting_turns(services: Services) -> None:
    for match_id in await opponent.waiting_matches(services.app):
        services.scheduler.wake(take_turn, services, match_id)


async def take_turn(services: Services, match_id: int) -> float | None:
    try:
        await opponent.take_turn(services.app, match_id, now)
    except EngineUnavailable:
        return now() + RETRY_SECONDS
    return None
