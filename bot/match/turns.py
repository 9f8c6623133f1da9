"""Steps that a person sends, however they send them. The seat decides what becomes of them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal, stale
from bot.match import fair_play, play, referee, relay, voting
from bot.match.voting import Vote
from rules import Direction, Effect
from rules.tactics import Path
from storage import users
from storage.stored_match import StoredMatch
from storage.users import Confirm


class Played(NamedTuple):
    stored: StoredMatch
    path: Path


class Unconfirmed(NamedTuple):
    """Nothing was played: the player wants to be asked first."""

    stored: StoredMatch
    path: Path
    loses: bool


class Unfinished(NamedTuple):
    """Nothing was proposed: a team votes on whole turns, and this path stops on a bounce."""

    stored: StoredMatch
    path: Path


Result = Played | Unconfirmed | Unfinished | Vote


async def move(
    app: App,
    actor: Actor,
    match_id: int,
    version: int | None,
    steps: Sequence[Direction],
    may_ask: Confirm = Confirm.EVERY_TURN,
) -> Result:
    """Take a path whole or not at all. Raises `IllegalStep`.

    `may_ask` caps the player's wish to be asked, for steps that they have already looked over.
    """
    async with play.seated(app, actor, match_id, version, on_turn=True) as (stored, _):
        return await _take(app, actor, stored, tuple(steps), may_ask)


async def move_from(
    app: App,
    actor: Actor,
    match_id: int,
    seen: int,
    steps: Sequence[Direction],
    may_ask: Confirm = Confirm.EVERY_TURN,
) -> Result:
    """As `move`, if the match still has the fingerprint `seen`."""
    async with play.seated(app, actor, match_id, None) as (stored, side):
        if play.fingerprint(stored.match.notation) != seen or side is not stored.match.to_move:
            raise stale()
        play.require_on_turn(stored, side, actor)
        return await _take(app, actor, stored, tuple(steps), may_ask)


async def back(app: App, actor: Actor, match_id: int, proposal_id: int) -> Vote:
    async with play.seated(app, actor, match_id, None) as (stored, side):
        if not stored.teams or proposal_id not in (each.id for each in stored.teams.proposals):
            raise voting.past_turn()
        play.require_on_turn(stored, side, actor)
        return await voting.back(app, actor, stored, proposal_id)


async def _take(
    app: App, actor: Actor, stored: StoredMatch, path: Path, may_ask: Confirm
) -> Result:
    if stored.computer:
        await fair_play.require_no_copy(app, actor, stored.match.game, path)
    by_vote = voting.is_by_vote(stored)
    user = stored.user(actor.user_id) or await users.get(app.db, actor.user_id)
    wish = user.confirm if may_ask is not Confirm.NEVER else Confirm.NEVER
    if by_vote or wish is not Confirm.NEVER:
        after = stored.match.game.play_turn(path)
        if len(path) > limits.PLAN_STEPS and (after.mid_turn or wish is not Confirm.NEVER):
            raise Refusal("That path is too long to confirm at once. Play it in parts.")
        loses = referee.loses_at_once(stored.match.game, path)
        every_turn = wish is may_ask is Confirm.EVERY_TURN and not after.mid_turn
        if every_turn or (loses and wish is not Confirm.NEVER):
            return Unconfirmed(stored, path, loses)
        if by_vote and after.mid_turn:
            return Unfinished(stored, path)
    if by_vote:
        return await voting.propose(app, actor, stored, path)
    if stored.teams:
        return Played(await relay.play(app, actor, stored, path), path)
    return Played(await referee.play_turn(app, stored, path, actor.now), path)


def slipped(played: Played, actor: Actor) -> bool:
    """Whether the player has just lost a game by a step that they need not have taken, unasked."""
    games, side = played.stored.match.games, played.stored.side_of(actor.user_id)
    game = games[-1] if games[-1].turns or len(games) == 1 else games[-2]
    if not game.outcome or game.outcome.winner is side or game.turns[-1].side is not side:
        return False
    before, user = game.start.play(game.steps[:-1]), played.stored.user(actor.user_id)
    had_a_choice = any(before.effect(step) is not Effect.LOSES for step in before.legal_steps)
    return had_a_choice and bool(user and user.confirm is Confirm.NEVER)
