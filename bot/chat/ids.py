"""The ids of buttons, menus and text boxes: `action:argument:argument`.

Old messages keep their ids for ever, so an action keeps its name and its arguments.
"""

import base64
import re
from collections.abc import Sequence

from rules import Direction, format_path

ID_LIMIT = 100
_NUMBER = re.compile(r"[0-9]{1,19}")
_LARGEST = 2**63 - 1  # SQLite holds no more.


def custom_id(action: str, *arguments: int | str) -> str:
    parts = [str(int(part)) if isinstance(part, int) else part for part in arguments]
    return ":".join((action, *parts))


class PackedSteps(str):
    """Steps at three bits each, since an id has no room for many digits."""

    steps: tuple[Direction, ...]

    def __new__(cls, text: str) -> "PackedSteps":
        packed = super().__new__(cls, text)
        digits = f"{int.from_bytes(base64.urlsafe_b64decode(text + '==')):o}"
        if not digits.startswith("1"):
            raise ValueError(f"{text[:20]!r} is not packed steps")
        packed.steps = tuple(Direction(int(digit)) for digit in digits[1:])
        return packed


def pack_steps(steps: Sequence[Direction]) -> str:
    number = int("1" + format_path(steps), 8)  # The 1 keeps leading steps north, which are 0.
    data = number.to_bytes((number.bit_length() + 7) // 8)
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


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
