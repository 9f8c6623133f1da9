"""What is announced of tournaments."""

from dataclasses import dataclass

from bot.core.events import Event


@dataclass(frozen=True)
class TournamentChanged(Event):
    tournament_id: int
