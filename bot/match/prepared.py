"""Saving, listing and deleting prepared replies. The referee plays them."""

from typing import NamedTuple

from bot.core import limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.match import fair_play, plans, play, referee
from bot.match.plans import CannotSubmit, Plan, PlanKey
from rules import Game, Position, Side, Turn, format_path, parse_path
from storage import prepared
from storage.prepared import PreparedReply
from storage.stored_match import StoredMatch


class Reply(NamedTuple):
    """`condition` is the turns from now that lead to it."""

    id: int
    condition: tuple[Turn, ...]
    answer: Turn


class Replies(NamedTuple):
    """`dropped` counts those just removed because the match has gone another way."""

    match_id: int
    replies: list[Reply]
    dropped: int


def allowed(stored: StoredMatch, side: Side | None) -> bool:
    return bool(side and stored.seats[side].user and not stored.terms.pace.live)


async def save(app: App, actor: Actor, key: PlanKey) -> tuple[Plan, int]:
    """Keep each planned turn of the player's that answers the opponent. Gives how many."""
    plan = await plans.resume(app, actor, key)
    async with play.seated(app, actor, key.match_id, None) as (stored, side):
        if not allowed(stored, side):
            raise Refusal("Prepared replies are for daily and slow matches.")
        if plan.moved or stored.match != plan.stored.match:
            reason = Refusal(
                "The match has moved on, so nothing was saved. Here is the new position."
            )
            raise CannotSubmit(plan, reason)
        new, game = [], stored.match.game
        for number, turn in enumerate(plan.turns):
            if number and turn.side is side and turn.complete:
                if referee.loses_at_once(game, turn.steps):
                    reason = Refusal("Your last planned turn loses at once, so nothing was saved.")
                    raise CannotSubmit(plan, reason)
                if stored.computer:
                    await fair_play.require_no_copy(app, actor, game, turn.steps)
                at = (len(stored.match.games), game.position.encode(), format_path(game.steps))
                new.append(PreparedReply(*at, format_path(turn.steps)))
            game = game.play(turn.steps)
        if not new:
            reason = Refusal("Plan a turn for your opponent, and then your whole answer to it.")
            raise CannotSubmit(plan, reason)
        kept, _ = await _still_possible(app, actor, stored)
        if len({reply.position for reply in (*kept, *new)}) > limits.PREPARED_REPLIES:
            raise Refusal(
                "A match holds {limit} prepared replies. Delete some first.",
                limit=limits.PREPARED_REPLIES,
            )
        async with app.db.transaction() as tx:
            for reply in new:
                await prepared.put(tx, stored.id, actor.user_id, reply)
    return plan, len(new)


async def listed(app: App, actor: Actor, match_id: int) -> Replies:
    async with play.seated(app, actor, match_id, None) as (stored, _):
        kept, dropped = await _still_possible(app, actor, stored)
    return Replies(match_id, [_described(stored.match.game, reply) for reply in kept], dropped)


async def delete(app: App, actor: Actor, match_id: int, reply_id: int | None) -> Replies:
    """One of the player's replies, or with None all of them."""
    async with play.seated(app, actor, match_id, None):
        own = await prepared.of(app.db, match_id, actor.user_id)
        await prepared.delete(app.db, (reply for reply in own if reply_id in (None, reply.id)))
    return await listed(app, actor, match_id)


async def _still_possible(
    app: App, actor: Actor, stored: StoredMatch
) -> tuple[list[PreparedReply], int]:
    """Delete the replies whose position can no longer arise. Gives the rest, and how many went."""
    game = stored.match.game
    # The steps of an unfinished turn can still be undone.
    drawn = set(game.after_turn(len(game.turns) - game.mid_turn).position.lines)
    own = await prepared.of(app.db, stored.id, actor.user_id)
    kept = [
        reply
        for reply in own
        if reply.game == len(stored.match.games)
        and drawn < set(Position.decode(reply.position).lines)
    ]
    await prepared.delete(app.db, (reply for reply in own if reply not in kept))
    return kept, len(own) - len(kept)


def _described(game: Game, reply: PreparedReply) -> Reply:
    turns = Game(game.start).play(parse_path(reply.line + reply.turn)).turns
    return Reply(reply.id, turns[len(game.turns) - game.mid_turn : -1], turns[-1])
