"""The options that every command which starts a match shares."""

from collections.abc import Mapping
from typing import Any, TypeVar

from discord import app_commands

from bot.chat import words
from bot.i18n import N_
from storage.challenges import First

T = TypeVar("T")


def choices(labels: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=str(value)) for value, label in labels.items()]


def rule_options(command: T) -> T:
    """Describe `pitch`, `goal`, `crossing` and `series`."""
    command = app_commands.describe(
        pitch=N_("The size of the pitch"),
        goal=N_("The width of the goal"),
        crossing=N_("Whether diagonals may cross"),
        series=N_("One game, or a best of 3"),
    )(command)
    return app_commands.choices(
        pitch=choices(words.PITCHES), goal=choices(words.GOALS), series=choices(words.SERIES)
    )(command)


def pace_option(command: T) -> T:
    command = app_commands.describe(pace=N_("The time for each turn, or for the whole game"))(
        command
    )
    return app_commands.choices(pace=choices(words.PACES))(command)


def first_option(command: T) -> T:
    labels = {First.ME: N_("Me"), First.OPPONENT: N_("My opponent"), First.RANDOM: N_("Random")}
    command = app_commands.describe(first=N_("Who kicks off"))(command)
    return app_commands.choices(first=choices(labels))(command)
