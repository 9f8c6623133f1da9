"""The computer player and position analysis."""

import os

# Nothing here gains from BLAS threads, and numpy starts one for each core as it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from engine.player import LEVELS, Analysis, Engine

__all__ = ["LEVELS", "Analysis", "Engine"]
