"""The ids of buttons, menus and text boxes: `action:argument:argument`.

Old messages keep their ids for ever, so an action keeps its name and its arguments.
"""

import re
from collections.abc import Sequence

ID_LIMIT = 100
_NUMBER = re.compile(r"[0-9]{1,19}")
_LARGEST = 2**63 - 1  # SQLite holds no more.


def custom_id(action: str, *arguments: int | str) -> str:
    parts = (str(int(part)) if isinstance(part, int) else part for part in arguments)
    return ":".join((action, *parts))


def read_number(text: str) -> int:
    if not _NUMBER.fullmatch(text) or int(text) > _LARGEST:
        raise ValueError(f"{text[:20]!r} is not a number")
    return int(text)


def read_arguments(parts: Sequence[str], kinds: Sequence[type]) -> list[object]:
    """Convert to `int`, `bool`, `str` or an enum. Raises `ValueError` for anything else."""
    return [_read(part, kind) for part, kind in zip(parts, kinds, strict=True)]


def _read(part: str, kind: type) -> object:
    if kind is bool:
        return bool(("0", "1").index(part))
    return kind(read_number(part) if issubclass(kind, int) else part)
