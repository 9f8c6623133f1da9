"""Keeps glibc from holding on to memory that was freed. Other C libraries need no telling."""

import ctypes
import sys

_libc = ctypes.CDLL(None) if sys.platform == "linux" else None
_glibc = _libc if hasattr(_libc, "malloc_trim") else None
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Or each thread gets its own, with room that the others cannot use. Call it before any."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def give_back_freed() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
