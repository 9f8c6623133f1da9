"""A match: one game or a best of three, and the ways to leave it early."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.game import Game
from rules.notation import format_path, read_steps
from rules.pitch import Direction, Pitch, Side
from rules.position import Outcome, Position, Termination


class Series(StrEnum):
    SINGLE = "single"
    BEST_OF_3 = "best-of-3"
    BEST_OF_3_KEEP_LINES = "best-of-3-keep-lines"

    @property
    def wins_needed(self) -> int:
        return 1 if self is Series.SINGLE else 2


@dataclass(frozen=True, slots=True)
class Match:
    """The games so far; the last is the current one. Start from `Match.new`."""

    series: Series
    games: tuple[Game, ...]
    forfeit: Outcome | None = None

    @classmethod
    def new(cls, pitch: Pitch | None = None, series: Series = Series.SINGLE) -> "Match":
        return cls(series, (Game.new(pitch),))

    @classmethod
    def from_notation(
        cls, text: str, pitch: Pitch | None = None, series: Series = Series.SINGLE
    ) -> "Match":
        """Replay `notation`: the games' steps with `/` between games."""
        match = cls.new(pitch, series)
        for number, steps in enumerate(text.split("/"), 1):
            if number != len(match.games):
                raise ValueError(f"the match has no game {number}")
            match = match._with(match.game.play(read_steps(steps)))
        return match

    @property
    def notation(self) -> str:
        return "/".join(format_path(game.steps) for game in self.games)

    @property
    def pitch(self) -> Pitch:
        return self.game.pitch

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def to_move(self) -> Side:
        return self.game.position.to_move

    @property
    def outcome(self) -> Outcome | None:
        """Who won the whole match, and how its last game ended."""
        return self.forfeit or self.game.outcome

    @property
    def both_have_moved(self) -> bool:
        """A match that is given up before this is void."""
        return len(self.games) > 1 or len(self.game.turns) - self.game.mid_turn >= 2

    def wins(self, side: Side) -> int:
        """Games won on the pitch."""
        return sum(outcome.winner is side for outcome in self._outcomes())

    def play_turn(self, steps: Iterable[Direction]) -> "Match":
        """Play some or all of the current turn. A finished game starts the next by itself."""
        self._require_playing()
        return self._with(self.game.play_turn(steps))

    def undo_step(self) -> "Match":
        """Remove the last step of an unfinished turn."""
        self._require_playing()
        if not self.game.mid_turn:
            raise ValueError("only a step of an unfinished turn can be undone")
        return self._with(Game(self.game.start).play(self.game.steps[:-1]))

    def can_take_back(self, side: Side) -> bool:
        return not self.outcome and bool(self._finished_turns(side))

    def take_back(self, side: Side) -> "Match":
        """Return to just before that side's last finished turn of the current game."""
        if not self.can_take_back(side):
            raise ValueError("there is no turn to take back")
        return self._with(self.game.after_turn(self._finished_turns(side)[-1]))

    def resign(self, side: Side) -> "Match":
        """Give up the match: in a series, all of it."""
        self._require_playing()
        return replace(self, forfeit=Outcome(side.opponent, Termination.RESIGNATION))

    def time_out(self) -> "Match":
        """The side to move loses the match on time."""
        self._require_playing()
        return replace(self, forfeit=Outcome(self.to_move.opponent, Termination.TIMEOUT))

    def _outcomes(self) -> Iterator[Outcome]:
        return (game.outcome for game in self.games if game.outcome)

    def _finished_turns(self, side: Side) -> list[int]:
        turns = enumerate(self.game.turns)
        return [index for index, turn in turns if turn.complete and turn.side is side]

    def _require_playing(self) -> None:
        if self.outcome:
            raise ValueError("the match is over")

    def _with(self, game: Game) -> "Match":
        match = Match(self.series, (*self.games[:-1], game))
        if not game.outcome or match.wins(game.outcome.winner) == self.series.wins_needed:
            return match
        loser = game.outcome.winner.opponent
        if self.series is Series.BEST_OF_3_KEEP_LINES:
            start = game.position.restart(loser)
        else:
            start = Position.kick_off(game.pitch, loser)
        return Match(self.series, (*match.games, Game(start)))
