"""Taking one's seat in a match. `version` is the board they saw, or None for a command."""

import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal, stale
from bot.match import access, referee, relay
from rules import Side
from storage import match_lists
from storage.stored_match import StoredMatch


def no_match() -> Refusal:
    return Refusal("You have no running match here. Start one with `/challenge` or `/play`.")


@asynccontextmanager
async def seated(
    app: App, actor: Actor, match_id: int, version: int | None, *, on_turn: bool = False
) -> AsyncIterator[tuple[StoredMatch, Side]]:
    """Lock a running match for one of its players."""
    async with app.lock("match", match_id):
        stored = await access.find_here(app, actor, match_id)
        side = access.seat_here(stored, actor)
        app.note_activity(match_id, actor)
        stored = await referee.enforce_deadline(app, stored, actor.now)
        if not stored.playing:
            raise Refusal("This match is over.")
        if version is not None and version != stored.version:
            raise stale()
        if on_turn:
            require_on_turn(stored, side, actor)
        yield stored, side


def require_on_turn(stored: StoredMatch, side: Side, actor: Actor) -> None:
    if side is not stored.match.to_move:
        raise (
            Refusal("It is not your team's turn.")
            if stored.teams
            else Refusal("It is not your turn.")
        )
    if relay.is_relay(stored):
        relay.require_on_turn(stored, actor)


async def check(
    app: App, actor: Actor, match_id: int, version: int | None, *, on_turn: bool = False
) -> StoredMatch:
    """Refuse now what would be refused after a text box or a confirmation."""
    async with seated(app, actor, match_id, version, on_turn=on_turn) as (stored, _):
        return stored


def fingerprint(notation: str) -> int:
    """Of the steps alone, so that a text box or a plan outlasts a board that is reposted."""
    return zlib.crc32(notation.encode())


def can_undo(stored: StoredMatch) -> bool:
    match = stored.match
    if match.game.mid_turn:
        return True
    return stored.stakes.allows_help and stored.can_take_back(match.to_move)


async def undo(app: App, actor: Actor, match_id: int, version: int) -> StoredMatch:
    """Remove a step of the unfinished turn or, against the computer, the last whole turn."""
    async with seated(app, actor, match_id, version, on_turn=True) as (stored, side):
        if not can_undo(stored):
            raise Refusal("There is no step of this turn to undo.")
        match = stored.match
        undone = match.undo_step() if match.game.mid_turn else match.take_back(side)
        return await referee.commit(app, stored, undone, actor.now)


async def retire_buttons(app: App, actor: Actor, match_id: int) -> StoredMatch:
    """Move to a new version, so that an old board does nothing even if it cannot be edited."""
    async with seated(app, actor, match_id, None) as (stored, _):
        return await referee.commit(app, stored, stored.match, actor.now)


def is_their_turn(stored: StoredMatch, actor: Actor) -> bool:
    return stored.playing and access.side_for(stored, actor) is stored.match.to_move


def in_this_channel(stored: StoredMatch, actor: Actor) -> bool:
    return any(board.place.channel_id == actor.place.channel_id for board in stored.boards)


async def candidates(app: App, actor: Actor, *, on_turn: bool = False) -> list[StoredMatch]:
    """The player's matches that a command could mean: this channel's, or else this chat's."""
    found = await match_lists.playing_of(app.db, actor.user_id)
    found = [stored for stored in found if access.plays_here(stored, actor)]
    found = [stored for stored in found if in_this_channel(stored, actor)] or found
    if not any(in_this_channel(stored, actor) for stored in found):
        here = await match_lists.playing_in(app.db, actor.place.channel_id, limits.RUNNING_MATCHES)
        found = [stored for stored in here if access.plays_here(stored, actor)] or found
        if on_turn and not found:  # An onlooker of a team match is then told how to join it.
            found = [stored for stored in here if stored.teams]
    if on_turn:
        return [stored for stored in found if is_their_turn(stored, actor)] or found[:1]
    return found


def is_meant(found: Sequence[StoredMatch], actor: Actor) -> bool:
    """Whether a command may act without asking which match.

    A match in another channel is asked about too: the one that was meant may just have ended.
    """
    if not found:
        raise no_match()
    return len(found) == 1 and in_this_channel(found[0], actor)
