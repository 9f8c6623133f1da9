"""Taking a position out of Explore: into the chat, or into a match."""

from collections.abc import Awaitable, Callable

from bot.core import chats, limits
from bot.core.app import Actor, App
from bot.core.refusal import Refusal
from bot.features import computer
from bot.features.explore.exploring import Spot
from bot.match import access, gate
from bot.match.gate import PostBoard
from rules import Game, Side
from storage import explorations
from storage.replays import Source

QUESTION_LENGTH = 200


def between_turns(spot: Spot) -> Game:
    if spot.key.steps:
        raise Refusal("Finish the turn first, or undo it.")
    return spot.game


def playable(spot: Spot) -> Game:
    if spot.game.outcome:
        raise Refusal("The game is over here. Go back a turn first.")
    return between_turns(spot)


async def share(
    app: App, actor: Actor, spot: Spot, post: Callable[[int], Awaitable[object]]
) -> None:
    """`post` is given the number under which the chat can explore it. No question is stored."""
    game = between_turns(spot)
    await gate.require_may_play(app, actor)
    app.allowance.spend(actor.user_id, actor.now)
    await chats.register(app, actor)
    async with app.db.transaction() as tx:
        shared_id = await explorations.share(
            tx, actor.user_id, actor.place, game, limits.SHARED_POSITIONS_KEPT
        )
    try:
        await post(shared_id)
    except Exception:
        await explorations.unshare(app.db, shared_id)
        raise


async def play_the_computer(
    app: App, actor: Actor, spot: Spot, side: Side, post: PostBoard
) -> None:
    """It is as strong as it was in the explored match, or else plays at the auto level."""
    game, of = playable(spot), spot.exploration.of
    is_of_a_match = of and of.source is Source.MATCH
    like = await access.visible(app, actor, of.source_id) if of and is_of_a_match else None
    await computer.play_on(app, actor, game, side, like, post)
