"""A person's matches."""

from bot.usecases.app import App
from bot.usecases.refusal import outdated
from storage import matches
from storage.matches import StoredMatch

PAGE_SIZE = 10
_LAST_PAGE = 100_000


async def page(app: App, user_id: int, number: int) -> tuple[list[StoredMatch], bool]:
    """Those waiting on them, the other running ones, then the finished; and if more follow."""
    if number > _LAST_PAGE:
        raise outdated()
    running = sorted(
        await matches.playing_of(app.db, user_id),
        key=lambda each: (not each.waits_on(user_id), each.clock.deadline if each.clock else 0),
    )
    start = number * PAGE_SIZE
    finished = await matches.finished_of(
        app.db, user_id, max(0, start - len(running)), PAGE_SIZE + 1
    )
    listed = running[start:] + finished
    return listed[:PAGE_SIZE], len(listed) > PAGE_SIZE
