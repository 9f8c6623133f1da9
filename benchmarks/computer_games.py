"""Work for the engine, on top of the load: games against the computer, and reviews."""

import asyncio
import random
import time
from collections.abc import Iterator

from rules import Effect, Game, Side
from tests.support.standin import StandIn, control, text, until

COMPUTER_GAMES = 20
SECONDS_TO_THINK = 3


async def play_the_computer(discord: StandIn, channel: int, user: int, waits: list[float]) -> None:
    rng = random.Random(user)
    while True:
        await asyncio.sleep(rng.uniform(0, SECONDS_TO_THINK))
        asked = await discord.slash(channel, user, "play", level="5")
        (board,) = await until(lambda asked=asked: asked.said)
        while undo := control(board, "undo"):
            await asyncio.sleep(rng.uniform(0.5, 1.5) * SECONDS_TO_THINK)
            _, match_id, version = undo.split(":")
            ((moves,),) = discord.sql("SELECT moves FROM matches WHERE id = ?", match_id)
            position = Game.from_notation(moves).position
            step = min(
                position.legal_steps,
                key=lambda step: (position.effect(step) is Effect.LOSES, rng.random()),
            )
            click = await discord.click(board, user, f"step:{match_id}:{version}:{step.value}")
            while control(board, "undo") == undo or "is thinking" in text(board):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            if position.step(step).to_move is Side.SECOND:
                waits.append(time.monotonic() - click.sent_at)


async def first_reply(discord: StandIn, channel: int) -> float:
    """Seconds from a /play in which the computer kicks off, to its turn on the board."""
    asked = await discord.slash(channel, COMPUTER_GAMES + 1, "play", level="5", first="opponent")
    (board,) = await until(lambda: asked.said)
    await until(lambda: "is thinking" not in text(board))
    return time.monotonic() - asked.sent_at


async def review(discord: StandIn, channel: int, games: Iterator[Game], waits: list[float]) -> None:
    for user, game in enumerate((game for game in games if len(game.turns) == 40), 1000):
        asked = await discord.slash(channel, user, "import", text=game.notation)
        (viewer,) = await until(lambda asked=asked: asked.said)
        click = await discord.click(viewer, user, control(viewer, "review-game"))
        await until(lambda c=click: c.said and "Winning chances" in text(c.said[-1]), 600)
        waits.append(time.monotonic() - click.sent_at)
