"""How the bot starts a helper process that it talks to through pipes."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any


def worker_command(module: str) -> list[str]:
    return [sys.executable, "-m", module]


def worker_options() -> dict[str, Any]:
    return {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        # Where the packages are, so that a stray folder of the same name elsewhere is not run.
        "cwd": Path(__file__).parents[2],
        "env": {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"},
    }
