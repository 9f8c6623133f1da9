"""A message as a value, and the parts that views build it from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.ids import custom_id

Item = ui.Item[Any]
_ALT_TEXT_LIMIT = 1024


@dataclass(frozen=True)
class Upload:
    """A file that is made off the event loop. `slow` keeps it out of the boards' way."""

    name: str
    make: Callable[[], bytes]
    alt_text: str = ""
    slow: bool = False

    @property
    def url(self) -> str:
        return f"attachment://{self.name}"

    @property
    def description(self) -> str | None:
        return shorten(self.alt_text, _ALT_TEXT_LIMIT) or None


@dataclass(frozen=True)
class Page:
    """Components V2 `items`, or else plain `content`. Only the users in `pings` are notified."""

    items: Sequence[Item] = ()
    uploads: Sequence[Upload] = ()
    pings: Sequence[int] = ()
    content: str = ""

    def view(self) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        for item in self.items or [text(self.content)]:
            view.add_item(item)
        # Clicks go to the router. discord.py would keep a running view for ever.
        view.stop()
        return view


def card(
    *items: Item | None,
    colour: int | None = None,
    uploads: Sequence[Upload] = (),
    pings: Iterable[int | None] = (),
) -> Page:
    """A page of one framed block. Items that are None are left out."""
    block: Item = ui.Container(*(item for item in items if item), accent_colour=colour)
    return Page([block], uploads, [user_id for user_id in pings if user_id])


def text(*lines: str | None) -> Item:
    return ui.TextDisplay("\n".join(line for line in lines if line))


def picture(upload: Upload) -> Item:
    return ui.MediaGallery(discord.MediaGalleryItem(upload.url, description=upload.description))


def row(*items: Item | None) -> Item | None:
    present = [item for item in items if item]
    return ui.ActionRow(*present) if present else None


def button(
    label: str | None,
    action: str,
    *arguments: int | str,
    style: ButtonStyle = ButtonStyle.secondary,
    emoji: str | None = None,
    disabled: bool = False,
) -> Item:
    """A button that calls the handler registered for `action` with the arguments."""
    identifier = custom_id(action, *arguments)
    return ui.Button(label=label, custom_id=identifier, style=style, emoji=emoji, disabled=disabled)


def link(label: str, url: str) -> Item:
    return ui.Button(label=label, url=url)


def snowflake(number: int) -> discord.Object:
    """An id that is sent as text, as Discord's API description asks; discord.py sends a number."""
    reference = discord.Object(number)
    reference.id = str(number)  # type: ignore[assignment]
    return reference


def shorten(words: str, limit: int) -> str:
    return words if len(words) <= limit else words[: limit - 1] + "…"


def literal(typed: str, limit: int = 40) -> str:
    """Someone's text as inline code, where it can neither ping, format nor link."""
    visible = "".join(c if c.isprintable() else " " for c in typed).replace("`", "'")
    return f"`{shorten(' '.join(visible.split()), limit) or ' '}`"


def moment(seconds: float, style: str = "R") -> str:
    """A time that Discord words itself, and keeps current without edits."""
    return f"<t:{int(seconds)}:{style}>"
