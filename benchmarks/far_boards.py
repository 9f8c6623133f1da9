"""How long the board in the other server takes to show a finished turn."""

import time
from typing import Any

from benchmarks.measuring import percentile, refusals
from tests.support.standin.api import Interaction
from tests.support.standin.players import Strangers, version_shown

TARGET_SECONDS = 2


class FarBoards:
    def __init__(self) -> None:
        self._waits: list[float] = []
        # By the far board's id: the click that ended the turn, and the version that it came from.
        self._awaited: dict[str, tuple[Interaction, int]] = {}

    def follow(self, pair: Strangers, version: int, click: Interaction) -> None:
        if not pair.ends_turn(version):
            return
        far_id = pair.board_of(pair.rest_of_turn(version)[0].opponent)["id"]
        if far_id not in self._awaited or refusals([self._awaited[far_id][0]]):
            self._awaited[far_id] = click, version
        pair.discord.api.watchers[far_id] = self._seen

    def _seen(self, board: dict[str, Any]) -> None:
        if board["id"] in self._awaited:
            click, version = self._awaited[board["id"]]
            if (shown := version_shown(board)) is None or shown > version:
                self._waits.append(time.monotonic() - click.sent_at)
                del self._awaited[board["id"]]

    def report(self) -> str:
        """Of the turns since the last report."""
        waits, self._waits = self._waits, []
        unshown = sum(not refusals([click]) for click, _ in self._awaited.values())
        if not waits:
            return f"Far boards showed no turn, and {unshown} are still to be shown."
        p99, longest = percentile(waits, 0.99), max(waits)
        late = sum(wait > TARGET_SECONDS for wait in waits)
        return (
            f"Far boards showed {len(waits)} turns: p99 {p99:.2f} s, longest {longest:.2f} s, "
            f"{late} past {TARGET_SECONDS} s, {unshown} still to be shown."
        )
