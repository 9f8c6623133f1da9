"""The owner's panel, and the notice that leads to it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from discord import ButtonStyle

from bot.chat.page import Item, Page, button, card, literal, moment, row, text
from bot.chat.recent_errors import Logged, RecentErrors
from bot.core.downtime import Cause
from bot.core.upkeep import BackupState
from bot.features.owner.status import Status
from storage.activity import Activity

_TROUBLES: dict[str, str] = {
    Cause.DAMAGE: "The database is damaged or missing, so nothing is saved. Stop the bot and "
    "restore a backup: the log says how.",
    Cause.STORAGE: "The database is locked, or the disk is full.",
    Cause.BUSY: "There is more work than the bot can answer.",
    Cause.DISCORD: "Discord fails or refuses the bot's requests.",
    "engine": "The computer player keeps failing. Read the log, or run `paper-soccer doctor`.",
    "backups": "The daily backup failed, and is tried again each hour.",
}


def opener() -> Item:
    return button("Owner's panel", "owner", emoji="🩺")


def _switch(on: bool) -> Item:
    return button(f"Switch notices {'on' if on else 'off'}", "owner-notices", on)


def panel(status: Status, recent: RecentErrors, *, servers: int, makes_backups: bool) -> Page:
    return card(
        text(
            "### 🩺 Owner's panel",
            *_troubles(status.troubles, status.backup.failure) or ["✅ All is well."],
            f"Last backup: {_last_backup(status.backup, makes_backups)}",
            f"Servers: {servers}",
        ),
        text("**Matches begun, by UTC day**", _days(status.days)),
        text("**Recent errors**", *_lines(recent.errors) or ["None since the bot started."]),
        text("**Recent warnings**", *_lines(recent.warnings)) if recent.warnings else None,
        row(
            button("Self-check", "self-check", style=ButtonStyle.primary),
            button("Refresh", "owner"),
            _switch(not status.notices_on),
        ),
        text(
            "-# The self-check takes two minutes. It posts a pitch here, and deletes it again.",
            "-# A notice is a private message about damage, failed backups or a dead engine.",
        ),
    )


def notice(owner_id: int, troubles: Sequence[str], backup_failure: str | None) -> Page:
    return card(
        text(
            f"<@{owner_id}>, your Paper Soccer bot needs you.",
            *_troubles(troubles, backup_failure),
            "-# You get one such notice a day at most.",
        ),
        row(opener(), _switch(on=False)),
        pings=[owner_id],
    )


def _troubles(troubles: Sequence[str], backup_failure: str | None) -> list[str]:
    lines = [f"⚠️ {_TROUBLES[each]}" for each in troubles if each in _TROUBLES]
    if backup_failure:
        lines.append(f"Why the backup failed: {literal(backup_failure, 300)}")
    if others := [each for each in troubles if each not in _TROUBLES]:
        lines.append(f"⏳ Waiting for {literal(', '.join(others), 200)}")
    return lines


def _last_backup(backup: BackupState, makes_backups: bool) -> str:
    made = moment(backup.made_at) if backup.made_at else "none yet"
    return made if makes_backups else f"{made}, and `BACKUPS_KEPT=0` makes no more"


def _days(days: Mapping[int, Activity]) -> str:
    if not days:
        return "The database cannot be read."
    rows = [
        f"{datetime.fromtimestamp(day, UTC):%b %d}" + "".join(f"{count:8}" for count in counts)
        for day, counts in days.items()
    ]
    return "\n".join(["```", "Day    Servers Players Matches", *rows, "```"])


def _lines(logged: Iterable[Logged]) -> list[str]:
    return [f"{moment(each.at)} {literal(each.words, 160)}" for each in list(logged)[::-1]]
