"""What the self-check tries, and what it has found so far."""

from dataclasses import dataclass, field
from enum import StrEnum

from storage.values import Place


class Check(StrEnum):
    """In the order in which they are tried."""

    PRIVATE = "A private picture"
    DEFERRED = "A picture in a deferred reply"
    TEXT_BOX = "A text box"
    REPLACING = "Replacing the picture"
    LATE_EDIT = "A late edit"
    THREAD = "A thread"


CHECKS = list(Check)


@dataclass(eq=False)
class Run:
    """One person's self-check. A restart forgets it."""

    user_id: int
    # The number of the check in hand.
    step: int = 0
    verdicts: dict[Check, str] = field(default_factory=dict)
    # The public pitch, and the one in the thread under it.
    pitch: Place | None = None
    in_thread: Place | None = None
    may_delete_thread: bool = False
    # Of the arrow under the public pitch.
    presses: int = 0

    @property
    def check(self) -> Check:
        return CHECKS[self.step]
