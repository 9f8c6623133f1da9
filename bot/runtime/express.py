"""Answers a click with a new message body, in one write.

This is nearly all of a busy bot's traffic. discord.py sends a form piece by piece and asks for the
message back, which costs about a quarter of a click's processor time.
"""

import asyncio
import secrets
from collections.abc import Sequence

import aiohttp
import discord
import orjson
from discord.http import Route

from bot.views.page import Page

_COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value
_LONGEST_WAIT = 3.0


class Express:
    def __init__(self, user_agent: str) -> None:
        self._boundary = secrets.token_hex(16)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={
                "User-Agent": user_agent,
                "Content-Type": f"multipart/form-data; boundary={self._boundary}",
            },
        )

    async def close(self) -> None:
        await self._session.close()

    async def update(
        self, interaction: discord.Interaction, page: Page, files: Sequence[bytes]
    ) -> bool:
        """False if it is worth trying again, which is left to discord.py and its retries."""
        url = f"{Route.BASE}/interactions/{interaction.id}/{interaction.token}/callback"
        try:
            async with self._session.post(url, data=self._form(page, files)) as response:
                answer = await response.read()
        except aiohttp.ClientError:
            return False
        if response.ok:
            return True
        if response.status == 429:
            await asyncio.sleep(min(float(response.headers.get("Retry-After", 1)), _LONGEST_WAIT))
        elif response.status < 500:
            is_json = response.content_type == "application/json"
            raise discord.HTTPException(response, orjson.loads(answer) if is_json else None)
        return False

    def _form(self, page: Page, files: Sequence[bytes]) -> bytes:
        attachments = [
            {"id": str(index), "filename": upload.name, "description": upload.description}
            for index, upload in enumerate(page.uploads)
        ]
        message = {
            "flags": _COMPONENTS_V2,
            "components": page.components,
            "attachments": attachments,
            "allowed_mentions": {"parse": []},
        }
        callback = {"type": discord.InteractionResponseType.message_update.value, "data": message}
        parts = [self._heading('name="payload_json"', "json"), orjson.dumps(callback), b"\r\n"]
        for index, (upload, data) in enumerate(zip(page.uploads, files, strict=True)):
            names = f'name="files[{index}]"; filename="{upload.name}"'
            parts += self._heading(names, "octet-stream"), data, b"\r\n"
        return b"".join([*parts, f"--{self._boundary}--\r\n".encode()])

    def _heading(self, names: str, kind: str) -> bytes:
        return (
            f"--{self._boundary}\r\nContent-Disposition: form-data; {names}\r\n"
            f"Content-Type: application/{kind}\r\n\r\n"
        ).encode()
