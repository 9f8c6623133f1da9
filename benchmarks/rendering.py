"""How fast pictures are drawn, and how large they are: `python -m benchmarks.rendering`.

Times are processor time, so other work on the machine disturbs them little.
"""

import io
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PIL import Image, ImageDraw

from rendering import Look, pitch_png, replay_gif, tiles
from rules import Game, Pitch, Point, Side

LINES = 180
MATCHES = 1000
ROUNDS = 31


def random_game(chooser: random.Random, pitch: Pitch, most_steps: int) -> Game:
    """Random steps that avoid ending the game for as long as they can."""
    game = Game.new(pitch)
    for _ in range(most_steps):
        position = game.position
        safe = [step for step in position.legal_steps if not position.step(step).outcome]
        if not safe:
            break
        game = game.play([chooser.choice(safe)])
    return game


def game_of(steps: int, pitch: Pitch) -> Game:
    chooser = random.Random(1)
    while len((game := random_game(chooser, pitch, steps)).steps) < steps:
        pass
    return game


def plain_png(game: Game) -> bytes:
    """The plain way: draw at double size, scale down with LANCZOS, save a default RGB PNG."""
    image = Image.new("RGB", (1120, 1568), (28, 100, 60))
    draw = ImageDraw.Draw(image)

    def pixel(point: tuple[int, int]) -> tuple[int, int]:
        return (point[0] + 1) * 112, (point[1] + 2) * 112

    north = [(0, 0), (3, 0), (3, -1), (5, -1), (5, 0), (8, 0)]
    outline = [*north, *((x, 10 - y) for x, y in reversed(north)), north[0]]
    draw.line([pixel(corner) for corner in outline], "white", 12)
    for turn in game.turns:
        colour = "skyblue" if turn.side is Side.FIRST else "orange"
        for start, end in pairwise(turn.points):
            draw.line([pixel(start), pixel(end)], colour, 10)
    for x in range(9):
        for y in range(11):
            draw.circle(pixel(Point(x, y)), 8, "white")
    draw.circle(pixel(game.position.ball), 32, "white", "black", 4)
    file = io.BytesIO()
    image.resize((560, 784), Image.Resampling.LANCZOS).save(file, "PNG")
    return file.getvalue()


def whole_png(game: Game, look: Look) -> bytes:
    """With every band compressed anew, since the same position again would cost almost nothing."""
    tiles._band.cache_clear()
    return pitch_png(game, look)


def timed(draw: Callable[[], bytes]) -> tuple[float, float]:
    """Milliseconds taken and kB made."""
    start = time.process_time()
    size = len(draw())
    return (time.process_time() - start) * 1000, size / 1000


def main() -> None:
    game = game_of(LINES, Pitch())
    for look in Look:
        first, size = timed(partial(pitch_png, game, look))
        rounds = [
            (timed(partial(plain_png, game))[0], timed(partial(whole_png, game, look))[0])
            for _ in range(ROUNDS)
        ]
        plain, ours = (statistics.median(times) for times in zip(*rounds, strict=True))
        print(
            f"PNG, {LINES} lines, {look}: {ours:.1f} ms against {plain:.1f} ms the plain way, "
            f"{plain / ours:.1f} times faster, {size:.1f} kB (the very first: {first:.0f} ms)"
        )

    chooser = random.Random(2)
    matches = [random_game(chooser, Pitch(), chooser.randint(1, LINES)) for _ in range(MATCHES)]
    times, sizes = zip(*(timed(partial(pitch_png, match)) for match in matches), strict=True)
    print(
        f"PNG, {MATCHES} different positions, each drawn once: "
        f"mean {statistics.mean(times):.1f} ms, largest {max(sizes):.1f} kB"
    )

    huge = game_of(400, Pitch(12, 16))
    pitch_png(Game.new(huge.pitch).play(huge.steps[:-1]))
    milliseconds, size = timed(partial(pitch_png, huge))
    print(f"PNG, step 400 on 12x16: {milliseconds:.1f} ms, {size:.1f} kB")

    for name, games in (
        (f"{LINES} steps on 8x10", [game]),
        ("three games of 700 steps on 16x20", [game_of(700, Pitch(16, 20))] * 3),
    ):
        milliseconds, size = timed(partial(replay_gif, games))
        print(f"GIF, {name}: {milliseconds:.0f} ms, {size:.0f} kB")


if __name__ == "__main__":
    main()
