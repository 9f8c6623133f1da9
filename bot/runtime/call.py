"""One interaction, from its arrival to its answer. Every one is answered, and in time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

import discord

from bot.i18n import language
from bot.runtime.messages import SEND_ERRORS, describe_error
from bot.runtime.tasks import now
from bot.usecases.app import Actor
from bot.usecases.refusal import Refusal, outdated
from bot.views import words
from bot.views.page import Page, card, text
from rules import IllegalStep, UnreadablePath
from storage.database import StorageUnavailable

if TYPE_CHECKING:
    from bot.client import Bot

log = logging.getLogger(__name__)

# Discord allows three seconds, network included.
_DEFER_AFTER, _LEAST_PATIENCE = 1.8, 0.4
# More calls than this in hand means that they arrive faster than they finish.
BUSY_LIMIT = 400


class Call:
    """`t` speaks the user's language. A slow handler is deferred by itself."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.bot = cast("Bot", interaction.client)
        self.app = self.bot.app
        self.t = language(interaction.locale.value)
        self.user_id = interaction.user.id
        self.channel_id = interaction.channel_id or 0
        self.chat_id = interaction.guild_id or self.channel_id
        self.now = now()
        self.actor = Actor(self.user_id, self.chat_id, self.now)
        self._responding = asyncio.Lock()
        # A deferred command shows a private "thinking" message, which the answer replaces.
        self._thinking = False
        self._sent_express = False

    @property
    def message_id(self) -> int | None:
        """The message whose control was used."""
        return self.interaction.message.id if self.interaction.message else None

    @property
    def from_private_message(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    def require_private_message(self) -> None:
        """For controls that rewrite their message, so that a forged id cannot wipe a board."""
        if not self.from_private_message:
            raise outdated()

    def carries(self, custom_id: str | None = None) -> bool:
        """Whether the clicked message holds that control: by default, the one that was used."""
        data: Any = self.interaction.data
        message = self.interaction.message
        wanted = custom_id or data.get("custom_id")
        return bool(message and wanted in control_ids(message.components))

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu. Not to be trusted."""
        data: Any = self.interaction.data
        return [str(value) for value in data.get("values", [])]

    def field(self, name: str) -> str:
        """What was typed in a text box."""
        data: Any = self.interaction.data
        for holder in data.get("components", []):
            for part in holder.get("components") or [holder.get("component", {})]:
                if part.get("custom_id") == name:
                    return str(part.get("value") or "")
        return ""

    async def tell(self, page: Page | str) -> None:
        """A new private message."""
        await self._send(page, private=True)

    async def share(self, page: Page | str) -> None:
        """A new message that is public where it may be, and is of use in private too."""
        await self._send(page, private=False)

    async def post(self, page: Page | str) -> int:
        """A new public message. Refuses if Discord makes it private."""
        message_id, private = await self._send(page, private=False)
        if private:
            with suppress(*SEND_ERRORS):
                await self.interaction.followup.delete_message(message_id)
            raise Refusal(
                "Discord makes my messages private here, so nobody else would see this. Ask a "
                "moderator to add me to the server, or to allow you **Use External Apps** and "
                "**Send Messages** in this channel."
            )
        return message_id

    async def update(self, page: Page | str) -> None:
        """Replace the message whose control was used, or a command's first answer."""
        page, messages, express = _page(page), self.bot.messages, self.bot.express
        drawn = await messages.draw(page)
        async with self._responding:
            if self._responded:
                arguments = await messages.arguments(page, edit=True, drawn=drawn)
                await self.interaction.edit_original_response(**arguments)
            elif express and await express.update(self.interaction, page, drawn):
                self._sent_express = True
            else:
                arguments = await messages.arguments(page, edit=True, drawn=drawn)
                await self.interaction.response.edit_message(**arguments)
            self._thinking = False
        if self.message_id and not self.from_private_message:
            self.bot.messages.remember(self.message_id, self.interaction.followup)

    async def progress(self, page: Page | str) -> Callable[[Page | str], Awaitable[None]]:
        """A new private message, and a function that replaces it."""
        # Components from the start, since plain content would stay when they replace it.
        first = card(text(page)) if isinstance(page, str) else page
        message_id, _ = await self._send(first, private=True)

        async def replace(page: Page | str) -> None:
            arguments = await self.bot.messages.arguments(_page(page), edit=True)
            await self.interaction.followup.edit_message(message_id, **arguments)

        return replace

    async def ask(self, box: discord.ui.Modal) -> None:
        """Open a text box. Only a first response can."""
        box.stop()  # Its answer goes to the router.
        async with self._responding:
            if self._responded:
                raise Refusal("I am very busy just now, and did nothing. Try again in a moment.")
            await self.interaction.response.send_modal(box)

    async def defer(self) -> None:
        async with self._responding:
            if not self._responded:
                self._thinking = not self.interaction.message
                await self.interaction.response.defer(ephemeral=True, thinking=self._thinking)

    async def run(self, handler: Callable[[], Awaitable[None]]) -> None:
        """Run a handler, and turn whatever stops it into a private reason."""
        task = asyncio.current_task()
        assert task
        self.bot.tasks.watch(task)
        timer = asyncio.get_running_loop().call_later(self._patience, self._defer_soon)
        self.bot.calls_in_hand += 1
        try:
            if reason := await self._attempt(handler):
                await self.tell(reason)
            await self.defer()
        except SEND_ERRORS as error:
            self.bot.metrics.failures.labels("discord").inc()
            log.warning("cannot answer %s: %s", self._name, describe_error(error))
        finally:
            timer.cancel()
            self.bot.calls_in_hand -= 1
            self.bot.metrics.calls.observe(now() - self.now)

    async def _attempt(self, handler: Callable[[], Awaitable[None]]) -> str | None:
        t = self.t
        if self.bot.closing:
            return t("I am restarting, and did nothing. Try again in a moment.")
        if self.bot.calls_in_hand > BUSY_LIMIT:
            self.bot.metrics.failures.labels("busy").inc()
            return t("I am very busy just now, and did nothing. Try again in a moment.")
        try:
            await handler()
        except Refusal as refusal:
            return t(refusal.text, **refusal.values)
        except (IllegalStep, UnreadablePath) as error:
            return f"{words.bad_path(t, error)} {t('Nothing was played.')}"
        except StorageUnavailable as error:
            self.bot.metrics.failures.labels("storage").inc()
            log.warning("%s: the database is unavailable: %s", self._name, error)
            return t(
                "That was **not saved**: my database is full or locked. Nobody loses on time "
                "meanwhile. Try again shortly, and tell whoever runs this bot if it lasts."
            )
        except SEND_ERRORS:
            raise
        except Exception:
            self.bot.metrics.failures.labels("bug").inc()
            log.exception("%s failed", self._name)
            return t("Something went wrong on my side. `/board` shows where a match stands.")
        return None

    @property
    def _responded(self) -> bool:
        return self._sent_express or self.interaction.response.is_done()

    @property
    def _age(self) -> float:
        return now() - self.interaction.created_at.timestamp()

    @property
    def _patience(self) -> float:
        """Less for one that was long on its way. The bounds allow for a clock that is wrong."""
        return min(max(_DEFER_AFTER - self._age, _LEAST_PATIENCE), _DEFER_AFTER)

    @property
    def _name(self) -> str:
        data: Any = self.interaction.data
        return repr(data.get("custom_id") or f"/{data.get('name')}")

    def _defer_soon(self) -> None:
        async def quietly() -> None:
            with suppress(*SEND_ERRORS):  # The answer itself will meet the fault, and log it.
                await self.defer()

        self.bot.tasks.spawn(quietly(), f"deferring {self._name}")

    async def _send(self, page: Page | str, *, private: bool) -> tuple[int, bool]:
        interaction, messages = self.interaction, self.bot.messages
        arguments = await messages.arguments(_page(page), edit=False)
        async with self._responding:
            if not self._responded:
                answer = await interaction.response.send_message(ephemeral=private, **arguments)
                message_id, hidden = answer.message_id or 0, answer.is_ephemeral()
            else:
                thinking, self._thinking = self._thinking, False
                if thinking and not private:
                    # A follow-up would replace the private placeholder, and stay private.
                    await interaction.edit_original_response(content="⚽")
                sent = await interaction.followup.send(ephemeral=private, wait=True, **arguments)
                message_id, hidden = sent.id, sent.flags.ephemeral
                if thinking and not private:
                    with suppress(*SEND_ERRORS):
                        await interaction.delete_original_response()
        if not hidden:
            messages.remember(message_id, interaction.followup)
        return message_id, hidden


def control_ids(components: Iterable[object]) -> Iterator[str | None]:
    for component in components:
        yield getattr(component, "custom_id", None)
        yield from control_ids(getattr(component, "children", ()))
        if accessory := getattr(component, "accessory", None):
            yield from control_ids([accessory])


def _page(page: Page | str) -> Page:
    return Page(content=page) if isinstance(page, str) else page
