"""What the turn menu saves in real games, whether it gives goals away, and how long it takes.

The exit status is 1 if it misses a target.
"""

import argparse
import csv
import gc
import math
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from rules import Direction, Effect, Game, Outcome, Pitch, Position, Side, Termination
from rules.menu import MenuEntry, turn_menu
from rules.tactics import Prover

TARGET_INTERACTIONS, TARGET_MEDIAN_MS, TARGET_WORST_MS = 30, 1, 10

Steps = tuple[Direction, ...]
Offer = Callable[[Position], list[MenuEntry]]
# Ranks an entry of a menu: the lowest is picked.
Reading = Callable[[Position, list[MenuEntry], MenuEntry], float]


def played_turns(games: list[Game]) -> Iterator[tuple[Position, Steps]]:
    for game in games:
        position = game.start
        for turn in game.turns:
            yield position, turn.steps
            position = position.play(turn.steps)


def picks(position: Position, steps: Steps) -> Iterator[tuple[Position, int]]:
    """Where each pick is made and how many steps it has, taking the longest that fits the turn."""
    while steps:
        paths = (entry.path for entry in turn_menu(position))
        longest = max(len(path) for path in paths if steps[: len(path)] == path)
        yield position, longest
        position, steps = position.play(steps[:longest]), steps[longest:]


def entry_of(position: Position, path: Steps) -> MenuEntry:
    after = position.play(path)
    return MenuEntry(path, after.ball, not after.outcome and after.to_move is position.to_move)


def pad(position: Position) -> list[MenuEntry]:
    return [entry_of(position, (step,)) for step in position.legal_steps]


def random_menu(rng: random.Random, position: Position) -> list[MenuEntry]:
    """The pad's steps, with entries continued at random until there are as many as in the menu."""
    menu, size = pad(position), len(turn_menu(position))
    unseen = [entry for entry in menu if entry.bounces]
    paths: list[Steps] = []
    while len(menu) < size:
        for entry in unseen:
            after = position.play(entry.path)
            paths += [(*entry.path, s) for s in after.legal_steps if not after.step(s).outcome]
        if not paths:
            break
        menu.append(entry_of(position, paths.pop(rng.randrange(len(paths)))))
        unseen = menu[-1:] if menu[-1].bounces else []
    return menu


def can_shoot(position: Position) -> bool:
    return any(position.effect(step) is Effect.SCORES for step in position.legal_steps)


def lands_by_goal(position: Position, offer: Offer) -> bool:
    return any(each.bounces and can_shoot(position.play(each.path)) for each in offer(position))


def passes_by_goal(position: Position, offer: Offer) -> bool:
    starts = {each.path[:n] for each in offer(position) for n in range(1, len(each.path) + 1)}
    reached = (position.play(path) for path in starts)
    return any(after.to_move is position.to_move and can_shoot(after) for after in reached)


def scores_by(reading: Reading, rng: random.Random, position: Position, offer: Offer) -> bool:
    """Whether someone scores who keeps to one reading, and shoots when the pad shows a goal."""
    while not can_shoot(position):
        menu = offer(position)
        ranked = [
            (reading(position, menu, entry), rng.random(), entry.path)
            for entry in menu
            if entry.bounces
        ]
        if not ranked:
            return False
        position = position.play(min(ranked)[-1])
    return True


def nearest_the_goal(position: Position, menu: list[MenuEntry], entry: MenuEntry) -> float:
    pitch = position.pitch
    goal = pitch.centre.x, -1 if position.to_move is Side.FIRST else pitch.length + 1
    return math.dist(entry.end, goal)


def not_continued(position: Position, menu: list[MenuEntry], entry: MenuEntry) -> float:
    """Short entries that were left as they are come first, as if something were hidden there."""
    steps = len(entry.path)
    continued = any(other.path[:steps] == entry.path for other in menu if other != entry)
    return math.inf if continued else steps


