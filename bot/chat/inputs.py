"""Menus to choose from, and boxes to type in."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from discord import TextStyle, ui

from bot.chat.ids import custom_id
from bot.chat.page import Item, row, snowflake


class Option(NamedTuple):
    value: int | str
    label: str
    description: str | None = None


class Field(NamedTuple):
    """`Context.field` gives what was typed, by its `name`."""

    name: str
    label: str
    hint: str | None = None
    placeholder: str | None = None
    default: str | None = None
    max_length: int = 60
    paragraph: bool = False
    required: bool = True


def menu(
    placeholder: str | None,
    action: str,
    *arguments: int | str,
    options: Iterable[Option],
    chosen: int | str | None = None,
) -> Item | None:
    """In the row that it needs. With no options there is no menu."""
    select: ui.Select[Any] = ui.Select(
        custom_id=custom_id(action, *arguments), placeholder=placeholder
    )
    for value, label, description in options:
        is_chosen = str(value) == str(chosen)
        select.add_option(label=label, value=str(value), description=description, default=is_chosen)
    return row(dict(select.to_component_dict())) if select.options else None


def picker(
    kind: type[ui.UserSelect[Any] | ui.RoleSelect[Any] | ui.ChannelSelect[Any]],
    placeholder: str,
    action: str,
    *arguments: int | str,
    chosen: Iterable[int | None] = (),
    **limits: Any,
) -> Item | None:
    """A menu that Discord fills with people, roles or channels. `limits` are discord.py's."""
    select = kind(
        custom_id=custom_id(action, *arguments),
        placeholder=placeholder,
        default_values=[snowflake(each) for each in chosen if each],
        **limits,
    )
    return row(dict(select.to_component_dict()))


def text_box(title: str, action: str, *arguments: int | str, fields: Iterable[Field]) -> ui.Modal:
    box = ui.Modal(title=title, custom_id=custom_id(action, *arguments))
    for field in fields:
        typed: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.name,
            placeholder=field.placeholder,
            default=field.default,
            required=field.required,
            max_length=field.max_length,
            style=TextStyle.paragraph if field.paragraph else TextStyle.short,
        )
        box.add_item(ui.Label(text=field.label, description=field.hint, component=typed))
    return box
