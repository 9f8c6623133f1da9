"""Reads what a page sends. Nothing in it can be trusted."""

import inspect
import json
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from rules import Direction

# As an annotation: the digits of a path, which may be empty.
Steps = tuple[Direction, ...]
Fields = Mapping[str, Callable[[object], object]]

_LARGEST_NUMBER = 2**53


class Malformed(ValueError):
    """No page of ours sends this."""


def read_message(text: str) -> tuple[str, dict[str, Any]]:
    """Its type, and its other fields as they came."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise Malformed from None
    if not isinstance(message, dict):
        raise Malformed
    return read_text(message.pop("type", None)), message


def read_fields(given: Mapping[str, object], wanted: Fields) -> dict[str, Any]:
    if given.keys() != wanted.keys():
        raise Malformed
    return {name: read(given[name]) for name, read in wanted.items()}


def fields_of(handler: Callable[..., object]) -> Fields:
    """How to read each of a method's parameters after the visitor. Raises `TypeError`."""
    parameters = list(inspect.signature(handler).parameters.values())[2:]
    return {each.name: _reader_of(each.annotation) for each in parameters}


def _reader_of(kind: Any) -> Callable[[object], object]:
    if kind in _READERS:
        return _READERS[kind]
    if get_origin(kind) is list:
        return partial(_read_list, _reader_of(get_args(kind)[0]))
    if get_origin(kind) is UnionType and get_args(kind)[1:] == (NoneType,):
        read = _reader_of(get_args(kind)[0])
        return lambda value: None if value is None else read(value)
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return partial(_read_choice, kind)
    raise TypeError(f"a request cannot hold a {kind}")


def read_number(value: object) -> int:
    if type(value) is not int or not 0 <= value < _LARGEST_NUMBER:
        raise Malformed
    return value


def read_text(value: object) -> str:
    # Half of a surrogate pair is valid JSON, and can be neither stored nor sent.
    if not isinstance(value, str) or value.encode(errors="replace").decode() != value:
        raise Malformed
    return value


def _read_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise Malformed
    return value


def _read_steps(value: object) -> Steps:
    if (digits := read_text(value)).strip("01234567"):
        raise Malformed
    return tuple([Direction(int(digit)) for digit in digits])


def _read_choice(kind: type[StrEnum], value: object) -> StrEnum:
    try:
        return kind(read_text(value))
    except ValueError:
        raise Malformed from None


def _read_list(read: Callable[[object], object], value: object) -> list[object]:
    if not isinstance(value, list):
        raise Malformed
    return [read(each) for each in value]


_READERS: dict[object, Callable[[object], object]] = {
    int: read_number,
    str: read_text,
    bool: _read_flag,
    Steps: _read_steps,
}
