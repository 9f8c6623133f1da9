"""Works out what each position of a game was worth, with hindsight.

At each turn the engine looks for the best turn that was not played. A position is worth the better
of that turn and the one played, and the one played is worth what the next position is. So whatever
a later turn proves reaches the earlier ones, and the chances and the labels cannot disagree.

Then it takes a second look, much deeper, at whatever would blame a player. If the turning point is
all but lost, it tries to prove that. Last, where a better turn is long, it looks for a short one
that is about as good.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.player import Engine, analyse_other_turns
from rules import Game, Position, Side
from rules.tactics import Path
from rules.turning_point import Swing, turning_point

# Searches are bounded by nodes, not time, so that a game gets the same review on any machine.
NODES, _CANDIDATE_NODES, DEEP_NODES = 2500, 12_000, 40_000
# A second look goes on to another candidate if the last one slipped by this much winning chance.
_CANDIDATES, _SLIP = 3, 0.1
# What the second looks may spend: this for each turn, and in a short game as if it had more.
_SPARE_PER_TURN, _LEAST_TURNS = 11_000, 30
# A turning point that costs less than this blames nobody, and gets no second look.
TRIFLE = 0.03
# Under this chance a proof is often in reach of that many nodes.
_ALL_BUT_LOST, _PROOF_NODES = 0.01, 70_000

# A shorter turn is looked for within each of these many steps, and has to save at least two.
_REACHES, _SAVING = (2, 4, 7, 11, 16), 2
_SHORT_NODES, _SHORT_CHECKS, _MOST_BOUNCES = 4000, 2, 500
# What these looks may spend on top of the second looks.
_SPARE_FOR_SHORT = 100_000
# Winning chances this close are about equal.
_EQUAL = 0.05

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

    `reply` is the best way on from the turn played. `improves` is whether `best` is another turn.
    """

    best: Path
    reply: Path
    before: Prospect
    after: Prospect
    source: int
    improves: bool

    @property
    def cost(self) -> float:
        return round(self.before.chance - self.after.chance, 3)

    @property
    def label(self) -> str | None:
        if self.before.chance < HOPELESS or self.after.won:
            return None
        if self.cost >= BLUNDER:
            return "blunder"
        return "mistake" if self.cost >= MISTAKE or self.before.win_in in (1, 2) else None


