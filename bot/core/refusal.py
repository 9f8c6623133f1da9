"""Saying no."""


class Refusal(Exception):
    """The request changes nothing, and the person is told why in private.

    `text` is an English template that is translated before `values` are filled in.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(text)
        self.text = text
        self.values = values


def outdated() -> Refusal:
    """For an id or a value that names nothing this person may use here."""
    return Refusal("That control is out of date or belongs elsewhere. Run the command again.")


def stale() -> Refusal:
    return Refusal("The board had already changed, so that did nothing. Have another look.")
