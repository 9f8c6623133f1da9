"""An arena's pairing: whoever is free meets the free player nearest in the table."""

from collections import defaultdict
from collections.abc import Collection

from rules.tournament import Decision, Draw, Fixture


def arena_fixtures(draw: Draw, resting: Collection[int]) -> list[Fixture]:
    """Two players meet a third time in a row only if no other match could free an opponent."""
    busy = {seed for each in draw.fixtures if not each.decision for seed in each.players}
    free = [seed for seed in range(1, draw.size + 1) if seed not in {*busy, *resting, *draw.out}]
    if len(free) < 2:
        return []
    place = {row.seed: number for number, row in enumerate(draw.table())}
    opponents: dict[int, list[int]] = defaultdict(list)
    last_round: dict[int, int] = defaultdict(int)
    for fixture in draw.fixtures:
        if fixture.decision is Decision.PLAYED:
            for seed, other in (fixture.players, fixture.players[::-1]):
                opponents[seed].append(other)
                last_round[seed] = fixture.round

    def in_a_row(a: int, b: int) -> int:
        return 2 if opponents[a][-2:] == [b, b] else int(opponents[a][-1:] == [b])

    # Whoever has gone longest without a match chooses first, so the odd one out changes.
    free.sort(key=lambda seed: (last_round[seed], place[seed]))
    pairs: list[tuple[int, int]] = []
    while len(free) > 1:
        a = free.pop(0)
        repeats, _, b = min((in_a_row(a, b), abs(place[a] - place[b]), b) for b in free)
        if repeats < 2 or not (busy or pairs):
            free.remove(b)
            pairs.append((a, b))
    lines = draw.with_kick_offs(pairs)
    return [Fixture(draw.round + 1, slot, *line) for slot, line in enumerate(lines)]
