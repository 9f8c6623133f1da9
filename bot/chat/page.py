"""A message as a value, and the parts that views build it from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.chat.ids import custom_id

# A component as Discord's API spells it. A board is built at every click, and discord.py's
# objects for one cost more than the rules and the database together.
Item = dict[str, Any]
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
    """Components V2 `items`, or else plain `content`. Only `pings` and `role_ping` notify.

    A phone shows no text for a mention in Components V2. So a card that notifies is sent as its
    words and buttons alone, and its first line should say what it is about.
    """

    items: Sequence[Item] = ()
    uploads: Sequence[Upload] = ()
    pings: Sequence[int] = ()
    content: str = ""
    role_ping: int | None = None

    @property
    def components(self) -> list[Item]:
        return list(self.items) or [text(self.content)]

    def view(self) -> ui.LayoutView:
        return _Built(self.components, v2=True)

    def plain(self) -> tuple[str, ui.LayoutView]:
        """The words and the rows of controls, for a message without Components V2."""
        parts = [part for item in self.components for part in _unframed(item)]
        rows = [part for part in parts if part["type"] == ComponentType.action_row.value]
        words = "\n".join(part["content"] for part in parts if part not in rows)
        return words, _Built(rows, v2=False)


def _unframed(item: Item) -> list[Item]:
    return item["components"] if item["type"] == ComponentType.container.value else [item]


class _Built(ui.LayoutView):
    """Hands finished components to discord.py."""

    def __init__(self, components: list[Item], *, v2: bool) -> None:
        super().__init__(timeout=None)
        self._components, self._v2 = components, v2
        self.stop()  # Clicks go to the router. discord.py would keep a running view for ever.

    def to_components(self) -> list[Item]:
        return self._components

    def has_components_v2(self) -> bool:
        return self._v2


def card(
    *items: Item | None,
    colour: int | None = None,
    uploads: Sequence[Upload] = (),
    pings: Iterable[int | None] = (),
) -> Page:
    """A page of one framed block. Items that are None are left out.

    With `pings`, it can hold only texts and rows.
    """
    present = [item for item in items if item]
    block = {"type": ComponentType.container.value, "accent_color": colour, "components": present}
    return Page([block], uploads, [user_id for user_id in pings if user_id])


def text(*lines: str | None) -> Item:
    return {"type": ComponentType.text_display.value, "content": "\n".join(filter(None, lines))}


def beside(words: Item, accessory: Item) -> Item:
    return {"type": ComponentType.section.value, "components": [words], "accessory": accessory}


def picture(upload: Upload) -> Item:
    shown = {"media": {"url": upload.url}, "description": upload.description}
    return {"type": ComponentType.media_gallery.value, "items": [shown]}


def thumbnail(upload: Upload) -> Item:
    """A small picture for `beside`. A tap enlarges it."""
    shown = {"media": {"url": upload.url}, "description": upload.description}
    return {"type": ComponentType.thumbnail.value, **shown}


def download(upload: Upload) -> Item:
    return {"type": ComponentType.file.value, "file": {"url": upload.url}}


def row(*items: Item | None) -> Item | None:
    present = [item for item in items if item]
    return {"type": ComponentType.action_row.value, "components": present} if present else None


def rows(buttons: Sequence[Item]) -> list[Item | None]:
    """Three to a row, which is what fits on a phone."""
    return [row(*buttons[start : start + 3]) for start in range(0, len(buttons), 3)]


def button(
    label: str | None,
    action: str,
    *arguments: int | str,
    style: ButtonStyle = ButtonStyle.secondary,
    emoji: str | None = None,
    disabled: bool = False,
) -> Item:
    """A button that calls the handler registered for `action` with the arguments."""
    item: Item = {
        "type": ComponentType.button.value,
        "style": style.value,
        "custom_id": custom_id(action, *arguments),
        "disabled": disabled,
    }
    if label:
        item["label"] = label
    if emoji:
        item["emoji"] = {"name": emoji}
    return item


def link(label: str, url: str) -> Item:
    style = ButtonStyle.link.value
    return {"type": ComponentType.button.value, "style": style, "label": label, "url": url}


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
