"""Answers one interaction within Discord's three seconds, and then keeps the answer current."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

import discord

from bot.chat.actors import actor_of
from bot.chat.messages import Messages, control_ids, message_arguments
from bot.chat.page import Page
from bot.chat.tokens import Token
from bot.chat.traffic import SEND_ERRORS, describe_error, error_code, in_time
from bot.core.refusal import Refusal
from bot.i18n import language

log = logging.getLogger(__name__)

T = TypeVar("T")

# Discord allows three seconds, network included.
_ANSWER_SECONDS = 3.0
_DEFER_AFTER, _LEAST_PATIENCE = 1.8, 0.4
_ALREADY_ANSWERED, _TOO_LATE = 40060, 10062


class _State(Enum):
    UNANSWERED = auto()
    # A deferred command shows a private "thinking" message, which the answer replaces.
    THINKING = auto()
    ANSWERED = auto()
    # Discord has a first answer that we never saw it accept: one that timed out, or was repeated.
    ANSWERED_UNSEEN = auto()
    EXPIRED = auto()


class _Sent(NamedTuple):
    message_id: int
    private: bool
    token: Token


class Expired(TimeoutError):
    """Discord has told the person that their interaction failed."""


class Responder:
    """`t` speaks the person's language. `lateness` is how long the interaction was on its way."""

    def __init__(
        self, interaction: discord.Interaction, messages: Messages, lateness: float
    ) -> None:
        self.interaction = interaction
        self.actor = actor_of(interaction)
        self.t = language(interaction.locale.value)
        # The clicked message has become the board of a match that goes on.
        self.in_mid_match = False
        self._messages = messages
        self._state = _State.UNANSWERED
        self._responding = asyncio.Lock()
        self._original = Token.of(interaction, self.actor.now)
        # For the clicked message, or for the one that has taken its place.
        self._clicked = self._original
        patience = max(_DEFER_AFTER - lateness, _LEAST_PATIENCE)
        self.defer_at = asyncio.get_running_loop().time() + patience

    @property
    def message_id(self) -> int | None:
        """The message whose control was used."""
        return self.actor.place.message_id

    @property
    def from_private_message(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    def carries(self, custom_id: str | None = None) -> bool:
        """Whether the clicked message holds that control: by default, the one that was used."""
        data: Any = self.interaction.data
        message = self.interaction.message
        wanted = custom_id or data.get("custom_id")
        return bool(message and wanted in control_ids(message.components))

    async def tell(self, page: Page | str) -> None:
        """A new private message."""
        await self._send(_page(page), private=True)

    async def tell_instead(self, key: Hashable, page: Page | str) -> None:
        """A new private message, which takes the place of the last one with that key."""
        sent = await self._send(_page(page), private=True)
        await self._messages.supersede(key, sent.token)

    async def share(self, page: Page | str) -> None:
        """A new message that is public where it may be, and is of use in private too."""
        await self._send(_page(page), private=False)

    async def post(self, page: Page | str) -> int:
        """A new public message. Refuses if Discord makes it private."""
        message_id, private, token = await self._send(_page(page), private=False)
        if private:
            with suppress(*SEND_ERRORS):
                await in_time(token.delete())
            raise Refusal(
                "Discord makes my messages private here, so nobody else would see this. Ask a "
                "moderator to add me to the server, or to allow you **Use External Apps** and "
                "**Send Messages** in this channel."
            )
        return message_id

    async def update(self, page: Page | str) -> None:
        """Replace the message whose control was used."""
        page, interaction = _page(page), self.interaction
        files = await self._messages.draw(page)

        async def answer() -> bool:
            await interaction.response.edit_message(**message_arguments(page, files, edit=True))
            return True

        async with self._responding:
            answered = await self._answer_first(answer)
            self._state = _State.ANSWERED
        if not answered:
            private = self.from_private_message
            self._clicked = await self._edit(self._clicked, page, files, private=private)
        self._remember_token()

    async def _edit(
        self, token: Token, page: Page, files: Sequence[bytes], *, private: bool
    ) -> Token:
        """Gives the token of the message that shows the page: a private one may be sent anew."""
        with _unless_picture_is_refused(bool(files) and private):
            await in_time(token.edit(message_arguments(page, files, edit=True)))
            return token
        sent = await self._send(page, private=True)
        with suppress(*SEND_ERRORS):
            await in_time(token.delete())
        return sent.token

    async def conclude(self, page: Page | str) -> None:
        """Replace the private question that was answered, or else say it in a new message."""
        await (self.update(page) if self.from_private_message else self.tell(page))

    async def progress(self, page: Page | str) -> Callable[[Page | str], Coroutine[Any, Any, None]]:
        """A new private message, and a function that replaces it."""
        token = (await self._send(_page(page), private=True)).token

        async def replace(page: Page | str) -> None:
            nonlocal token
            page = _page(page)
            token = await self._edit(token, page, await self._messages.draw(page), private=True)

        return replace

    async def ask(self, box: discord.ui.Modal) -> None:
        """Open a text box. Only a first response can."""
        box.stop()  # Its answer goes to the router.
        async with self._responding:
            if self._state is not _State.UNANSWERED:
                raise Refusal("I am very busy just now, and did nothing. Try again in a moment.")
            await in_time(self.interaction.response.send_modal(box), _ANSWER_SECONDS)
            self._state = _State.ANSWERED

    async def defer(self, *, thinking: bool = False) -> None:
        """Tell Discord that an answer is coming, unless it has one. Raises if it is too late.

        With `thinking`, a click is deferred as a command is.
        """
        async with self._responding:
            if self._state is _State.UNANSWERED:
                await self._defer(thinking)

    async def _defer(self, thinking: bool = False) -> None:
        thinking = thinking or not self.interaction.message
        try:
            await in_time(
                self.interaction.response.defer(ephemeral=True, thinking=thinking), _ANSWER_SECONDS
            )
            self._state = _State.THINKING if thinking else _State.ANSWERED
            self._remember_token()
        except discord.InteractionResponded:  # An answer that was given up has just got through.
            self._state = _State.ANSWERED_UNSEEN
        except SEND_ERRORS as error:
            self._carry_on_after(error)

    def _remember_token(self) -> None:
        replied = self.interaction.response.type is discord.InteractionResponseType.channel_message
        if self.message_id and not self.from_private_message and not replied:
            self._messages.remember(self.message_id, self._original)

    async def _answer_first(self, answer: Callable[[], Coroutine[Any, Any, T]]) -> T | None:
        """Try the first response. None means that it has to go by an edit or a follow-up."""
        if self._state is _State.EXPIRED:
            raise Expired
        if self._state is not _State.UNANSWERED:
            return None
        # discord.py sends one request at a time for a token, so a slow upload has to be given up
        # before a deferral can go out.
        patience = max(self.defer_at - asyncio.get_running_loop().time(), _LEAST_PATIENCE)
        try:
            result = await in_time(answer(), patience)
        except TimeoutError:
            await self._defer()
            return None
        except SEND_ERRORS as error:
            self._carry_on_after(error)
            return None
        self._state = _State.ANSWERED
        return result

    def _carry_on_after(self, error: Exception) -> None:
        """Raises the error of a first response, unless it says that Discord already has one."""
        if error_code(error) == _ALREADY_ANSWERED:
            self._state = _State.ANSWERED_UNSEEN
            return
        if error_code(error) == _TOO_LATE or isinstance(error, TimeoutError):
            self._state = _State.EXPIRED
        raise error

    async def _send(self, page: Page, *, private: bool) -> _Sent:
        files = await self._messages.draw(page)

        async def answer() -> _Sent:
            arguments = message_arguments(page, files, edit=False)
            sent = await self.interaction.response.send_message(ephemeral=private, **arguments)
            return _Sent(sent.message_id or 0, sent.is_ephemeral(), self._original)

        async with self._responding:
            first = await self._answer_first(answer)
            sent = first or await in_time(self._send_later(page, files, private))
        if not sent.private:
            self._messages.remember(sent.message_id, sent.token)
        return sent

    async def _send_later(self, page: Page, files: Sequence[bytes], private: bool) -> _Sent:
        interaction = self.interaction
        placeholder_is_private = await self._placeholder_is_private(private)
        self._state = _State.ANSWERED
        if placeholder_is_private == private:
            arguments = message_arguments(page, files, edit=False)
            arguments["attachments"] = arguments.pop("files", [])
            with _unless_picture_is_refused(bool(files) and private):
                edited = await interaction.edit_original_response(**arguments)
                return _Sent(edited.id, edited.flags.ephemeral, self._original)
        if placeholder_is_private:
            # A follow-up would take the placeholder's place, and stay private.
            await interaction.edit_original_response(content="⚽")
        arguments = message_arguments(page, files, edit=False)
        sent = await interaction.followup.send(ephemeral=private, wait=True, **arguments)
        if placeholder_is_private:
            with suppress(*SEND_ERRORS):
                await interaction.delete_original_response()
        return _Sent(sent.id, sent.flags.ephemeral, self._original._replace(follow_up_id=sent.id))

    async def _placeholder_is_private(self, expected: bool) -> bool | None:
        """None if the first response left no message that the answer should replace."""
        if self._state is not _State.ANSWERED_UNSEEN:
            return True if self._state is _State.THINKING else None
        try:
            original = await self._original.fetch()
        except discord.HTTPException:
            return None if self.message_id else expected
        return None if original.id == self.message_id else original.flags.ephemeral


@contextmanager
def _unless_picture_is_refused(can_be_sent_anew: bool) -> Iterator[None]:
    """Discord documents editing a picture into a reply, but is reported to refuse it with a 400.

    It takes the same picture in a follow-up, which is for the code after this block to send.
    """
    try:
        yield
    except discord.HTTPException as error:
        if not (can_be_sent_anew and error.status == 400):
            raise
        log.warning("an edit's picture was refused, and is sent anew: %s", describe_error(error))


def _page(page: Page | str) -> Page:
    return Page(content=page) if isinstance(page, str) else page
