"""Answers a click by replacing its message, which is nearly all of a busy bot's traffic.

It is `InteractionResponse.edit_message` without two costs, together a sixth of a click's processor
time: asking for the message back, and sending the form in a dozen small writes. The request still
goes through discord.py, with its rate limits and retries.
"""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.chat.messages import message_arguments
from bot.chat.page import Page

_UPDATE = discord.InteractionResponseType.message_update
_BOUNDARY = secrets.token_hex(16)
_FORM_TYPE = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}


async def replace_message(
    interaction: discord.Interaction, page: Page, files: Sequence[bytes]
) -> None:
    arguments = message_arguments(page, files, edit=True)
    uploads: list[discord.File] = arguments.pop("attachments")
    payload: Any = interaction_message_response_params(type=_UPDATE.value, **arguments).payload
    payload["data"]["attachments"] = [each.to_dict(index) for index, each in enumerate(uploads)]
    route = Route(
        "POST",
        "/interactions/{webhook_id}/{webhook_token}/callback",
        webhook_id=interaction.id,
        webhook_token=interaction.token,
    )
    session: Any = interaction._session
    if files:
        session = _WithFiles(session, [each.filename for each in uploads], files)
    await async_context.get().request(route, session, payload=payload, files=uploads)
    interaction.response._response_type = _UPDATE


class _WithFiles(NamedTuple):
    """Stands in for the session, and sends a request's JSON in one form with the files."""

    session: aiohttp.ClientSession
    names: Sequence[str]
    files: Sequence[bytes]

    def request(self, method: str, url: str, *, data: str, headers: object, **options: Any) -> Any:
        parts = [_heading('name="payload_json"', "json"), data.encode()]
        for index, (name, file) in enumerate(zip(self.names, self.files, strict=True)):
            heading = _heading(f'name="files[{index}]"; filename="{name}"', "octet-stream")
            parts += b"\r\n", heading, file
        form = b"".join([*parts, f"\r\n--{_BOUNDARY}--\r\n".encode()])
        return self.session.request(method, url, data=form, headers=_FORM_TYPE, **options)


def _heading(names: str, kind: str) -> bytes:
    return (
        f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {names}\r\n"
        f"Content-Type: application/{kind}\r\n\r\n"
    ).encode()
