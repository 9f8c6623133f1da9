"""The self-check's questions and pitches, and its report."""

import platform
from collections.abc import Sequence

import discord
from discord import ButtonStyle, ui

from bot.chat.inputs import Field, text_box
from bot.chat.page import Item, Page, Upload, button, card, picture, row, shorten, text
from bot.chat.recent_errors import RecentErrors
from bot.config import installed_version
from bot.features.owner.checks import CHECKS, Check, Run
from rendering import Look
from rendering.worker import PitchPicture
from rules import Direction, Game

_QUESTIONS = {
    Check.PRIVATE: "Do you see a pitch here, with the ball in its centre?",
    Check.DEFERRED: "Do you see a pitch here again, with nothing still “thinking” above it?",
    Check.TEXT_BOX: "Open the box, and send it with any word in it.",
    Check.REPLACING: "Press ⬆️ above, twice. Did a pitch appear, and then the ball move up?",
    Check.LATE_EDIT: "Look at the pitch above again. Is the ball three steps up from the centre?",
    Check.THREAD: "Open the thread under the pitch above. Is there a pitch in it?",
}
# A message holds 2,000 characters.
_REPORT_ROOM = 1850


def _drawing(steps: int) -> Upload:
    """Each has the same name, as a board's pictures do."""
    game = Game.new().play([Direction.N] * steps)
    alt_text = f"A pitch. The ball's steps up from the centre: {steps}."
    return Upload("pitch.png", PitchPicture(game, Look("green")), alt_text)


def invitation(user_id: int) -> Page:
    """It notifies, so like a challenge it is plain text until a press turns it into a board."""
    arrow = button(None, "self-check-step", emoji="⬆️")
    return card(text(f"<@{user_id}>, your self-check starts here."), row(arrow), pings=[user_id])


def pitch(steps: int, *, with_arrow: bool = True) -> Page:
    upload = _drawing(steps)
    return card(
        text(f"The bot's owner is testing it. Steps up from the centre: **{steps}**."),
        picture(upload),
        row(button(None, "self-check-step", emoji="⬆️") if with_arrow else None),
        uploads=[upload],
    )


def question(step: int) -> Page:
    check = CHECKS[step]
    uploads = [_drawing(0)] if check in (Check.PRIVATE, Check.DEFERRED) else []
    yes = button("Yes", "self-check-saw", step, True, style=ButtonStyle.success)
    no = button("No", "self-check-saw", step, False)
    if check is Check.TEXT_BOX:
        yes = button("Open the box", "self-check-box", style=ButtonStyle.success)
        no = button("It does not work", "self-check-saw", step, False)
    return card(
        text(_heading(step), _QUESTIONS[check]),
        *map(picture, uploads),
        row(yes, no, _stop()),
        uploads=uploads,
    )


def settled(step: int, verdict: str) -> Page:
    """For a check that leaves nothing to look at."""
    following = button("Next", "self-check-saw", step, False, style=ButtonStyle.primary)
    return card(text(_heading(step), verdict), row(following, _stop()))


def _heading(step: int) -> str:
    return f"### {step + 1} of {len(CHECKS)}: {CHECKS[step]}"


def _stop() -> Item:
    return button("Stop", "self-check-stop")


def box() -> ui.Modal:
    return text_box("Self-check", "self-check-typed", fields=[Field("word", "Any word")])


def report(run: Run, where: str, troubles: Sequence[str], recent: RecentErrors) -> str:
    """Plain content, which a phone can copy. It has no id, name, path or setting."""
    logged = sorted([*recent.errors, *recent.warnings], reverse=True)
    lines = [
        f"Paper Soccer {installed_version()}, discord.py {discord.__version__}",
        f"Python {platform.python_version()} on {platform.system()} {platform.machine()}",
        f"Run in {where}",
        *(f"{check}: {run.verdicts.get(check, 'not tried')}" for check in Check),
        f"Health: {', '.join(troubles) or 'ok'}",
        *(f"Log: {line}" for line in dict.fromkeys(each.for_strangers for each in logged)),
    ]
    body = shorten("\n".join(lines), _REPORT_ROOM)
    return f"Paste this into a bug report. It holds no secrets.\n```\n{body}\n```"
