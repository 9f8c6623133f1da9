"""What the daily post tells of its solvers, and what makes it catch up."""

from typing import NamedTuple

from bot.core.app import App
from bot.core.events import ChatEvent
from bot.features.puzzles import puzzle_book
from rules.puzzle import Puzzle
from storage import daily_posts, names, streaks
from storage.daily_posts import DailyPost
from storage.names import Names
from storage.session import Transaction


class SolversChanged(ChatEvent):
    """That chat's newest post is behind."""


class DayResults(NamedTuple):
    """`today` and `yesterday` hold each solver's tries, and `streak` is the chat's."""

    day: int
    puzzle: Puzzle
    today: dict[int, int]
    yesterday: dict[int, int]
    streak: int
    names: Names


async def read(app: App, chat_id: int, day: int) -> DayResults:
    today, yesterday = [await daily_posts.solvers(app.db, chat_id, day - ago) for ago in (0, 1)]
    return DayResults(
        day,
        await puzzle_book.daily(app, day),
        today,
        yesterday,
        await streaks.of_chat(app.db, chat_id, day),
        await names.in_chat(app.db, chat_id, [*today, *yesterday]),
    )


async def follow(app: App, tx: Transaction, user_id: int) -> None:
    """The person has solved a daily puzzle, or may no longer be named."""
    for chat_id in await daily_posts.mark_behind(tx, user_id):
        app.announce_after(tx, SolversChanged(chat_id))


async def welcome(app: App, tx: Transaction, user_id: int, today: int) -> None:
    """A solver who is new to a chat may have solved its post's puzzles somewhere else."""
    if await streaks.newest_first(tx, user_id):
        await streaks.add_for_chats(tx, user_id, today - 1)
        await follow(app, tx, user_id)


async def chats_behind(app: App) -> list[int]:
    return await daily_posts.behind(app.db)


async def post_in(app: App, chat_id: int) -> DailyPost | None:
    return await daily_posts.get(app.db, chat_id)


async def note_shown(app: App, post: DailyPost) -> None:
    await daily_posts.note_shown(app.db, post)
