"""The question that comes before an act which cannot be taken back."""

from discord import ButtonStyle

from bot.chat.page import Page, button, card, row, text

# A button's label, its action, and the action's arguments.
Answer = tuple[str, str, *tuple[int | str, ...]]


def confirmation(
    *lines: str | None,
    yes: Answer,
    no: Answer | str,
    other_yes: Answer | None = None,
    harmless: bool = False,
) -> Page:
    """`yes` is red unless it is `harmless`. A bare label for `no` dismisses the question."""
    return card(
        text(*lines),
        row(
            button(*yes, style=ButtonStyle.success if harmless else ButtonStyle.danger),
            other_yes and button(*other_yes, style=ButtonStyle.primary),
            button(no, "dismiss") if isinstance(no, str) else button(*no),
        ),
    )
