"""Saying no."""

from typing import NamedTuple

from bot.i18n import N_


class Person(NamedTuple):
    id: int


class Moment(NamedTuple):
    """It is shown as the time until then, unless it is `dated`."""

    at: float
    dated: bool = False


class Refusal(Exception):
    """The request changes nothing, and the person is told why in private.

    `text` is an English template that is translated before `values` are filled in. A `Person`, a
    `Moment` or a `Place` among them is shown in the front end's own way.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(text)
        self.text = text
        self.values = values


class Stale(Refusal):
    """It named a version that is no longer the newest."""


def outdated() -> Refusal:
    """For an id or a value that names nothing this person may use here."""
    return Refusal("That control is out of date or belongs elsewhere. Run the command again.")


def stale() -> Refusal:
    return Stale(N_("The board had already changed, so that did nothing. Have another look."))
