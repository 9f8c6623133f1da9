"""The values that use cases take and give, so that nothing above them imports `storage`."""

from storage.admin_log import Act
from storage.admin_log import Entry as LogEntry
from storage.auto_levels import AutoLevel
from storage.boards import Board, BoardState
from storage.challenges import Challenge, First, Scope
from storage.chats import Chat, WaitingRole
from storage.clocks import Alarm, Clock
from storage.database import StorageDamaged, StorageUnavailable
from storage.ledger import Reset
from storage.lineups import Lineup
from storage.matches import Status, StoredMatch
from storage.names import Names
from storage.puzzles import Attempt, DailyPost, PostTime, Solver
from storage.puzzles import Stage as AttemptStage
from storage.replays import Source
from storage.seasons import RoleTrouble, Season
from storage.seats import SeatKind
from storage.sparring import PER_LEVEL, Sparring
from storage.standings import Standing
from storage.stats import Tally
from storage.teams import Member, TeamMode
from storage.tournaments import Billing, Removal, Setup, StoredFixture, Tournament
from storage.tournaments import Stage as TournamentStage
from storage.users import Challengers, Confirm, User
from storage.values import Place, Terms

__all__ = [
    "PER_LEVEL",
    "Act",
    "Alarm",
    "Attempt",
    "AttemptStage",
    "AutoLevel",
    "Billing",
    "Board",
    "BoardState",
    "Challenge",
    "Challengers",
    "Chat",
    "Clock",
    "Confirm",
    "DailyPost",
    "First",
    "Lineup",
    "LogEntry",
    "Member",
    "Names",
    "Place",
    "PostTime",
    "Removal",
    "Reset",
    "RoleTrouble",
    "Scope",
    "Season",
    "SeatKind",
    "Setup",
    "Solver",
    "Source",
    "Sparring",
    "Standing",
    "Status",
    "StorageDamaged",
    "StorageUnavailable",
    "StoredFixture",
    "StoredMatch",
    "Tally",
    "TeamMode",
    "Terms",
    "Tournament",
    "TournamentStage",
    "User",
    "WaitingRole",
]
