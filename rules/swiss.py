"""A Swiss round: equal scores meet, and nobody meets anyone twice."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations

from rules.tournament import Decision, Draw, Fixture

# Given each possible pair and its cost, the cheapest way to pair as many as can be paired.
Matching = Callable[[list[tuple[int, int, int]]], Iterable[tuple[int, int]]]

# The bye is paired like a player.
_BYE = 0
# Each cost outweighs those below it.
_SECOND_BYE = 10**12
_THIRD_EXTRA_KICK_OFF = 10**10
_SCORE_GAP = 10**6
_SAME_KICK_OFF_DUE = 10**3


def swiss_round(draw: Draw, cheapest_matching: Matching) -> list[Fixture]:
    """Whoever has met everyone who is left gets a bye."""
    wins = {row.seed: row.wins for row in draw.table() if row.seed not in draw.out}
    order = sorted(wins, key=lambda seed: (-wins[seed], seed))
    place = {seed: number for number, seed in enumerate(order)}
    level_with = Counter(wins.values())
    met = {frozenset(fixture.players) for fixture in draw.fixtures}
    surplus = draw.kick_off_surplus()

    def cost(a: int, b: int) -> int:
        gap = wins[a] - wins[b]
        # Within a score, the upper half meets the lower half in order.
        ideal_distance = 1 if gap else level_with[wins[a]] // 2
        total = gap * gap * _SCORE_GAP + abs(place[b] - place[a] - ideal_distance)
        if surplus[a] * surplus[b] > 0:
            # The leaders have to meet whatever their kick-offs, or two could finish unbeaten.
            leaders = wins[b] == wins[order[0]]
            lopsided = not leaders and min(abs(surplus[a]), abs(surplus[b])) > 1
            total += _THIRD_EXTRA_KICK_OFF if lopsided else _SAME_KICK_OFF_DUE
        return total

    costs = [(a, b, cost(a, b)) for a, b in combinations(order, 2) if frozenset((a, b)) not in met]
    if len(order) % 2:
        byes = Counter(each.winner for each in draw.fixtures if each.decision is Decision.BYE)
        seen = {seed for fixture in draw.fixtures for seed in fixture.players}
        for seed in order:
            # Someone who has just entered came to play, and has earned no free win.
            had = byes[seed] + (bool(seen) and seed not in seen)
            lowest_first = (wins[seed] + 1) ** 2 * 4 * _SCORE_GAP - place[seed] * 100
            costs.append((seed, _BYE, had * _SECOND_BYE + lowest_first))
    pairs = [pair for pair in cheapest_matching(costs) if _BYE not in pair]
    pairs.sort(key=lambda pair: min(place[seed] for seed in pair))
    paired = {seed for pair in pairs for seed in pair}
    # If the weaker seed always kicked off, all the winners would be owed the next kick-off.
    lines = [
        (b, a) if slot % 2 and surplus[a] == surplus[b] else (a, b)
        for slot, (a, b) in enumerate(draw.with_kick_offs(pairs))
    ]
    lines += [(seed, None) for seed in order if seed not in paired]
    return [draw.settled(Fixture(draw.round + 1, slot, *line)) for slot, line in enumerate(lines)]
