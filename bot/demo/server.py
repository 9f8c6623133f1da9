"""Serves simcord's page with the files in `page/` added to it."""

from importlib.resources import files
from typing import ClassVar

from aiohttp import web
from simcord.preview._server import PreviewServer

_OURS = {f"/{file.name}": file for file in files(__package__).joinpath("page").iterdir()}


class PageServer(PreviewServer):
    """A file named like one of simcord's is added to its end, where it can reach what is private.

    The others are modules of their own.
    """

    _STATIC_FILES: ClassVar[dict[str, str]] = {
        **{path: file.name for path, file in _OURS.items()},
        **PreviewServer._STATIC_FILES,
    }

    _SECURITY_HEADERS: ClassVar[dict[str, str]] = {
        name: f"{value}; frame-src http://127.0.0.1:*"
        if name.endswith("Security-Policy")
        else value
        for name, value in PreviewServer._SECURITY_HEADERS.items()
    }

    async def _static(self, request: web.Request) -> web.Response:
        if request.path in PreviewServer._STATIC_FILES:
            response: web.Response = await super()._static(request)
        else:
            headers = self._SECURITY_HEADERS
            response = web.Response(text="", content_type="text/javascript", headers=headers)
        if file := _OURS.get(request.path):
            response.text = f"{response.text}\n{file.read_text('utf-8')}"
        return response
