"""/replay, /import, and the turn-by-turn viewer."""

from collections.abc import Sequence
from datetime import UTC, datetime

import discord
from discord import app_commands

from bot.i18n import N_, Language
from bot.ids import read_number
from bot.runtime import places
from bot.runtime.call import Call
from bot.runtime.feature import Feature, answered
from bot.runtime.messages import SEND_ERRORS
from bot.usecases import imports, replays, reviews
from bot.usecases.refusal import Refusal, outdated
from bot.usecases.replays import NAME_TAGS, Replay
from bot.views import history, words
from bot.views import replay as view
from bot.views.page import Page, literal
from bot.views.viewer import viewer
from rules import Side
from rules.records import BrokenRecord
from storage import matches, users
from storage.matches import StoredMatch
from storage.replays import Source

feature = Feature()

MATCH_OPTION = N_("The match's number, as in /history. Leave empty for your last one")
_SUGGESTIONS = 25


async def chosen_match(call: Call, match: str | None) -> Replay:
    if match is None:
        return await replays.latest(call.app, call.actor)
    try:
        number = read_number(match.strip().removeprefix("#"))
    except ValueError:
        raise Refusal(
            "{typed} is not a match's number. `/history` lists yours.", typed=literal(match)
        ) from None
    return await replays.find(call.app, call.actor, Source.MATCH, number)


async def suggest_matches(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    call = Call(interaction)
    return [
        app_commands.Choice(name=history.plain(call.t, call.user_id, stored), value=str(stored.id))
        for stored in await matches.finished_of(call.app.db, call.user_id, 0, _SUGGESTIONS)
        if str(stored.id).startswith(typed.strip().removeprefix("#"))
    ]


@feature.command
@app_commands.command(description=N_("Watch a finished match again, and get its record"))
@app_commands.describe(match=MATCH_OPTION)
@app_commands.autocomplete(match=suggest_matches)
@answered
async def replay(call: Call, match: str | None = None) -> None:
    found = await chosen_match(call, match)
    if found.stored and found.stored.place.chat_id == call.chat_id:
        await call.share(await _animation(call, await places.chat_language(call), found))
    else:
        await call.tell(await _animation(call, call.t, found))


@feature.action("replay")
async def replay_from_board(call: Call, match_id: int) -> None:
    await animate(call, Source.MATCH, match_id)


@feature.action("animation")
async def animate(call: Call, source: Source, source_id: int) -> None:
    found = await replays.find(call.app, call.actor, source, source_id)
    await call.tell(await _animation(call, call.t, found))


async def _animation(call: Call, t: Language, found: Replay) -> Page:
    call.app.heavy.spend(call.user_id, call.now)
    tags = {NAME_TAGS[side]: name for side, name in found.names.items()}
    if stored := found.stored:
        started = datetime.fromtimestamp(stored.started_at, UTC)
        tags = {"Site": "Discord", "Date": f"{started:%Y.%m.%d}", "Time": f"{started:%H:%M:%S}"}
        tags |= {tag: await _name(call, stored, side) for side, tag in NAME_TAGS.items()}
    return view.animation(t, found, tags, bool(call.app.engines.workers))


async def _name(call: Call, stored: StoredMatch, side: Side) -> str:
    """Names are not stored, so Discord is asked."""
    if side is stored.computer and stored.level:
        return f"Computer ({words.LEVELS[stored.level]})"
    user_id = stored.user_id(side)
    if user_id == call.user_id:
        return call.interaction.user.name
    try:
        return (await call.bot.fetch_user(user_id)).name if user_id else "?"
    except SEND_ERRORS:
        return "?"


async def _viewer(
    call: Call, found: Replay, game: int, turn: int, notes: Sequence[str] = ()
) -> Page:
    if turn > len(found.game(game).turns):
        raise outdated()
    return viewer(
        call.t,
        found,
        game,
        turn,
        await reviews.kept(call.app, found, game),
        text_only=(await users.get(call.app.db, call.user_id)).text_board,
        can_review=bool(call.app.engines.workers),
        notes=notes,
    )


@feature.action("viewer")
async def open_viewer(call: Call, source: Source, source_id: int, game: int, turn: int) -> None:
    found = await replays.find(call.app, call.actor, source, source_id)
    await call.tell(await _viewer(call, found, game, turn))


@feature.action("turn")
async def go_to_turn(
    call: Call, source: Source, source_id: int, game: int, turn: int, _button: str
) -> None:
    call.require_private_message()
    found = await replays.find(call.app, call.actor, source, source_id)
    await call.update(await _viewer(call, found, game, turn))


@feature.action("jump")
async def jump(call: Call, source: Source, source_id: int, game: int) -> None:
    try:
        (turn,) = map(read_number, call.values)
    except ValueError:
        raise outdated() from None
    await go_to_turn(call, source, source_id, game, turn, "")


@feature.command
@app_commands.command(name="import", description=N_("Open a game from a kurnik or PlayOK record"))
@app_commands.describe(
    file=N_("A file of records. With no file and no text, a box opens to paste into"),
    text=N_("A record, or only its moves"),
    game=N_("Which game of the file (the first by default)"),
)
@answered
async def import_game(
    call: Call,
    file: discord.Attachment | None = None,
    text: str | None = None,
    game: app_commands.Range[int, 1, 1_000_000] = 1,
) -> None:
    if file and text:
        raise Refusal("Give me a file or a text, not both.")
    if file:
        imports.require_size(file.size)
        try:
            data = await file.read()
        except SEND_ERRORS:
            raise Refusal("Discord did not hand me that file. Try again.") from None
        await _import(call, data, game)
    elif text:
        await _import(call, text, game)
    else:
        await call.ask(view.record_box(call.t, game))


@feature.action("pasted")
async def import_pasted(call: Call, game: int) -> None:
    await _import(call, call.field("record"), max(game, 1))


async def _import(call: Call, data: str | bytes, game: int) -> None:
    try:
        imported = await imports.bring_in(call.app, call.actor, data, game)
    except BrokenRecord as error:
        await call.tell(view.broken_record(call.t, error))
        return
    found, notes = imported.replay, view.import_notes(call.t, imported, game)
    turns = len(found.game(imported.game).turns)
    await call.tell(await _viewer(call, found, imported.game, turns, notes))
