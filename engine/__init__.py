"""The computer player and position analysis."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

# Nothing here gains from BLAS threads, and numpy starts one for each core as it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

if TYPE_CHECKING:
    from engine.player import Analysis, Engine

__all__ = ["LEVELS", "Analysis", "Engine"]

LEVELS = range(1, 6)


def __getattr__(name: str) -> Any:
    """The search is loaded on first use, so that the Beginner can be imported without numba."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("engine.player"), name)
