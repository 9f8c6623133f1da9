"""Sending and editing messages when no interaction is waiting for the answer."""

import io
import logging
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

import aiohttp
import discord

from bot.runtime.painter import Painter
from bot.runtime.tasks import now
from bot.views.page import Page, snowflake
from storage.values import Place

log = logging.getLogger(__name__)

# What a request to Discord can raise once discord.py has given up retrying.
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_TOKEN_SECONDS = 14.5 * 60
_GONE = (10003, 10008)


class Delivery(Enum):
    DONE = auto()
    # The message or its channel was deleted.
    GONE = auto()
    # No permission, an archived thread, or a user install without a live token. Do not retry.
    REFUSED = auto()
    # Discord or the network is in trouble. Trying later may work.
    FAILED = auto()


class _Token(NamedTuple):
    webhook: discord.Webhook
    expires_at: float


class Messages:
    """Prefers a message's latest interaction token, which works everywhere and is not limited
    by the bot's global rate, and falls back to the channel."""

    def __init__(self, client: discord.Client, painter: Painter) -> None:
        self._client = client
        self._tokens: dict[int, _Token] = {}
        self._painter = painter

    def remember(self, message_id: int, webhook: discord.Webhook) -> None:
        """Note the token that can edit this message for the next quarter of an hour."""
        time = now()
        self._tokens.pop(message_id, None)
        self._tokens[message_id] = _Token(webhook, time + _TOKEN_SECONDS)
        while self._tokens[oldest := next(iter(self._tokens))].expires_at < time:
            del self._tokens[oldest]

    async def draw(self, page: Page) -> list[bytes]:
        return [await self._painter.make(upload) for upload in page.uploads]

    async def arguments(
        self, page: Page, *, edit: bool, drawn: Sequence[bytes] = ()
    ) -> dict[str, Any]:
        """The page as discord.py's keyword arguments, with its files made unless `drawn`."""
        files = [
            discord.File(io.BytesIO(data), upload.name, description=upload.description)
            for upload, data in zip(page.uploads, drawn or await self.draw(page), strict=True)
        ]
        mentions = discord.AllowedMentions.none()
        if page.pings:
            mentions.users = [snowflake(user_id) for user_id in page.pings]
        if edit:
            return {"view": page.view(), "attachments": files, "allowed_mentions": mentions}
        body = {"view": page.view()} if page.items else {"content": page.content}
        return {**body, **({"files": files} if files else {}), "allowed_mentions": mentions}

    async def edit(self, place: Place, page: Page) -> Delivery:
        if not place.message_id:
            return Delivery.GONE
        delivery = Delivery.REFUSED
        if token := self._token(place):
            try:
                arguments = await self.arguments(page, edit=True)
                await token.webhook.edit_message(place.message_id, **arguments)
                return Delivery.DONE
            except SEND_ERRORS as error:
                delivery = _failure("edit", place, error)
                if delivery is not Delivery.FAILED:
                    self._tokens.pop(place.message_id, None)
        if not place.reachable:
            return delivery
        message = self._channel(place).get_partial_message(place.message_id)
        try:
            await message.edit(**await self.arguments(page, edit=True))
        except SEND_ERRORS as error:
            return _failure("edit", place, error)
        return Delivery.DONE

    async def send(self, place: Place, page: Page, nonce: str | None = None) -> int | Delivery:
        """Post in the place's channel. Gives the new message's id, or why there is none.

        For a few minutes, Discord answers a repeated `nonce` with the first message.
        """
        try:
            if place.reachable:
                arguments = await self.arguments(page, edit=False)
                if nonce:
                    arguments["nonce"] = nonce
                return (await self._channel(place).send(**arguments)).id
            if token := self._token(place):
                sent = await token.webhook.send(wait=True, **await self.arguments(page, edit=False))
                if not sent.flags.ephemeral:
                    self._tokens[sent.id] = token
                    return int(sent.id)
        except SEND_ERRORS as error:
            return _failure("post", place, error)
        return Delivery.REFUSED

    def _token(self, place: Place) -> _Token | None:
        token = self._tokens.get(place.message_id or 0)
        return token if token and token.expires_at > now() else None

    def _channel(self, place: Place) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(place.channel_id)


def describe_error(error: Exception) -> str:
    """Without the request's address, which holds an interaction token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def _failure(verb: str, place: Place, error: Exception) -> Delivery:
    log.warning("cannot %s in channel %d: %s", verb, place.channel_id, describe_error(error))
    if not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429:
        return Delivery.FAILED
    return Delivery.GONE if error.code in _GONE else Delivery.REFUSED
