"""A person's way through the course. Only passes are stored: a try travels in its buttons."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from bot.core import chats, people
from bot.core.app import Actor, App
from bot.core.refusal import outdated
from bot.features.learn import course
from bot.features.learn.course import BASICS, LESSONS, Lesson, Try
from rules import Direction
from storage import lessons


class Learning(NamedTuple):
    """A try, with all that its message shows."""

    tried: Try
    passed: set[str]
    look: str
    text_only: bool


async def passed_by(app: App, actor: Actor) -> set[str]:
    return await lessons.passed(app.db, actor.user_id)


def first_left(passed: set[str]) -> Lesson | None:
    return next((lesson for lesson in LESSONS if lesson.name not in passed), None)


def follows_by_itself(state: Learning) -> Lesson | None:
    """The basics run on without a tap, except for a screen reader, whose user sets the pace."""
    lesson = state.tried.lesson
    if state.tried.passed and lesson in BASICS[:-1] and not state.text_only:
        return BASICS[BASICS.index(lesson) + 1]
    return None


async def play(
    app: App, actor: Actor, name: str, played: Sequence[Direction], steps: Sequence[Direction]
) -> Learning:
    """`steps` follow those already `played`, within one turn. Raises `IllegalStep`."""
    lesson = next((lesson for lesson in LESSONS if lesson.name == name), None)
    if not lesson:
        raise outdated()
    tried = await asyncio.to_thread(course.play, lesson, played)
    if steps and not tried.over:
        tried.game.play_turn(steps)
        tried = await asyncio.to_thread(course.play, lesson, (*played, *steps))
    if tried.passed:
        async with app.db.transaction() as tx:
            await lessons.note_passed(tx, actor.user_id, name)
    return Learning(
        tried,
        await passed_by(app, actor),
        (await chats.chat_of(app, actor)).look,
        (await people.preferences(app, actor)).text_board,
    )
