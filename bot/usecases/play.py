"""What a player does in a match. `version` is the board they saw, or None for a command."""

import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from bot.usecases import referee
from bot.usecases.app import Actor, App
from bot.usecases.refusal import Refusal, outdated
from rules import Direction, Side
from storage import matches
from storage.matches import StoredMatch


async def find(app: App, actor: Actor, match_id: int) -> StoredMatch:
    """The match, if it belongs to the chat that asks."""
    stored = await matches.get(app.db, match_id)
    if not stored or stored.place.chat_id != actor.chat_id:
        raise outdated()
    return stored


def side_of(stored: StoredMatch, actor: Actor) -> Side:
    if side := stored.side_of(actor.user_id):
        return side
    raise Refusal("You are not playing in this match. Start your own with `/challenge` or `/play`.")


@asynccontextmanager
async def seated(
    app: App, actor: Actor, match_id: int, version: int | None, *, on_turn: bool = False
) -> AsyncIterator[tuple[StoredMatch, Side]]:
    """Lock a running match for one of its players."""
    async with app.lock("match", match_id):
        stored = await referee.enforce_deadline(app, await find(app, actor, match_id), actor.now)
        side = side_of(stored, actor)
        if not stored.playing:
            raise Refusal("This match is over.")
        if version is not None and version != stored.version:
            raise referee.stale()
        if on_turn and side is not stored.match.to_move:
            raise Refusal("It is not your turn.")
        yield stored, side


async def check(
    app: App, actor: Actor, match_id: int, version: int | None, *, on_turn: bool = False
) -> StoredMatch:
    """Refuse now what would be refused after a text box or a confirmation."""
    async with seated(app, actor, match_id, version, on_turn=on_turn) as (stored, _):
        return stored


async def move(
    app: App, actor: Actor, match_id: int, version: int | None, steps: Sequence[Direction]
) -> StoredMatch:
    """Play a path whole or not at all. Raises `IllegalStep`."""
    async with seated(app, actor, match_id, version, on_turn=True) as (stored, _):
        return await referee.commit(app, stored, stored.match.play_turn(steps), actor.now)


def fingerprint(stored: StoredMatch) -> int:
    """Of the steps alone, so that a text box outlasts a board that is reposted meanwhile."""
    return zlib.crc32(stored.match.notation.encode())


async def move_typed(
    app: App, actor: Actor, match_id: int, seen: int, steps: Sequence[Direction]
) -> StoredMatch:
    stored = await check(app, actor, match_id, None)
    if fingerprint(stored) != seen:
        raise referee.stale()
    return await move(app, actor, match_id, stored.version, steps)


def can_undo(stored: StoredMatch) -> bool:
    match = stored.match
    return match.game.mid_turn or bool(stored.computer and match.can_take_back(match.to_move))


async def undo(app: App, actor: Actor, match_id: int, version: int) -> StoredMatch:
    """Remove a step of the unfinished turn or, against the computer, the last whole turn."""
    async with seated(app, actor, match_id, version, on_turn=True) as (stored, side):
        if not can_undo(stored):
            raise Refusal("There is no step of this turn to undo.")
        match = stored.match
        undone = match.undo_step() if match.game.mid_turn else match.take_back(side)
        return await referee.commit(app, stored, undone, actor.now)


async def resign(app: App, actor: Actor, match_id: int) -> StoredMatch:
    async with seated(app, actor, match_id, None) as (stored, side):
        return await referee.commit(app, stored, stored.match.resign(side), actor.now)


async def retire_buttons(app: App, actor: Actor, match_id: int) -> StoredMatch:
    """Move to a new version, so that an old board does nothing even if it cannot be edited."""
    async with seated(app, actor, match_id, None) as (stored, _):
        return await referee.commit(app, stored, stored.match, actor.now)


async def candidates(
    app: App, actor: Actor, channel_id: int, *, on_turn: bool = False
) -> list[StoredMatch]:
    """The player's matches that a command could mean: this channel's, or else this chat's."""
    found = await matches.playing_of(app.db, actor.user_id)
    found = [stored for stored in found if stored.place.chat_id == actor.chat_id]
    found = [stored for stored in found if stored.place.channel_id == channel_id] or found
    if on_turn:
        return [stored for stored in found if stored.waits_on(actor.user_id)] or found[:1]
    return found
