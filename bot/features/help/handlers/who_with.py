"""Play: who with, and on which terms. Each answer runs the command that starts such a match."""

from typing import Any

from bot.chat import words
from bot.chat.board import hooks
from bot.chat.context import Context
from bot.chat.feature import Feature
from bot.core import paces
from bot.core.chats import chat_of
from bot.core.engines import BEGINNER
from bot.core.refusal import Refusal, outdated
from bot.features.help.handlers import commands
from bot.features.help.views import who_with as view
from bot.features.help.views.who_with import Chosen
from storage.challenges import Scope
from storage.values import Terms

feature = Feature()
feature.hook(hooks.AFTERWARDS, view.friend_button, order=1)


async def ask(ctx: Context, chosen: Chosen | None = None) -> None:
    """With `chosen` terms, even none, it shows their menus."""
    working, terms = await commands.working(ctx), (await chat_of(ctx.app, ctx.actor)).terms
    if ctx.interaction.context.dm_channel:
        working -= {"challenge", "team"}
    paces.require_offered(ctx.app, (chosen or {}).get("pace"))
    custom = None if chosen is None else terms.changed(**_as_options(chosen))
    await ctx.conclude(view.who_with(ctx.t, working, chosen or {}, custom, paces.withheld(ctx.app)))


@feature.action("play-custom", private=True)
async def show_terms(ctx: Context) -> None:
    await ask(ctx, {})


@feature.action("play-term", private=True)
async def change_term(ctx: Context, name: str, chosen: str) -> None:
    if len(ctx.values) != 1 or ctx.values[0] not in words.TERMS.get(name, ()):
        raise outdated()
    await ask(ctx, {**_read(chosen), name: ctx.values[0]})


@feature.action("play-friend", private=True)
async def challenge_a_friend(ctx: Context, chosen: str) -> None:
    await commands.run(ctx, "challenge", opponent=ctx.chosen_user, **_as_options(_read(chosen)))


@feature.action("play-with", private=True)
async def start(ctx: Context, command: str, chosen: str) -> None:
    options = _as_options(_read(chosen))
    if command == "play":
        options.pop("pace", None)  # The computer waits.
    elif command == "team":
        options["level"] = str(BEGINNER) if ctx.app.beginner_works else None
    elif command != "find":
        raise outdated()
    elif ctx.interaction.context.dm_channel:
        pace = options.pop("pace", None)
        if Terms().changed(**options) != Terms():
            raise Refusal("Strangers play by the standard rules. Only the pace can be changed.")
        options = {"pace": pace, "scope": Scope.ANYWHERE}
    elif options.keys() - {"pace"}:
        command = "challenge"  # It pairs people as `/find` does, and takes rules too.
    await commands.run(ctx, command, **options)


def _read(encoded: str) -> Chosen:
    pairs = zip(words.TERMS, encoded.split(","), strict=False)
    chosen = {name: value for name, value in pairs if value}
    if any(value not in words.TERMS[name] for name, value in chosen.items()):
        raise outdated()
    return chosen


def _as_options(chosen: Chosen) -> dict[str, Any]:
    return {name: value == "1" if name == "crossing" else value for name, value in chosen.items()}
