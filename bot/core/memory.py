"""Hands memory back to the system after a crowd has gone."""

import ctypes
import sys

# Only glibc has it. It is also the one that keeps what was freed, in case it is wanted again.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def give_back_freed() -> None:
    if _trim:
        _trim(0)
