"""Who has a match before their eyes on the touch board."""

from collections.abc import Mapping

from storage.stored_match import StoredMatch


class Presence:
    def __init__(self) -> None:
        # By match and then by player: when they stop counting, unless their page speaks again.
        self._until: dict[int, Mapping[int, float]] = {}
        # The matches whose current turn has not depended on Discord for any of its time.
        self.independent: set[int] = set()

    def note(self, match_id: int, until: Mapping[int, float]) -> None:
        if until:
            self._until[match_id] = until
        else:
            self._until.pop(match_id, None)
            self.independent.discard(match_id)

    def has(self, match_id: int, user_id: int, now: float) -> bool:
        return match_id in self._until and now < self._until[match_id].get(user_id, 0.0)

    def has_anyone(self, match_id: int) -> bool:
        return match_id in self._until

    def has_mover(self, stored: StoredMatch, now: float) -> bool:
        """Whether all whom the match waits for are there, so that none needs the chat's board."""
        if stored.id not in self._until:
            return False
        movers = stored.movers
        return bool(movers) and all(self.has(stored.id, user_id, now) for user_id in movers)
