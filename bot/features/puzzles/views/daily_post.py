"""The daily puzzle's post, and what a manager sees of it."""

from discord import ButtonStyle, ui

from bot.chat import words
from bot.chat.board.view import pitch_upload
from bot.chat.confirming import confirmation
from bot.chat.inputs import Field, text_box
from bot.chat.page import Page, button, card, moment, picture, row, text
from bot.core.typed_times import zone_name
from bot.features.puzzles.daily_post import Schedule
from bot.features.puzzles.day_results import DayResults
from bot.features.puzzles.views.puzzle import easy_button
from bot.features.puzzles.views.wording import heading
from bot.i18n import Language
from rules.puzzle import SOLVER
from storage.daily_posts import PostTime

_NAMED, _NAME_LIMIT = 20, 24


def post(t: Language, results: DayResults, look: str) -> Page:
    """It gives nothing away: of a solver it shows only their tries."""
    upload = pitch_upload(t, results.puzzle.game(), look)
    today, yesterday = (_solvers(t, results, each) for each in (results.today, results.yesterday))
    streak = t.plural(
        "This server has solved {n} day in a row",
        "This server has solved {n} days in a row",
        results.streak,
    )
    return card(
        text(*heading(t, results.puzzle, results.day)),
        picture(upload),
        text(
            t("Solved by {people}", people=today) if today else t("Be the first to solve it!"),
            f"🔥 {streak}" if results.streak else None,
            yesterday and "-# " + t("Yesterday: {people}", people=yesterday),
        ),
        row(
            button(t("Solve it"), "puzzle-day", results.day, style=ButtonStyle.success),
            easy_button(t),
            button(t("Puzzle table"), "puzzle-table"),
        ),
        colour=words.COLOURS[SOLVER],
        uploads=[upload],
    )


def _solvers(t: Language, results: DayResults, tries: dict[int, int]) -> str:
    shown = ", ".join(
        f"{words.listed(t, results.names, user_id, _NAME_LIMIT)} {'🟥' * (count - 1)}🟩"
        for user_id, count in list(tries.items())[:_NAMED]
    )
    others = len(tries) - _NAMED
    return t("{people} and {count} more", people=shown, count=others) if others > 0 else shown


def offer(t: Language) -> Page:
    return confirmation(
        "🧩 " + t("People play here now. Shall I post a puzzle in this channel each day?"),
        "-# " + t("I ask only once. `/help` has it too."),
        yes=(t("Post it here"), "daily-switch", True),
        no=t("No thanks"),
        harmless=True,
    )


def panel(t: Language, schedule: Schedule, channel_id: int, now: float) -> Page:
    """`channel_id` is where the manager is."""
    if schedule.channel_id:
        state = t("I post each day's puzzle in {channel}.", channel=f"<#{schedule.channel_id}>")
    else:
        state = t("I do not post the daily puzzle in this server.")
    here = button(t("Post it here"), "daily-switch", True, style=ButtonStyle.success)
    return card(
        text(
            "### 🧩 " + t("The daily puzzle's post"),
            state,
            _time(t, schedule),
            _next(t, schedule, now) if schedule.channel_id else None,
        ),
        row(
            here if schedule.channel_id != channel_id else None,
            button(t("Change the time"), "daily-time"),
            button(t("Stop posting"), "daily-switch", False) if schedule.channel_id else None,
        ),
        colour=words.GREEN,
    )


def time_box(t: Language, post_time: PostTime) -> ui.Modal:
    clock, zone = _clock(post_time), zone_name(post_time.zone)
    fields = [
        Field("time", t("Time of day"), t("Such as 18:00 or 6pm"), default=clock),
        Field("zone", t("Time zone"), t("Such as Europe/Warsaw, New York or UTC+2"), default=zone),
    ]
    return text_box(t("The daily puzzle's post"), "daily-typed", fields=fields)


def confirm_time(t: Language, schedule: Schedule, now: float) -> Page:
    return confirmation(
        "### " + t("Is this the right time?"),
        _time(t, schedule),
        _next(t, schedule, now) if schedule.channel_id else None,
        yes=(t("Save this time"), "daily-save", *schedule.time),
        no=(t("Keep the old time"), "daily-post"),
        harmless=True,
    )


def _clock(post_time: PostTime) -> str:
    return "{:02}:{:02}".format(*divmod(post_time.minute, 60))


def _time(t: Language, schedule: Schedule) -> str:
    return t(
        "Its time is **{clock}** in `{zone}`, which is {yours} for you.",
        clock=_clock(schedule.time),
        zone=zone_name(schedule.time.zone),
        yours=moment(schedule.next_at, "t"),
    )


def _next(t: Language, schedule: Schedule, now: float) -> str:
    if schedule.next_at <= now:
        return t("Today's is due, so it comes at once.")
    return t("The next one: {when}.", when=moment(schedule.next_at, "F"))
