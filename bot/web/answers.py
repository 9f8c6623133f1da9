"""Runs the handler of one request. Whatever stops it, the person hears why."""

import logging
import secrets
from collections.abc import Awaitable, Mapping

from babel.dates import format_timedelta

from bot.core import people
from bot.core.app import App
from bot.core.refusal import Moment, Person, Refusal, Stale
from bot.i18n import Language
from bot.web.rooms import Reply
from bot.web.visitor import Visitor, plain
from rules import IllegalStep
from storage.errors import StorageBusy, StorageUnavailable
from storage.values import Place

log = logging.getLogger(__name__)


async def attempt(app: App, visitor: Visitor, work: Awaitable[Reply]) -> Mapping[str, object]:
    """The fields of the answer. It has `retry` if the fault is the bot's, and may pass."""
    t = visitor.t
    try:
        return {"ok": True, **(await work or {})}
    except Stale as refusal:
        return {"ok": False, "stale": True, "text": t(refusal.text)}
    except Refusal as refusal:
        return {"ok": False, "text": await worded(app, visitor, refusal)}
    except IllegalStep:
        return {"ok": False, "text": t("The rules do not allow that turn. Nothing was played.")}
    except StorageBusy:
        reason = t("I am very busy just now, and did nothing. Try again in a moment.")
    except StorageUnavailable as error:
        log.warning("the touch board: the database is unavailable: %s", error)
        reason = t(
            "That was **not saved**: my database is full or locked. Nobody loses on time "
            "meanwhile. Try again shortly, and tell whoever runs this bot if it lasts."
        )
    except Exception:
        reference = secrets.token_hex(3)
        log.exception("reference %s: a request in a room of %r", reference, visitor.link.kind)
        reason = t(
            "Something went wrong on my side (reference `{reference}`). "
            "`/board` shows where a match stands.",
            reference=reference,
        )
    return {"ok": False, "text": plain(reason), "retry": True}


def in_words(t: Language, wait: float) -> str:
    """Such as "in 3 hours", from seconds."""
    return format_timedelta(round(wait), add_direction=True, locale=t.code.replace("-", "_"))


async def worded(app: App, visitor: Visitor, refusal: Refusal) -> str:
    t, values = visitor.t, dict(refusal.values)
    for key, value in values.items():
        if isinstance(value, Person):
            names = await people.names_here(app, visitor.actor, [value.id])
            values[key] = names.get(value.id) or t("Your opponent")
        elif isinstance(value, Moment):
            values[key] = in_words(t, value.at - visitor.now())
        elif isinstance(value, Place):
            values[key] = value.link
    return plain(t(refusal.text, **values))
