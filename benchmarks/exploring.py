"""How soon Explore answers, what a crowd in it costs a live game, and whom fair play turns away.

It calls the use cases, with a real worker and 1,000 real games as running matches.
"""

import argparse
import asyncio
import csv
import random
import tempfile
import time
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from statistics import median

from bot.core.app import Actor, App
from bot.core.engines import EnginePool
from bot.core.refusal import Refusal
from bot.features.computer import opponent
from bot.features.explore import advice, exploring
from bot.features.explore.exploring import Spot
from bot.match import fair_play
from rendering import pitch_png
from rules import Game
from storage import matches, users
from storage.database import Database
from storage.seats import Seat
from storage.stored_match import NewMatch
from storage.values import Place, Terms

RUNNING, CROWD, ROUNDS = 1000, 50, 5


def person(number: int) -> Actor:
    return Actor(number, "someone", Place(1, 2, True), "en", 1, time.time())


async def seconds(work: Awaitable[object]) -> float:
    started = time.perf_counter()
    await work
    return time.perf_counter() - started


async def answer(app: App, spot: Spot) -> None:
    choices = await advice.best_turns(app, person(spot.exploration.user_id), spot)
    await asyncio.to_thread(pitch_png, spot.game, proposals=[each.turn for each in choices])


async def turned_away(app: App, games: list[Game], turn: int) -> str:
    """Strangers explore other real games after that many turns."""
    long_enough = [game.after_turn(turn) for game in games if len(game.turns) > turn]
    refused, started = 0, time.perf_counter()
    for game in long_enough:
        try:
            await fair_play.require_not_running(app, person(3), game, explored=True)
        except Refusal:
            refused += 1
    each = 1000 * (time.perf_counter() - started) / len(long_enough)
    return f"turn {turn}: {refused} of {len(long_enough)} refused, {each:.0f} ms a check"


async def measure(app: App, games: list[Game]) -> None:
    chance = random.Random(1)
    chance.shuffle(games)
    stopped = [game.after_turn(chance.randrange(len(game.turns))) for game in games[: 2 * RUNNING]]
    async with app.db.transaction() as tx:
        await users.ensure(tx, 1, 2)
        for game in stopped[:RUNNING]:
            new = NewMatch(Terms(), Seat.person(1), Seat.person(2), played_on_from=game)
            await matches.add(tx, new, False, None, 1, time.time())
    for turn in (2, 4, 6, 8, 12, 20):
        print("Fair play,", await turned_away(app, games[-200:], turn))

    spots: list[Spot] = []
    for number, game in enumerate(stopped[RUNNING : RUNNING + 2 * CROWD], 10):
        with suppress(Refusal):
            await fair_play.require_not_running(app, person(number), game, explored=True)
            spots.append(await exploring.begin(app, person(number), game, len(game.turns)))
    await answer(app, spots[0])
    alone = [await seconds(answer(app, spot)) for spot in spots[:20]]
    print(f"One explorer: a median of {median(alone):.2f} s, and at most {max(alone):.2f} s")

    async def reply(after: float) -> float:
        await asyncio.sleep(after)
        return await seconds(opponent.think(app, 1, Game.new().position, 5, opponent._THINK_MS))

    usual = min([await reply(0) for _ in range(2)])
    delays, waits = [], []
    for number in range(ROUNDS):
        crowd = (seconds(answer(app, spot)) for spot in spots[:CROWD])
        live, *answers = await asyncio.gather(reply(0.1 + 0.3 * number), *crowd)
        delays.append(live - usual)
        waits += answers
    print(f"A level 5 reply takes {usual:.2f} s alone")
    print(f"{CROWD} explorers at once delay it by at most {max(delays):.2f} s")
    print(f"They wait a median of {median(waits):.1f} s, and at most {max(waits):.1f} s")


async def run(games: list[Game], folder: Path) -> None:
    app = App(await Database.open(folder / "bot.db"), EnginePool(1))
    try:
        await opponent.think(app, 1, Game.new().position, 5, 1)  # It may have to compile.
        await measure(app, games)
    finally:
        await app.engines.close()
        await app.db.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="kurnik-games.tsv")
    with parser.parse_args().games.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    games = [game for row in rows if (game := Game.from_notation(row["moves"])).turns]
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(games, Path(folder)))


if __name__ == "__main__":
    main()
