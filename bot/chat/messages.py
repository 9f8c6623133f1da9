"""Sending and editing messages when no interaction is waiting for the answer."""

import hashlib
import io
import logging
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import discord
from cachetools import TTLCache

from bot.chat.page import Page, snowflake
from bot.chat.painter import Painter
from bot.chat.tasks import now
from bot.chat.tokens import Token
from bot.chat.traffic import SEND_ERRORS, describe_error, error_code, in_time, is_passing
from bot.core.delivery import Delivery
from storage.values import Place

log = logging.getLogger(__name__)

_TOKEN_SECONDS = 14.5 * 60
_TOKENS_KEPT = 20_000
_GONE = (10003, 10008)
# Allows for a clock that differs from Discord's.
_CLOCK_SLACK = 120.0
_SEARCHED = 500


class _Contents(io.BytesIO):
    """discord.py stores a file's `close` on the file. A bound one would keep it alive."""

    @staticmethod
    def close() -> None:
        pass


def message_arguments(page: Page, files: Sequence[bytes], *, edit: bool) -> dict[str, Any]:
    """The page as discord.py's keyword arguments. They serve for one request only."""
    attachments = [
        discord.File(_Contents(data), upload.name, description=upload.description)
        for upload, data in zip(page.uploads, files, strict=True)
    ]
    mentions = discord.AllowedMentions.none()
    if edit:
        # An edit notifies nobody. It may turn a plain message into components, if its words go.
        replaced = {"content": None, "view": page.view(), "attachments": attachments}
        return {**replaced, "allowed_mentions": mentions}
    if page.pings:
        mentions.users = [snowflake(user_id) for user_id in page.pings]
    if page.role_ping:
        mentions.roles = [snowflake(page.role_ping)]
    body: dict[str, Any] = {}
    if not page.items:
        body["content"] = page.content
    elif page.pings or page.role_ping:
        body["content"], body["view"] = page.plain()
    else:
        body["view"] = page.view()
    return {**body, **({"files": attachments} if files else {}), "allowed_mentions": mentions}


