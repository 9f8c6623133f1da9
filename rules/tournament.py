"""Who plays whom in a knockout or a round robin, and who comes first.

Players are their seeds: 1 is the highest rated.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

__all__ = ["PLAYERS", "Decision", "Draw", "Fixture", "Format", "Row"]

PLAYERS = range(3, 33)


class Format(StrEnum):
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round-robin"


class Decision(StrEnum):
    PLAYED = "played"
    BYE = "bye"
    NO_SHOW = "no-show"
    WITHDRAWAL = "withdrawal"


@dataclass(frozen=True, slots=True)
class Fixture:
    """`first` kicks off. It is decided without a `winner` if neither player came."""

    round: int
    slot: int
    first: int | None
    second: int | None
    decision: Decision | None = None
    winner: int | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(seed for seed in (self.first, self.second) if seed)

    def awarded(self, decision: Decision, present: Iterable[int]) -> "Fixture":
        """Decided for the one player who is left, if there is one."""
        return replace(self, decision=decision, winner=next(iter(present), None))


class Row(NamedTuple):
    """A line of a round robin's table. Its tie-breaks come in the order in which they apply."""

    seed: int
    wins: int
    losses: int
    wins_among_tied: int
    wins_of_the_beaten: int


@dataclass(frozen=True, slots=True)
class Draw:
    """A tournament's fixtures so far. Those who are `out` have withdrawn or been removed."""

    format: Format
    size: int
    fixtures: Sequence[Fixture] = ()
    out: Collection[int] = ()

    def __post_init__(self) -> None:
        if self.size not in PLAYERS:
            raise ValueError(f"a tournament has {PLAYERS[0]} to {PLAYERS[-1]} players")

    @property
    def rounds(self) -> int:
        if self.format is Format.KNOCKOUT:
            return (self.size - 1).bit_length()
        return self.size - 1 + self.size % 2

    @property
    def round(self) -> int:
        return max((fixture.round for fixture in self.fixtures), default=0)

    @property
    def round_is_over(self) -> bool:
        return all(fixture.decision for fixture in self.fixtures)

    @property
    def finished(self) -> bool:
        return self.round == self.rounds and self.round_is_over

    @property
    def champion(self) -> int | None:
        """Nobody wins on byes and withdrawals alone."""
        if not self.finished:
            return None
        if self.format is Format.KNOCKOUT:
            leader = self.in_round(self.rounds)[0].winner
        else:
            leader = self.table()[0].seed
        came = any(
            fixture.winner == leader and fixture.decision in (Decision.PLAYED, Decision.NO_SHOW)
            for fixture in self.fixtures
        )
        return leader if came and leader not in self.out else None

    def in_round(self, number: int) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.round == number]

    def next_round(self) -> list[Fixture]:
        """Byes, and fixtures of players who are out, come already decided."""
        if not self.round_is_over or self.finished:
            raise ValueError("there is no round to open")
        pairs = self._knockout() if self.format is Format.KNOCKOUT else self._round_robin()
        return [
            self.settled(Fixture(self.round + 1, slot, *pair)) for slot, pair in enumerate(pairs)
        ]

    def settled(self, fixture: Fixture) -> Fixture:
        """The fixture, decided if it cannot be played."""
        present = [seed for seed in fixture.players if seed not in self.out]
        if fixture.decision or len(present) == 2:
            return fixture
        return fixture.awarded(
            Decision.WITHDRAWAL if len(fixture.players) == 2 else Decision.BYE, present
        )

    def no_shows(self, seed: int) -> int:
        return sum(
            fixture.decision is Decision.NO_SHOW and fixture.winner != seed
            for fixture in self.fixtures
            if seed in fixture.players
        )

    def table(self) -> list[Row]:
        """Best first, with those who are out last. A bye is no win: everyone gets one."""
        decided = [each for each in self.fixtures if each.decision and len(each.players) == 2]
        beaten: dict[int, list[int]] = {seed: [] for seed in range(1, self.size + 1)}
        for fixture in decided:
            if fixture.winner:
                beaten[fixture.winner] += set(fixture.players) - {fixture.winner}
        played = Counter(seed for fixture in decided for seed in fixture.players)
        rows = [
            Row(
                seed,
                len(losers),
                played[seed] - len(losers),
                sum(len(beaten[other]) == len(losers) for other in losers),
                sum(len(beaten[other]) for other in losers),
            )
            for seed, losers in beaten.items()
        ]
        return sorted(
            rows,
            key=lambda row: (
                row.seed in self.out,
                -row.wins,
                -row.wins_among_tied,
                -row.wins_of_the_beaten,
                row.seed,
            ),
        )

    def _knockout(self) -> list[tuple[int | None, int | None]]:
        line: list[int | None]
        if self.round:
            line = [fixture.winner for fixture in self.in_round(self.round)]
        else:
            # Each seed meets its mirror, so the best meet last and get the byes.
            order = [1]
            while len(order) < self.size:
                order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
            line = [seed if seed <= self.size else None for seed in order]
        surplus: Counter[int | None] = Counter()
        for fixture in self.fixtures:
            if fixture.decision is Decision.PLAYED:
                surplus.update({fixture.first: 1, fixture.second: -1})
        pairs = zip(line[::2], line[1::2], strict=True)
        return [
            (b, a) if a and b and (surplus[b], -b) < (surplus[a], -a) else (a, b) for a, b in pairs
        ]

    def _round_robin(self) -> list[tuple[int | None, int | None]]:
        """The circle method: whoever has no partner on the circle meets the last seed, or rests."""
        circle = self.rounds
        centre = self.round * (circle + 1) // 2
        pairs: list[tuple[int | None, int | None]] = [
            ((centre + step) % circle + 1, (centre - step) % circle + 1)
            for step in range(1, circle // 2 + 1)
        ]
        odd_one, last = centre % circle + 1, self.size if self.size > circle else None
        return [*pairs, (last, odd_one) if last and self.round % 2 else (odd_one, last)]
