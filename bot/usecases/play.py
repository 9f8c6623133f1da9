"""What a player does in a match. `version` is the board they saw, or None for a command."""

import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.usecases import access, limits, referee
from bot.usecases.app import Actor, App, Lock
from bot.usecases.refusal import Refusal, stale
from rules import Direction, Effect, Side
from storage import matches
from storage.matches import StoredMatch
from storage.users import Confirm


@dataclass
class NeedsConfirming(Exception):
    """Nothing was played: the player wants to be asked first."""

    stored: StoredMatch
    steps: tuple[Direction, ...]
    loses: bool


def no_match() -> Refusal:
    return Refusal("You have no running match here. Start one with `/challenge` or `/play`.")


@asynccontextmanager
async def seated(
    app: App, actor: Actor, match_id: int, version: int | None, *, on_turn: bool = False
) -> AsyncIterator[tuple[StoredMatch, Side]]:
    """Lock a running match for one of its players."""
    async with app.lock(Lock.MATCH, match_id):
        stored = await access.find_here(app, actor, match_id)
        side = access.side_of(stored, actor)
        app.note_activity(match_id, actor)
        stored = await referee.enforce_deadline(app, stored, actor.now)
        if not stored.playing:
            raise Refusal("This match is over.")
        if version is not None and version != stored.version:
            raise stale()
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
    """Play a path whole or not at all. Raises `IllegalStep` or `NeedsConfirming`."""
    async with seated(app, actor, match_id, version, on_turn=True) as (stored, _):
        _ask_first(stored, steps)
        return await referee.play_turn(app, stored, steps, actor.now)


def fingerprint(notation: str) -> int:
    """Of the steps alone, so that a text box or a plan outlasts a board that is reposted."""
    return zlib.crc32(notation.encode())


async def move_from(
    app: App,
    actor: Actor,
    match_id: int,
    seen: int,
    steps: Sequence[Direction],
    *,
    previewed: bool = False,
    confirmed: bool = False,
) -> StoredMatch:
    """As `move`, if the match still has the fingerprint `seen`. A plan is `previewed`."""
    async with seated(app, actor, match_id, None) as (stored, side):
        if fingerprint(stored.match.notation) != seen or side is not stored.match.to_move:
            raise stale()
        if not confirmed:
            _ask_first(stored, steps, previewed)
        return await referee.play_turn(app, stored, steps, actor.now)


def _ask_first(stored: StoredMatch, steps: Sequence[Direction], previewed: bool = False) -> None:
    side = stored.match.to_move
    user = stored.seats[side].user
    if not user or user.confirm is Confirm.NEVER:
        return
    after = stored.match.game.play_turn(steps)
    loses = bool(after.outcome and after.outcome.winner is not side)
    if loses or (user.confirm is Confirm.EVERY_TURN and not after.mid_turn and not previewed):
        if len(steps) > limits.PLAN_STEPS:
            raise Refusal("That path is too long to confirm at once. Play it in parts.")
        raise NeedsConfirming(stored, tuple(steps), loses)


def slipped(stored: StoredMatch, actor: Actor) -> bool:
    """Whether the player has just lost a game by a step that they need not have taken, unasked."""
    side, games = stored.side_of(actor.user_id), stored.match.games
    game = games[-1] if games[-1].turns or len(games) == 1 else games[-2]
    if (
        not side
        or not game.outcome
        or game.outcome.winner is side
        or game.turns[-1].side is not side
    ):
        return False
    before, user = game.start.play(game.steps[:-1]), stored.seats[side].user
    had_a_choice = any(before.effect(step) is not Effect.LOSES for step in before.legal_steps)
    return had_a_choice and bool(user and user.confirm is Confirm.NEVER)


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


async def retire_buttons(app: App, actor: Actor, match_id: int) -> StoredMatch:
    """Move to a new version, so that an old board does nothing even if it cannot be edited."""
    async with seated(app, actor, match_id, None) as (stored, _):
        return await referee.commit(app, stored, stored.match, actor.now)


def in_this_channel(stored: StoredMatch, actor: Actor) -> bool:
    return any(board.place.channel_id == actor.place.channel_id for board in stored.boards)


async def candidates(app: App, actor: Actor, *, on_turn: bool = False) -> list[StoredMatch]:
    """The player's matches that a command could mean: this channel's, or else this chat's."""
    found = await matches.playing_of(app.db, actor.user_id)
    found = [stored for stored in found if stored.board_in(actor.chat_id)]
    found = [stored for stored in found if in_this_channel(stored, actor)] or found
    if on_turn:
        return [stored for stored in found if stored.waits_on(actor.user_id)] or found[:1]
    return found


def is_meant(found: Sequence[StoredMatch], actor: Actor) -> bool:
    """Whether a command may act without asking which match.

    A match in another channel is asked about too: the one that was meant may just have ended.
    """
    if not found:
        raise no_match()
    return len(found) == 1 and in_this_channel(found[0], actor)