@dataclass
class Study:
    """`options` has the best other turn for each turn looked at, and last for the final position.

    `shown` has the turn to show in place of each explained one, and `spent` is the nodes since the
    first looks. These, and whether a proof was sought, are all that one step hands to the next.
    The first `given` turns were not the players' own, so none of them is the turning point.
    """

    game: Game
    winner: Side | None = None
    given: int = 0
    options: list[Option] = field(default_factory=list)
    shown: dict[int, Option] = field(default_factory=dict)
    spent: int = 0
    sought_proof: bool = False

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
        elif not self.sought_proof:
            self.sought_proof = True
            self._seek_proof(engine)
        elif (long := next(self._long_turns(), None)) is not None:
            self.shown[long] = self._shorter(engine, long)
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
            worths.append(Worth(best.turn, onward, best.prospect, after, source, best is other))
            onward, later, source = best.turn, best.prospect, number if best is other else source
        return worths[::-1]

    def turning_point(self) -> int | None:
        """Counted from 0. With no better turn anywhere, it is where another was about as good."""
        worths = self.worths()
        swings = [
            Swing(turn.side, worth.before.chance, worth.after.chance, worth.label, worth.improves)
            for turn, worth in zip(self.game.turns, worths, strict=True)
        ]
        if found := turning_point(swings[self.given :], self.winner):
            return self.given + found - 1
        gaps = {
            number: worths[number].after.chance - self.options[number].prospect.chance
            for number, turn in enumerate(self.game.turns[self.given :], self.given)
            if turn.side.opponent is self.winner and turn.complete and self.options[number].turn
        }
        close = (number for number, gap in gaps.items() if gap <= _EQUAL)
        return min(close, key=gaps.__getitem__, default=None)

    def explained(self) -> list[int]:
        """The turning point, and then the labelled turns, the costliest first."""
        worths = self.worths()
        labelled = [number for number in range(self.given, len(worths)) if worths[number].label]
        labelled.sort(key=lambda number: -worths[number].cost)
        turning = self.turning_point()
        return labelled if turning is None else list(dict.fromkeys([turning, *labelled]))

    @property
    def _spare(self) -> int:
        return _SPARE_PER_TURN * max(len(self.game.turns), _LEAST_TURNS) - self.spent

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
        if self._spare <= 0:
            return
        worths = self.worths()
        blamed = [n for n in self.explained() if worths[n].label or worths[n].cost >= TRIFLE]
        blamed.sort(key=lambda number: (not worths[number].label, -worths[number].cost, number))
        for number in blamed:
            for doubt in (number, worths[number].source):
                option = self.options[doubt]
                if not option.deep and option.prospect.turns is None:
                    yield doubt

    def _seek_proof(self, engine: Engine) -> None:
        """That the turning point lost by force."""
        number, worths = self.turning_point(), self.worths()
        if number is None or not 0 < worths[number].after.chance <= _ALL_BUT_LOST:
            return
        if not self.game.turns[number].complete or self._spare + _PROOF_NODES <= 0:
            return
        reached, *later = self.positions[number + 1 : number + 3]
        # If the reply in the game gave something up, the proof has to be another turn.
        barred = later if later and worths[number + 1].cost >= TRIFLE else []
        if (found := self._spend(engine, reached, barred, _PROOF_NODES)).prospect.won:
            self.options[number + 1] = found

    def _long_turns(self) -> Iterator[int]:
        """Where a shorter turn has yet to be looked for. The turning point always has its look."""
        for rank, number in enumerate(self.explained()):
            turn, prospect, _ = self.options[number]
            # The engine's way to a goal is a shortest one already.
            is_long = len(turn) >= _REACHES[0] + _SAVING and prospect.win_in != 1
            has_spare = not rank or self._spare + _SPARE_FOR_SHORT > 0
            if is_long and has_spare and number not in self.shown:
                yield number

    def _shorter(self, engine: Engine, number: int) -> Option:
        """A turn that a person could find, if one is about as good as the best. Else the best."""
        position, best = self.positions[number], self.options[number]
        least = best.prospect.chance - min(_EQUAL, self.worths()[number].cost / 4)
        checks = 0
        for reach, bounces in _bounces(position):
            if reach + _SAVING > len(best.turn) or checks == _SHORT_CHECKS:
                break
            barred = [self.positions[number + 1], *bounces]
            found = self._spend(engine, position, barred, _SHORT_NODES)
            if not 0 < len(found.turn) <= reach or found.prospect.chance <= max(least, 0):
                continue
            if not found.prospect.won:
                checks += 1
                far = self._spend(engine, position.play(found.turn), [], DEEP_NODES).prospect
                found = found._replace(prospect=far.opposite.a_turn_earlier)
            if _is_as_good(found.prospect, best.prospect, least):
                return found
        return best


def _is_as_good(found: Prospect, best: Prospect, least: float) -> bool:
    """A proof gives way only to a proof, and a win in 2 to no slower one."""
    if best.win_in == 2:
        return found.win_in == 2
    return found.won if best.won else found.chance > max(least, 0)


def _bounces(position: Position) -> Iterator[tuple[int, list[Position]]]:
    """For each reach, where a turn of that many steps still goes on. Barring these bars longer."""
    bounces = [position]
    for reach in range(1, _REACHES[-1] + 1):
        onward = dict.fromkeys(here.step(step) for here in bounces for step in here.legal_steps)
        bounces = [each for each in onward if each.to_move is position.to_move and not each.outcome]
        if len(bounces) > _MOST_BOUNCES:
            return
        if reach in _REACHES:
            yield reach, bounces


def _best_option(
    engine: Engine, position: Position, barred: list[Position], nodes: int
) -> tuple[Option, int]:
    """And the nodes that it took. It has no steps if there is nothing but a barred turn."""
    analysis, used = analyse_other_turns(engine, position, barred, nodes)
    turn = () if position.play(analysis.turn) in barred else analysis.turn
    return Option(turn, Prospect(round(analysis.win_chance, 3), analysis.turns)), used
