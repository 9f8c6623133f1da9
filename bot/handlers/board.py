"""The buttons on a board."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.runtime.call import Call
from bot.runtime.feature import Feature
from bot.usecases import play, takebacks
from bot.usecases.refusal import Refusal, outdated
from bot.views import prompts
from bot.views.pad import path_box
from rules import Direction, parse_path
from storage import matches

feature = Feature()


@asynccontextmanager
async def repairing(call: Call, match_id: int, version: int | None) -> AsyncIterator[None]:
    """Around a click on a board: if it is refused and the board is behind, redraw that too."""
    try:
        yield
    except Refusal:
        stored = await matches.get(call.app.db, match_id)
        if stored and stored.place.chat_id == call.chat_id:
            await call.bot.boards.repair(call, stored, version)
        raise


@feature.action("step")
async def step(call: Call, match_id: int, version: int, direction: Direction) -> None:
    async with repairing(call, match_id, version):
        stored = await play.move(call.app, call.actor, match_id, version, [direction])
    await call.bot.boards.answer(call, stored)


@feature.action("undo")
async def undo(call: Call, match_id: int, version: int) -> None:
    async with repairing(call, match_id, version):
        stored = await play.undo(call.app, call.actor, match_id, version)
    await call.bot.boards.answer(call, stored)


@feature.action("type")
async def open_path_box(call: Call, match_id: int, version: int) -> None:
    async with repairing(call, match_id, version):
        stored = await play.check(call.app, call.actor, match_id, version, on_turn=True)
    await call.ask(path_box(call.t, "typed", match_id, play.fingerprint(stored)))


@feature.action("typed")
async def play_typed_path(call: Call, match_id: int, fingerprint: int) -> None:
    steps = parse_path(call.field("path"))
    async with repairing(call, match_id, None):
        stored = await play.move_typed(call.app, call.actor, match_id, fingerprint, steps)
    await call.bot.boards.answer(call, stored)


@feature.action("resign")
async def ask_to_resign(call: Call, match_id: int) -> None:
    async with repairing(call, match_id, None):
        stored = await play.check(call.app, call.actor, match_id, None)
    await call.tell(prompts.confirm_resignation(call.t, stored))


@feature.action("dismiss")
async def dismiss(call: Call) -> None:
    call.require_private_message()
    await call.update(call.t("Nothing has changed."))


@feature.action("takeback")
async def ask_for_takeback(call: Call, match_id: int, version: int) -> None:
    async with repairing(call, match_id, version):
        stored = await takebacks.ask(call.app, call.actor, match_id, version)
    await call.post(prompts.takeback_request(stored, play.side_of(stored, call.actor)))


@feature.action("takeback-answer")
async def answer_takeback(call: Call, match_id: int, _version: int, allow: bool) -> None:
    if not call.carries():
        raise outdated()
    stored = await takebacks.answer(call.app, call.actor, match_id, allow)
    try:
        await call.update(prompts.takeback_answer(stored, allow))
    finally:
        shown = not allow or await call.bot.boards.refresh(match_id)
    if not shown:
        await call.bot.boards.post(call, stored)
