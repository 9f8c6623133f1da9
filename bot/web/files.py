"""The page's files, read and compressed once."""

import gzip
import hashlib
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).with_name("page")
# Windows may have other types on record for them, and a browser runs no module of a wrong type.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_INDEX, _TYPES_ONLY = "index.html", "protocol.js"
_COMMENT_LINES = re.compile(rb"^ *(//.*|/\*((?!\*/)[\s\S])*\*/\r?)$", re.M)
_REFERENCE = re.compile(r'\b(href|src)="(?:\./)?([^"]+)"')
_IMPORT = re.compile(r"""^(?:import|export)\s(?:[^;"'`]*\sfrom\s)?["'](\.[^"']+)["']""", re.M)


class File(NamedTuple):
    content_type: str
    cache_control: str
    compressed: bytes


def read_files() -> dict[str, File]:
    """By their path. All but the page itself are in a folder that is named for what it holds."""
    found = {
        path.relative_to(_FOLDER).as_posix(): _served(path)
        for path in sorted(_FOLDER.rglob("*"))
        if path.suffix in _TYPES and path.name != _TYPES_ONLY
    }
    version = hashlib.sha256(repr(found).encode()).hexdigest()[:10]
    index = _linked(found.pop(_INDEX, b"").decode(), found, version)
    for_ever = "max-age=31536000, immutable"
    return {"/": File(_TYPES[".html"], "no-cache", gzip.compress(index.encode()))} | {
        f"/{version}/{name}": File(_TYPES[Path(name).suffix], for_ever, gzip.compress(data))
        for name, data in found.items()
    }


def _served(path: Path) -> bytes:
    """Comments are a quarter of what would be sent. Their lines stay, for errors to name."""
    data = path.read_bytes()
    if path.suffix != ".js":
        return data
    return _COMMENT_LINES.sub(lambda found: b"\n" * found[0].count(b"\n"), data)


def _linked(index: str, files: Mapping[str, bytes], version: str) -> str:
    """It names every module that it needs to start, so that one round trip fetches them all."""
    modules = [name for _, name in _REFERENCE.findall(index) if name.endswith(".js")]
    named = len(modules)
    for module in modules:  # The list grows as it is read.
        for relative in _IMPORT.findall(files.get(module, b"").decode()):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))
            if name not in modules:
                modules.append(name)
    preloads = "".join(f'<link rel="modulepreload" href="{name}">' for name in modules[named:])
    return _REFERENCE.sub(
        lambda found: f'{found[1]}="{version}/{found[2]}"' if found[2] in files else found[0],
        index.replace("</head>", f"{preloads}</head>"),
    )
