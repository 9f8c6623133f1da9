"""Who plays whom in a tournament, and who comes first.

Players are their seeds: 1 is the highest rated, and late entrants come last. `rules.swiss`,
`rules.arena` and `rules.league` pair those formats.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

__all__ = ["PLAYERS", "Decision", "Draw", "Fixture", "Format", "Row"]

# In a knockout, a round robin or a league.
PLAYERS = range(3, 33)


class Format(StrEnum):
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    ARENA = "arena"
    LEAGUE = "league"

    @property
    def players(self) -> range:
        return {Format.SWISS: range(4, 129), Format.ARENA: range(2, 129)}.get(self, PLAYERS)

    @property
    def for_a_crowd(self) -> bool:
        return self in (Format.SWISS, Format.ARENA)

    @property
    def all_meet(self) -> bool:
        return self in (Format.ROUND_ROBIN, Format.LEAGUE)


class Decision(StrEnum):
    PLAYED = "played"
    BYE = "bye"
    NO_SHOW = "no-show"
    WITHDRAWAL = "withdrawal"
    # A league ended before this fixture did, and it goes to nobody.
    UNPLAYED = "unplayed"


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
    """A line of the table, with a round robin's tie-breaks in the order in which they apply."""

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
        allowed = self.format.players
        if self.size not in allowed:
            raise ValueError(f"a tournament has {allowed[0]} to {allowed[-1]} players")

    @property
    def rounds(self) -> int:
        """An arena has no set number, so this is how often it has paired anyone."""
        if self.format is Format.ARENA:
            return self.round
        if self.format.all_meet:
            return self.size - 1 + self.size % 2
        halvings = (self.size - 1).bit_length()
        return max(3, halvings) if self.format is Format.SWISS else halvings

    @property
    def round(self) -> int:
        return max((fixture.round for fixture in self.fixtures), default=0)

    @property
    def round_is_over(self) -> bool:
        return all(fixture.decision for fixture in self.fixtures)

    @property
    def finished(self) -> bool:
        """An arena knows no time, so for one this means only that nobody is playing."""
        deserted = self.format is Format.SWISS and self.size - len(self.out) < 2
        return (self.round == self.rounds or deserted) and self.round_is_over

    @property
    def takes_late_entries(self) -> bool:
        if self.format is Format.SWISS:
            return self.round <= (self.rounds + 1) // 2
        return self.format is Format.ARENA

    @property
    def champions(self) -> list[int]:
        """Those who share the first place. Nobody wins on byes and withdrawals alone."""
        if not self.finished:
            return []
        if self.format is Format.KNOCKOUT:
            leaders = [each.winner for each in self.in_round(self.rounds) if each.winner]
        else:
            leaders = [seed for seed, place in self.places().items() if place == 1]
        earned = (Decision.PLAYED, Decision.NO_SHOW)
        came = {each.winner for each in self.results if each.decision in earned}
        return [seed for seed in leaders if seed in came and seed not in self.out]

    @property
    def champion(self) -> int | None:
        """The best seed of the `champions`."""
        return next(iter(self.champions), None)

    @property
    def results(self) -> list[Fixture]:
        """The fixtures that count: a bye only in a Swiss, and in an arena only what was played."""
        if self.format is Format.ARENA:
            return [each for each in self.fixtures if each.decision is Decision.PLAYED]
        if self.format is Format.LEAGUE:
            return [each for each in self.fixtures if each.winner]
        least = 1 if self.format is Format.SWISS else 2
        return [each for each in self.fixtures if each.decision and len(each.players) >= least]

    def is_in_the_running(self, seed: int) -> bool:
        """Neither out nor knocked out."""
        if self.format is Format.KNOCKOUT and any(
            seed in each.players and each.winner != seed for each in self.results
        ):
            return False
        return seed not in self.out

    def has_a_match_left(self, seed: int) -> bool:
        theirs = [each for each in self.fixtures if seed in each.players]
        if not self.is_in_the_running(seed):
            return False
        if self.format is Format.ARENA or any(not each.decision for each in theirs):
            return True
        if self.format.all_meet:
            met = {other for each in theirs for other in each.players}
            return len({seed, *met, *self.out}) < self.size
        return self.round < self.rounds

    def in_round(self, number: int) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.round == number]

    def next_round(self) -> list[Fixture]:
        """Byes, and fixtures of players who are out, come already decided."""
        if self.format.for_a_crowd or self.format is Format.LEAGUE:
            raise ValueError("rules.swiss, rules.arena and rules.league pair these formats")
        if not self.round_is_over or self.finished:
            raise ValueError("there is no round to open")
        pairs = self.round_robin(self.round + 1) if self.format.all_meet else self._knockout()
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
        return self.absences()[seed]

    def absences(self) -> Counter[int]:
        """Each player's no-shows."""
        missed = (each for each in self.fixtures if each.decision is Decision.NO_SHOW)
        return Counter(seed for each in missed for seed in each.players if seed != each.winner)

    def buchholz(self) -> Counter[int]:
        """For each player, the wins of all their opponents."""
        wins = Counter(each.winner for each in self.results)
        scores: Counter[int] = Counter()
        for each in self.results:
            if each.first and each.second:
                scores.update({each.first: wins[each.second], each.second: wins[each.first]})
        return scores

    def table(self) -> list[Row]:
        """Best first. Equal players are in the order of their seeds."""
        return [row for _, row in self._scored()]

    def places(self) -> dict[int, int]:
        """By seed. Equal players share a place, and those who are out have none."""
        still_in = [(score, row) for score, row in self._scored() if row.seed not in self.out]
        first: dict[tuple[int, ...], int] = {}
        return {row.seed: first.setdefault(score, n) for n, (score, row) in enumerate(still_in, 1)}

    def _scored(self) -> list[tuple[tuple[int, ...], Row]]:
        """The table, with all that decides each row's place."""
        results = self.results
        wins = Counter(each.winner for each in results)
        played = Counter(seed for each in results for seed in each.players)
        beaten: dict[int, list[int]] = {seed: [] for seed in range(1, self.size + 1)}
        for fixture in results:
            if fixture.winner:
                beaten[fixture.winner] += set(fixture.players) - {fixture.winner}
        rows = [
            Row(
                seed,
                wins[seed],
                played[seed] - wins[seed],
                sum(wins[other] == wins[seed] for other in losers),
                sum(wins[other] for other in losers),
            )
            for seed, losers in beaten.items()
        ]
        buchholz = self.buchholz() if self.format is Format.SWISS else None

        def score(row: Row) -> tuple[int, ...]:
            if self.format is Format.ARENA:
                return row.wins, played[row.seed] > 0, -row.losses
            first = row.wins_among_tied if buchholz is None else buchholz[row.seed]
            return row.wins, first, row.wins_of_the_beaten

        return sorted(((score(row), row) for row in rows), key=lambda each: each[0], reverse=True)

    def kick_off_surplus(self) -> Counter[int | None]:
        """How many more matches each player has kicked off than not."""
        surplus: Counter[int | None] = Counter()
        for fixture in self.fixtures:
            if fixture.decision is Decision.PLAYED:
                surplus.update({fixture.first: 1, fixture.second: -1})
        return surplus

    def with_kick_offs(
        self, pairs: Iterable[tuple[int | None, int | None]]
    ) -> list[tuple[int | None, int | None]]:
        """First in each pair comes whoever has kicked off less, or else the weaker seed."""
        surplus = self.kick_off_surplus()
        return [
            (b, a) if a and b and (surplus[b], -b) < (surplus[a], -a) else (a, b) for a, b in pairs
        ]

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
        return self.with_kick_offs(zip(line[::2], line[1::2], strict=True))

    def round_robin(self, number: int) -> list[tuple[int | None, int | None]]:
        """The circle method: whoever has no partner on the circle meets the last seed, or rests."""
        circle = self.rounds
        centre = (number - 1) * (circle + 1) // 2
        pairs: list[tuple[int | None, int | None]] = [
            ((centre + step) % circle + 1, (centre - step) % circle + 1)
            for step in range(1, circle // 2 + 1)
        ]
        odd_one, last = centre % circle + 1, self.size if self.size > circle else None
        return [*pairs, (last, odd_one) if last and number % 2 == 0 else (odd_one, last)]
