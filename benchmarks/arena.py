"""Play two commands that speak the `go` protocol against each other.

Each random two-turn opening is played twice, once from either side.
"""

import argparse
import math
import random
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tqdm import tqdm

from rules import Direction, Game, IllegalStep, Pitch, Side

Player = Callable[[Game], tuple[Direction, ...]]


class BrokenPlayer(Exception):
    pass


@dataclass
class Score:
    """From the first player's point of view."""

    wins: int = 0
    games: int = 0
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share of wins."""
        z, share = 1.96, self.wins / self.games
        centre = share + z * z / (2 * self.games)
        margin = z * math.sqrt((share * (1 - share) + z * z / (4 * self.games)) / self.games)
        scale = 1 + z * z / self.games
        return max((centre - margin) / scale, 0), min((centre + margin) / scale, 1)

    def __str__(self) -> str:
        low, high = self.interval
        share = f"{self.wins / self.games:.1%} (95% interval {low:.1%} to {high:.1%})"
        return f"{self.wins}-{self.games - self.wins}, {share}"


@contextmanager
def command_player(command: str, pitch: Pitch, ms: int) -> Iterator[Player]:
    with subprocess.Popen(
        shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:

        def play(game: Game) -> tuple[Direction, ...]:
            assert process.stdin and process.stdout
            request = f"go {ms} {game.notation.replace(' ', '') or '-'}"
            print(request, file=process.stdin, flush=True)
            reply = process.stdout.readline().strip()
            if not reply or set(reply) - set("01234567"):
                raise BrokenPlayer(f"{command!r} answered {request!r} with {reply!r}")
            return tuple(Direction(int(digit)) for digit in reply)

        try:
            play(Game.new(pitch))  # Start-up is not thinking time.
            yield play
        finally:
            process.kill()


def random_opening(pitch: Pitch, chance: random.Random) -> Game:
    game = Game.new(pitch)
    for _ in range(2):
        game = game.play(chance.choice([steps for steps, _ in game.position.turns()]))
    return game


def play_turn(game: Game, player: Player) -> Game:
    turn = player(game)
    try:
        after = game.play(turn)
    except IllegalStep as error:
        raise BrokenPlayer(f"illegal turn after {game.notation}: {error}") from error
    if len(after.turns) != len(game.turns) + 1 or not after.turns[-1].complete:
        raise BrokenPlayer(f"not one whole turn after {game.notation}: {after.notation}")
    return after


def play_match(players: tuple[Player, Player], pitch: Pitch, games: int, seed: int) -> Score:
    chance, score = random.Random(seed), Score()
    with tqdm(range(games), unit="game", disable=None, leave=False) as progress:
        for number in progress:
            if number % 2 == 0:
                opening = random_opening(pitch, chance)
            game, own_side = opening, Side.SECOND if number % 2 else Side.FIRST
            while not (outcome := game.position.outcome):
                mover = int(game.position.to_move is not own_side)
                started = time.perf_counter()
                game = play_turn(game, players[mover])
                score.seconds[mover].append(time.perf_counter() - started)
            score.games += 1
            score.wins += outcome.winner is own_side
            progress.set_postfix_str(str(score))
    return score


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pitch", default="8x10")
    parser.add_argument("--goal", type=int, default=2)
    parser.add_argument("--no-crossing", action="store_true")


def pitch_of(options: argparse.Namespace) -> Pitch:
    return Pitch.parse(options.pitch, options.goal, not options.no_crossing)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena", description=__doc__)
    parser.add_argument("commands", nargs=2, metavar="COMMAND", help="with its own rule flags")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--ms", type=int, default=100, help="for each turn")
    parser.add_argument("--seed", type=int, default=1)
    add_rule_flags(parser)
    options = parser.parse_args()
    if options.games < 1 or options.ms < 0:
        parser.error("--games must be at least 1, and --ms at least 0")
    try:
        pitch = pitch_of(options)
        first, second = (command_player(line, pitch, options.ms) for line in options.commands)
        with first as one, second as other:
            score = play_match((one, other), pitch, options.games, options.seed)
    except (BrokenPlayer, OSError, ValueError) as error:
        sys.exit(f"arena: {error}")
    print(f"{options.commands[0]} against {options.commands[1]}: {score}")
    for command, seconds in zip(options.commands, score.seconds, strict=True):
        mean, longest = 1000 * sum(seconds) / len(seconds), 1000 * max(seconds)
        print(f"  {command}: {mean:.0f} ms a turn, {longest:.0f} ms at most")


if __name__ == "__main__":
    main()
