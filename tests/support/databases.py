"""Empty databases. Running every migration would be a third of a short test."""

import tempfile
from functools import cache
from pathlib import Path

from storage.schema import migrate


@cache
def _migrated():
    with tempfile.TemporaryDirectory() as folder:
        migrate(path := Path(folder, "empty.db"))
        return path.read_bytes()


def create_if_absent(path):
    if not path.exists():
        path.write_bytes(_migrated())
