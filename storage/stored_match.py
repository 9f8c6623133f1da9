"""A match as it is stored: its terms, seats, steps and clock, with its boards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules import Game, Match, Outcome, Side
from storage.boards import Board
from storage.clocks import Clock
from storage.seats import Seat, SeatKind
from storage.stored_tournament import TournamentRound
from storage.teams import TeamMode, Teams
from storage.users import User
from storage.values import Terms

# The computer's strength is counted in tenths of a level.
PER_LEVEL = 10


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    # Given up before both sides had moved, where that is a loss. It moves no rating.
    FORFEITED = "forfeited"
    # It counts for nobody: given up before both sides had moved, or annulled.
    VOID = "void"


class Takeback(NamedTuple):
    """A request in the current position. One from before schema 5 has no `version`."""

    side: Side
    version: int | None
    declined: bool = False


class Stakes(NamedTuple):
    """What a match allows, and what its result counts for. Nothing changes it after the start."""

    # The ladder that it is rated in, as in `NewMatch`.
    pool: int | None
    # Unrated, because its players had reached their daily limit of rated matches.
    capped: bool
    # Whether giving up before both sides have moved is a loss. Otherwise it voids the match.
    early_forfeit_counts: bool
    # Given up before so many turns, it moves no record and no auto level.
    counts_from_turn: float
    allows_takebacks: bool
    # Hints, and undoing a whole turn.
    allows_help: bool
    allows_rematch: bool

    @property
    def rated(self) -> bool:
        return self.pool is not None


@dataclass(frozen=True, slots=True)
class NewMatch:
    """`pool` is the ladder that it is rated in: a chat's id, `WHOLE_BOT`, or None for unrated."""

    terms: Terms
    first: Seat
    second: Seat
    pool: int | None = None
    tournament_id: int | None = None
    challenge_id: int | None = None
    rematch_of: int | None = None
    team_mode: TeamMode | None = None
    # The computer's, if it plays at none of its levels.
    strength: int | None = None
    # The game, as it stood, that the match goes on from.
    played_on_from: Game | None = None


class StoredMatch(NamedTuple):
    """A match as it was read. What it shares with `NewMatch` is explained there."""

    id: int
    version: int
    terms: Terms
    seats: Mapping[Side, Seat]
    match: Match
    status: Status
    clock: Clock | None
    stakes: Stakes
    tournament_id: int | None
    takeback: Takeback | None
    first_message_id: int
    started_at: float
    ended_at: float | None
    boards: Sequence[Board]
    teams: Teams | None
    # In a match across two chats: the side that has asked for a rematch, and when.
    rematch_asked: tuple[Side, float] | None
    tournament_round: TournamentRound | None = None
    # A manager ended it, or voided its result.
    annulled: bool = False
    strength: int | None = None
    played_on_from: Game | None = None
    # The player's auto level afterwards, if the result counted for it.
    next_strength: int | None = None
    # The side that has offered to finish a live match later.
    later_asked_by: Side | None = None
    rematch_of: int | None = None

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def result(self) -> Outcome | None:
        """Who won and how, for every screen and total. A void match has only `match.outcome`."""
        return None if self.status is Status.VOID else self.match.outcome

    @property
    def turn(self) -> tuple[int, int]:
        """Which turn is being played: the game's number, and how many of its turns are complete."""
        game = self.match.game
        return len(self.match.games), len(game.turns) - game.mid_turn

    @property
    def turn_number(self) -> int:
        """How many turns are complete, over all the games."""
        return sum(len(game.turns) for game in self.match.games) - self.match.game.mid_turn

    @property
    def given_turns(self) -> int:
        """How many turns led to the position that it was played on from."""
        return len(self.played_on_from.turns) if self.played_on_from else 0

    @property
    def turns_played(self) -> int:
        """How many turns its own players have completed."""
        return self.turn_number - self.given_turns

    @property
    def both_have_moved(self) -> bool:
        """A match that is given up before this is void."""
        return self.turns_played >= len(Side) if self.played_on_from else self.match.both_have_moved

    @property
    def across(self) -> bool:
        """Whether it is played between two chats, whose players are strangers to each other."""
        return self.boards[0].side is not None

    @property
    def people(self) -> dict[Side, User]:
        return {side: seat.user for side, seat in self.seats.items() if seat.user}

    @property
    def computer(self) -> Side | None:
        sides = (side for side, seat in self.seats.items() if seat.kind is SeatKind.COMPUTER)
        return next(sides, None)

    @property
    def level(self) -> int | None:
        return next((seat.level for seat in self.seats.values() if seat.level), None)

    @property
    def played_at(self) -> float | None:
        """The computer's level, or where its strength lies between two."""
        return self.level if self.strength is None else self.strength / PER_LEVEL

    @property
    def computer_to_move(self) -> bool:
        return self.playing and self.seats[self.match.to_move].kind is SeatKind.COMPUTER

    def user_id(self, side: Side) -> int | None:
        return user.id if (user := self.seats[side].user) else None

    def user(self, user_id: int) -> User | None:
        """A player of this match, alone or in a team."""
        everyone = (user for seat in self.seats.values() for user in seat.users)
        return next((user for user in everyone if user.id == user_id), None)

    def side_of(self, user_id: int) -> Side | None:
        for side, seat in self.seats.items():
            for user in seat.users:
                if user.id == user_id:
                    return side
        return None

    @property
    def movers(self) -> list[int]:
        """The people whom it waits on."""
        movers = [user.id for user in self.seats[self.match.to_move].users] if self.playing else []
        return movers[:1] if self.teams and self.teams.mode is TeamMode.RELAY else movers

    def can_take_back(self, side: Side) -> bool:
        """Not a turn from before the position that the match was played on from."""
        played = self.match.game.turns[self.given_turns :]
        return self.playing and any(turn.complete and turn.side is side for turn in played)

    def waits_on(self, user_id: int) -> bool:
        return user_id in self.movers

    def board_in(self, chat_id: int) -> Board | None:
        for board in self.boards:
            if board.place.chat_id == chat_id:
                return board
        return None

    @property
    def chat_ids(self) -> list[int]:
        return [board.place.chat_id for board in self.boards]

    def board_of(self, side: Side) -> Board | None:
        """The board that the side plays from, unless it was deleted with its chat."""
        return next((board for board in self.boards if board.side in (side, None)), None)

    def seen_from(self, board: Board) -> "StoredMatch":
        """For showing on that board, whose own player is no stranger there."""
        if not board.side:
            return self
        own = self.seats[board.side]._replace(nickname=None)
        return self._replace(seats={**self.seats, board.side: own})
