"""Runs the page's modules outside a browser."""

import json
import os
import subprocess
from pathlib import Path

import deno


def run(script: Path, given: object) -> object:
    """Give a script JSON on its standard input, and read the JSON that it prints."""
    done = subprocess.run(
        [deno.find_deno_bin(), "run", "--no-remote", script],
        input=json.dumps(given),
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "DENO_NO_UPDATE_CHECK": "1"},
        check=True,
    )
    return json.loads(done.stdout)
