"""Works out what each position of a game was worth, with hindsight.

At each turn the engine looks for the best turn that was not played. A position is worth the better
of that turn and the one played, and the one played is worth what the next position is. So whatever
a later turn proves reaches the earlier ones, and the chances and the labels cannot disagree.

Then it takes a second look, much deeper, at whatever would blame a player.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.player import Engine, analyse_other_turns
from rules import Game, Position
from rules.tactics import Path

# Searches are bounded by nodes, not time, so that a game gets the same review on any machine.
NODES, _CANDIDATE_NODES, DEEP_NODES = 2500, 12_000, 40_000
# A second look goes on to another candidate if the last one slipped by this much winning chance.
_CANDIDATES, _SLIP = 3, 0.1
# What the second looks may spend: this for each turn, and in a short game as if it had more.
_SPARE_PER_TURN, _LEAST_TURNS = 11_000, 30

# Winning chance given up.
MISTAKE, BLUNDER = 0.15, 0.30
# Under this chance the game was as good as lost, and no turn is blamed.
HOPELESS = 0.20


class Prospect(NamedTuple):
    """One side's winning chance. If proven, it is 0 or 1 and the game ends within `turns`."""

    chance: float
    turns: int | None = None

    @property
    def opposite(self) -> "Prospect":
        return Prospect(round(1 - self.chance, 3), self.turns)

    @property
    def a_turn_earlier(self) -> "Prospect":
        return self if self.turns is None else Prospect(self.chance, self.turns + 1)

    @property
    def won(self) -> bool:
        return self.turns is not None and self.chance == 1

    @property
    def win_in(self) -> int | None:
        """In that side's own turns. A trap that shuts on the opponent's turn counts as the next."""
        return self.turns // 2 + 1 if self.won and self.turns else None

    @property
    def rank(self) -> tuple[float, int]:
        """A quick win is the better win, and a slow loss the better loss."""
        return self.chance, (self.turns or 0) * (-1 if self.won else 1)


class Option(NamedTuple):
    """A turn, and what it is worth to its player. `deep` is whether it had its second look."""

    turn: Path
    prospect: Prospect
    deep: bool = False


class Worth(NamedTuple):
    """A turn of the game, for its player. `source` numbers the option that `after` rests on.

    `reply` is the best way on from the turn played.
    """

    best: Path
    reply: Path
    before: Prospect
    after: Prospect
    source: int

    @property
    def label(self) -> str | None:
        if self.before.chance < HOPELESS or self.after.won:
            return None
        given_up = round(self.before.chance - self.after.chance, 3)
        if given_up >= BLUNDER:
            return "blunder"
        return "mistake" if given_up >= MISTAKE or self.before.win_in in (1, 2) else None


@dataclass
class Study:
    """`options` has the best other turn for each turn looked at, and last for the final position.

    `spent` is the nodes of the second looks. These two are all that one step hands to the next.
    """

    game: Game
    options: list[Option]
    spent: int = 0

    def __post_init__(self) -> None:
        self.positions = [self.game.start]
        for turn in self.game.turns:
            self.positions.append(self.positions[-1].play(turn.steps))

    @property
    def settled_turns(self) -> int:
        """About how many need no more looks."""
        looked = len(self.options)
        # The second looks are few, but take most of the time.
        if looked < len(self.positions):
            return looked // 2
        return looked // 2 + (looked - 1) // 2 // (1 + len(set(self._doubts())))

    def advance(self, engine: Engine) -> bool:
        """Take one more look. False if there is none left to take."""
        if (number := len(self.options)) < len(self.positions):
            self.options.append(self._first_look(engine, number))
        elif (doubt := next(self._doubts(), None)) is not None:
            self.options[doubt] = self._second_look(engine, doubt)
        else:
            return False
        return True

    def look_deeply_at_the_end(self, engine: Engine) -> None:
        """Instead of `advance`, where only the worth of the last turn matters."""
        self.options = [self._first_look(engine, number) for number in range(len(self.positions))]
        if self.options[-1].prospect.turns is None:
            self.options[-1] = self._second_look(engine, len(self.game.turns))

    def worths(self) -> list[Worth]:
        source = len(self.game.turns)
        onward, later, _ = self.options[source]
        worths = []
        for number, turn in reversed(list(enumerate(self.game.turns))):
            if self.positions[number + 1].to_move is not turn.side:
                after, played = later.opposite, turn.steps
            else:  # The game ended, or was given up, in this turn.
                after, played = later, (*turn.steps, *onward)
            own = Option(played, after.a_turn_earlier if turn.complete else after)
            other = self.options[number]
            best = other if other.turn and other.prospect.rank > own.prospect.rank else own
            worths.append(Worth(best.turn, onward, best.prospect, after, source))
            onward, later, source = best.turn, best.prospect, number if best is other else source
        return worths[::-1]

    def _first_look(self, engine: Engine, number: int) -> Option:
        position = self.positions[number]
        if position.outcome:
            return Option((), Prospect(float(position.outcome.winner is position.to_move), 0))
        return _best_option(engine, position, self.positions[number + 1 : number + 2], NODES)[0]

    def _second_look(self, engine: Engine, number: int) -> Option:
        """A turn's faults show best from the far side, so each candidate is searched from there.

        The lower of the two estimates counts: a player gets the benefit of the doubt.
        """
        position = self.positions[number]
        if number == len(self.game.turns):
            return self._spend(engine, position, [], DEEP_NODES)
        barred = [self.positions[number + 1]]
        checked: list[Option] = []
        for _ in range(_CANDIDATES):
            found = self._spend(engine, position, barred, _CANDIDATE_NODES)
            if found.prospect.turns is not None or not found.turn:
                return max([*checked, found], key=lambda option: option.prospect.rank)
            barred.append(position.play(found.turn))
            far = self._spend(engine, barred[-1], [], DEEP_NODES).prospect.opposite.a_turn_earlier
            keeps_own = far.chance > found.prospect.chance and not far.won
            checked.append(found if keeps_own else found._replace(prospect=far))
            if far.chance >= found.prospect.chance - _SLIP:
                break
        best = max(checked, key=lambda option: option.prospect.rank)
        # A few failed turns prove nothing about the others, so this stays an estimate.
        return best if best.prospect.chance else best._replace(prospect=Prospect(0.001))

    def _spend(
        self, engine: Engine, position: Position, barred: list[Position], nodes: int
    ) -> Option:
        option, used = _best_option(engine, position, barred, nodes)
        self.spent += used
        return option._replace(deep=True)

    def _doubts(self) -> Iterator[int]:
        """The estimates that blame rests on and that have had one look, the costliest first."""
        if self.spent >= _SPARE_PER_TURN * max(len(self.game.turns), _LEAST_TURNS):
            return
        blamed = [(number, worth) for number, worth in enumerate(self.worths()) if worth.label]
        blamed.sort(key=lambda each: each[1].after.chance - each[1].before.chance)
        for number, worth in blamed:
            for doubt in (number, worth.source):
                option = self.options[doubt]
                if not option.deep and option.prospect.turns is None:
                    yield doubt


def _best_option(
    engine: Engine, position: Position, barred: list[Position], nodes: int
) -> tuple[Option, int]:
    """And the nodes that it took. It has no steps if there is nothing but a barred turn."""
    analysis, used = analyse_other_turns(engine, position, barred, nodes)
    turn = () if position.play(analysis.turn) in barred else analysis.turn
    return Option(turn, Prospect(round(analysis.win_chance, 3), analysis.turns)), used
