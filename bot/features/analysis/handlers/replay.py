"""/replay, and the turn-by-turn viewer."""

from collections.abc import Sequence
from datetime import UTC, datetime

import discord
from discord import app_commands

from bot.chat import places, positions, words
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.chat.ids import read_number
from bot.chat.page import Page, literal
from bot.chat.traffic import SEND_ERRORS, in_time
from bot.core.people import preferences
from bot.core.refusal import Refusal, outdated
from bot.features.analysis import replays, reviews
from bot.features.analysis.replays import NAME_TAGS, Replay
from bot.features.analysis.views import replay as view
from bot.features.analysis.views.viewer import viewer
from bot.i18n import N_, Language, language
from rules import Pace, Side
from storage.replays import Source
from storage.stored_match import StoredMatch

feature = Feature()
feature.hook(hooks.AFTERWARDS, view.replay_button, order=2)

MATCH_OPTION = N_("The match's number, as in /history. Leave empty for your last one")
_SUGGESTIONS = 25


def _number_in(typed: str) -> str:
    """Discord sends an entry's label in place of its value if the option is edited afterwards."""
    return typed.partition("·")[0].strip().removeprefix("#")


async def chosen_match(ctx: Context, match: str | None) -> Replay:
    if match is None:
        return await replays.latest(ctx.app, ctx.actor)
    try:
        number = read_number(_number_in(match))
    except ValueError:
        raise Refusal(
            "{typed} is not a match's number. `/history` lists yours.", typed=literal(match)
        ) from None
    return await replays.find(ctx.app, ctx.actor, Source.MATCH, number)


async def suggest_matches(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    ctx = Context(interaction)
    return [
        app_commands.Choice(name=view.plain(ctx.t, ctx.actor.user_id, stored), value=str(stored.id))
        for stored in await replays.finished(ctx.app, ctx.actor.user_id, _SUGGESTIONS)
        if str(stored.id).startswith(_number_in(typed))
    ]


@feature.command("replay", N_("Watch a finished match again, and get its record"))
@app_commands.describe(match=MATCH_OPTION)
@app_commands.autocomplete(match=suggest_matches)
async def replay(ctx: Context, match: str | None = None) -> None:
    found = await chosen_match(ctx, match)
    if replays.may_share(found, ctx.actor):
        await ctx.share(await _animation(ctx, await places.chat_language(ctx), found))
    else:
        await ctx.tell(await _animation(ctx, ctx.t, found))
    if match is None and (import_id := await replays.import_since(ctx.app, ctx.actor, found)):
        await ctx.tell(view.newer_import(ctx.t, import_id))


@feature.action("replay", command="replay")
async def replay_from_board(ctx: Context, match_id: int) -> None:
    await animate(ctx, Source.MATCH, match_id)


@feature.action("animation", command="replay")
async def animate(ctx: Context, source: Source, source_id: int) -> None:
    found = await replays.find(ctx.app, ctx.actor, source, source_id)
    await ctx.tell(await _animation(ctx, ctx.t, found))


async def _animation(ctx: Context, t: Language, found: Replay) -> Page:
    ctx.app.allowance.spend(ctx.actor.user_id, ctx.actor.now)
    tags = {}
    if stored := found.stored:
        started = datetime.fromtimestamp(stored.started_at, UTC)
        tags = {"Site": "Discord", "Date": f"{started:%Y.%m.%d}", "Time": f"{started:%H:%M:%S}"}
        tags["TimeControl"] = _time_control(stored.terms.pace)
        tags |= {tag: await _name(ctx, stored, side) for side, tag in NAME_TAGS.items()}
        if not stored.result:  # `Result` has to agree with the steps, which may end in a goal.
            tags["Event"] = "Void match"
        elif stored.given_turns:
            tags["Event"] = f"Played on after turn {stored.given_turns}"
    return view.animation(t, found, tags, ctx.app.computer_works)


def _time_control(pace: Pace) -> str:
    """As chess records write it: seconds plus an increment, or one turn in so many seconds."""
    return f"{pace.seconds}+{pace.increment}" if pace.increment else f"1/{pace.seconds}"


async def _name(ctx: Context, stored: StoredMatch, side: Side) -> str:
    """A record holds usernames, which are not stored, so Discord is asked."""
    if stored.across:
        return stored.seats[side].nickname or "?"
    if stored.teams or side is stored.computer:
        return words.player(language("en"), stored, side)
    user_id = stored.user_id(side)
    if user_id == ctx.actor.user_id:
        return ctx.interaction.user.name
    try:
        return (await in_time(ctx.interaction.client.fetch_user(user_id))).name if user_id else "?"
    except SEND_ERRORS:
        return "?"


async def viewer_page(
    ctx: Context, found: Replay, game: int, turn: int, notes: Sequence[str] = ()
) -> Page:
    if turn > len(found.game(game).turns):
        raise outdated()
    review = await reviews.kept(ctx.app, found, game)
    # At a mistake, the position worth exploring is the one in which it could be avoided.
    to_explore = turn - 1 if review and turn in review.stops else turn
    return viewer(
        ctx.t,
        found,
        game,
        turn,
        review,
        text_only=(await preferences(ctx.app, ctx.actor)).text_board,
        can_review=ctx.app.computer_works,
        notes=notes,
        more=positions.buttons(ctx.app, ctx.t, *found.key, game, to_explore),
    )


@feature.action("viewer", command="replay")
async def open_viewer(ctx: Context, source: Source, source_id: int, game: int, turn: int) -> None:
    found = await replays.find(ctx.app, ctx.actor, source, source_id)
    await ctx.tell(await viewer_page(ctx, found, game, turn))


@feature.action("turn", private=True)
async def go_to_turn(
    ctx: Context, source: Source, source_id: int, game: int, turn: int, _button: str
) -> None:
    found = await replays.find(ctx.app, ctx.actor, source, source_id)
    await ctx.update(await viewer_page(ctx, found, game, turn))


@feature.action("jump", private=True)
async def jump(ctx: Context, source: Source, source_id: int, game: int) -> None:
    await go_to_turn(ctx, source, source_id, game, ctx.chosen_number, "")