class Messages:
    """Prefers a message's latest interaction token, and falls back to its channel.

    A token works where the bot is no member, and does not count against the global rate limit.
    """

    def __init__(
        self, client: discord.Client, painter: Painter, on_trouble: Callable[[], None]
    ) -> None:
        self._client, self._painter, self._on_trouble = client, painter, on_trouble
        self._tokens: TTLCache[int, Token] = TTLCache(_TOKENS_KEPT, _TOKEN_SECONDS, timer=now)
        self._standing: TTLCache[Hashable, Token] = TTLCache(
            _TOKENS_KEPT, _TOKEN_SECONDS, timer=now
        )

    async def supersede(self, key: Hashable, token: Token) -> None:
        """Delete the last private message with that key. Only its token can, while that lives."""
        last, self._standing[key] = self._standing.get(key), token
        if last:
            with suppress(*SEND_ERRORS):  # The person may have dismissed it.
                await in_time(last.delete())

    def remember(self, message_id: int, token: Token) -> None:
        """Note the token that can edit this message for a quarter of an hour."""
        self._tokens[message_id] = token

    def forget_token(self, place: Place) -> None:
        self._tokens.pop(place.message_id or 0, None)

    def has_token(self, place: Place) -> bool:
        return bool(self._token(place))

    def can_post(self, place: Place) -> bool:
        return bool(place.reachable or self._token(place))

    def can_edit(self, place: Place) -> bool:
        return bool(place.message_id) and self.can_post(place)

    async def draw(self, page: Page) -> list[bytes]:
        return [await self._painter.make(upload) for upload in page.uploads]

    async def edit(self, place: Place, page: Page) -> Delivery:
        if not place.message_id:
            return Delivery.GONE
        delivery, token = Delivery.REFUSED, self._token(place)
        files = await self.draw(page) if token or place.reachable else []
        if token:
            try:
                await in_time(token.edit(message_arguments(page, files, edit=True)))
                return Delivery.DONE
            except SEND_ERRORS as error:
                delivery = self._failure("edit", place, error)
                if delivery is not Delivery.FAILED:
                    self._tokens.pop(place.message_id, None)
        if not place.reachable:
            return delivery
        try:
            await in_time(self._message(place).edit(**message_arguments(page, files, edit=True)))
        except SEND_ERRORS as error:
            return self._failure("edit", place, error)
        return Delivery.DONE

    async def send(self, place: Place, page: Page, nonce: str | None = None) -> int | Delivery:
        """Post in the place's channel. Gives the new message's id, or why there is none.

        For a few minutes, Discord answers a repeated `nonce` with the first message.
        """
        delivery = Delivery.REFUSED
        files = await self.draw(page) if place.reachable or self._token(place) else []
        if place.reachable:
            arguments = message_arguments(page, files, edit=False)
            if nonce:
                arguments["nonce"] = nonce
            try:
                return (await in_time(self._channel(place).send(**arguments))).id
            except SEND_ERRORS as error:
                delivery = self._failure("post", place, error)
        if delivery is Delivery.REFUSED and (token := self._token(place)):
            arguments = message_arguments(page, files, edit=False)
            try:
                sent = await in_time(token.interaction.followup.send(wait=True, **arguments))
            except SEND_ERRORS as error:
                return self._failure("post", place, error)
            if not sent.flags.ephemeral:
                self._tokens[sent.id] = token._replace(follow_up_id=sent.id)
                return int(sent.id)
        return delivery

    async def send_once(
        self, place: Place, page: Page, known_by: Set[str], tried_at: float | None
    ) -> int | Delivery:
        """For a post that comes exactly once. The caller stores the time before it first tries.

        If there was an earlier try, the channel is searched for a message of ours that has all the
        control ids in `known_by`.
        """
        if tried_at:
            try:
                if found := await in_time(self._search(place, known_by, tried_at)):
                    return found
            except SEND_ERRORS as error:
                return self._failure("read", place, error)
        nonce = hashlib.sha256(f"{place.chat_id} {sorted(known_by)}".encode()).hexdigest()[:25]
        return await self.send(place, page, nonce)

    async def _search(self, place: Place, known_by: Set[str], since: float) -> int | None:
        after = datetime.fromtimestamp(since - _CLOCK_SLACK, UTC)
        async for each in self._channel(place).history(after=after, limit=_SEARCHED):
            if each.author == self._client.user and known_by <= set(control_ids(each.components)):
                return each.id
        return None

    async def delete(self, place: Place) -> None:
        """Where the bot can only answer, this works only while the message's token lives."""
        try:
            if token := self._token(place):
                await in_time(token.delete())
            elif place.reachable:
                await in_time(self._message(place).delete())
        except SEND_ERRORS as error:
            self._failure("delete", place, error)

    async def is_deleted(self, place: Place) -> bool:
        """False also if there is no way to tell."""
        try:
            if token := self._token(place):
                await in_time(token.fetch())
            elif place.reachable:
                await in_time(self._message(place).fetch())
        except SEND_ERRORS as error:
            return error_code(error) in _GONE
        return False

    def _token(self, place: Place) -> Token | None:
        token = self._tokens.get(place.message_id or 0)
        return token if token and now() < token.issued_at + _TOKEN_SECONDS else None

    def _channel(self, place: Place) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(place.channel_id)

    def _message(self, place: Place) -> discord.PartialMessage:
        return self._channel(place).get_partial_message(place.message_id or 0)

    def _failure(self, verb: str, place: Place, error: Exception) -> Delivery:
        log.warning("cannot %s in channel %d: %s", verb, place.channel_id, describe_error(error))
        if (server := self._client.get_guild(place.chat_id)) and server.unavailable:
            return Delivery.FAILED  # Whatever Discord says of it now may not last.
        if is_passing(error):
            self._on_trouble()
            return Delivery.FAILED
        return Delivery.GONE if error_code(error) in _GONE else Delivery.REFUSED


def controls(components: Iterable[object]) -> Iterator[object]:
    """The components, and all that they hold."""
    for component in components:
        yield component
        yield from controls(getattr(component, "children", ()))
        if accessory := getattr(component, "accessory", None):
            yield accessory


def control_ids(components: Iterable[object]) -> Iterator[str | None]:
    return (getattr(control, "custom_id", None) for control in controls(components))
