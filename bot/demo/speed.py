"""Quicker ways for the two things that make simcord's preview lag at every click."""

import io
from collections.abc import Mapping
from typing import Any

from PIL import Image
from simcord.preview import _markdown
from simcord.preview._media import MediaInfo, MediaWorker


class QuickPictures(MediaWorker):
    """simcord starts a process to vet each picture, which a player sees as a lag at every click."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        if not blob.startswith((b"\x89PNG", b"GIF8")):
            return await super()._decode(key, blob, media_time)
        picture = Image.open(io.BytesIO(blob))
        kind, (width, height) = str(picture.format), picture.size
        return MediaInfo(kind, width, height, 1, 4 * width * height, blob, Image.MIME[kind])


def reuse_markdown_parsers() -> None:
    """simcord builds one for every text at every click, so a long chat would take seconds."""
    build = _markdown._markdown_parser
    parsers: dict[str, Any] = {}

    def reuse(policy: Mapping[str, bool | str], context: Mapping[str, Any]) -> Any:
        if (key := repr((policy, context))) not in parsers:
            parsers[key] = build(policy, context)
        return parsers[key]

    _markdown._markdown_parser = reuse
