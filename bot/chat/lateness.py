"""How long an interaction was on its way."""


class Lateness:
    """It allows for a local clock that is wrong."""

    def __init__(self) -> None:
        self._skew = 0.0

    def of(self, age: float) -> float:
        """`age` is the local time less the time in the interaction's id."""
        self._skew = min(self._skew, age)
        return age - self._skew

    def was_in_time(self, age: float) -> None:
        """Discord took an answer to one that looked late, so most of its age is our clock's."""
        self._skew = age - 1