READINGS: dict[str, Reading] = {
    "the bounce nearest the goal": nearest_the_goal,
    "the longest bounce": lambda position, menu, entry: -len(entry.path),
    "the shortest bounce that is not continued": not_continued,
    "any bounce": lambda position, menu, entry: 0,
}


def report_leaks(games: list[Game]) -> None:
    rng, prover = random.Random(1), Prover(Pitch())
    in_reach = [turn for turn in played_turns(games) if len(prover.scoring_turn(turn[0])) > 1]
    missed = [
        (position, steps)
        for position, steps in in_reach
        if position.play(steps).outcome != Outcome(position.to_move, Termination.GOAL)
    ]
    signs: dict[str, Callable[[Position, Offer], bool]] = {
        "An entry lands one step from scoring": lands_by_goal,
        "An entry lands there or passes through": passes_by_goal,
    }
    for name, reading in READINGS.items():
        signs[f"Picking {name} scores"] = partial(scores_by, reading, rng)
    offers: list[Offer] = [turn_menu, partial(random_menu, rng), pad]
    for name, turns in (("goals two steps or more away", in_reach), ("that were missed", missed)):
        print(f"\n{f'Of {len(turns):,} {name}':56}   menu  random     pad")
        for sign, shows in signs.items():
            shares = (sum(shows(turn[0], offer) for turn in turns) / len(turns) for offer in offers)
            print(f"{sign:55}", *(f"{share:7.0%}" for share in shares))


def crowded_positions(pitch: Pitch, games: int) -> Iterator[Position]:
    """The last third of each long game, among random games that end only when they must."""
    rng = random.Random(1)
    for _ in range(games):
        line = [Position.kick_off(pitch)]
        while onward := [
            after for after in map(line[-1].step, line[-1].legal_steps) if not after.outcome
        ]:
            line.append(rng.choice(onward))
        if len(line) > pitch.width * pitch.length:
            yield from line[-len(line) // 3 :]


def report_times(name: str, positions: list[Position]) -> bool:
    """Processor time, since on shared cores the longest wait says nothing about the menu."""
    times = []
    for position in positions:
        started = time.thread_time()
        turn_menu(position)
        times.append((time.thread_time() - started) * 1000)
    median, worst = statistics.median(times), max(times)
    lines = statistics.mean(len(position.lines) for position in positions[::20])
    print(
        f"{name:28} {len(times):7,} menus, {lines:3.0f} lines: {median:.2f} ms, worst {worst:.2f}"
    )
    return median < TARGET_MEDIAN_MS and worst < TARGET_WORST_MS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="kurnik-games.tsv")
    with parser.parse_args().games.open() as file:
        games = [Game.from_notation(row["moves"]) for row in csv.DictReader(file, delimiter="\t")]
    made = [pick for turn in played_turns(games) for pick in picks(*turn)]
    picked, players = [position for position, _ in made], 2 * len(games)
    steps, turns = (sum(len(game.steps) for game in games), sum(len(game.turns) for game in games))
    # A pick is two taps, without any scrolling. A single step is quicker on the pad.
    taps = sum(min(length, 2) for _, length in made)
    print(f"{f'A player, over {len(games):,} games':28} Round trips   Taps")
    for name, counts in {
        "By the pad": (steps, steps),
        "By the menu": (len(picked), taps),
        "One for each turn": (turns, turns),
    }.items():
        print(f"{name:28} {counts[0] / players:11.1f} {counts[1] / players:6.1f}")
    print()
    met = len(picked) / players <= TARGET_INTERACTIONS
    # A full collection of the games held here would be charged to whichever menu set it off.
    gc.freeze()
    met &= report_times("Real games", picked)
    for name, pitch in (("12x16", Pitch(12, 16)), ("16x20", Pitch(16, 20))):
        met &= report_times(f"Crowded {name}", list(crowded_positions(pitch, 300)))
    report_leaks(games)
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
