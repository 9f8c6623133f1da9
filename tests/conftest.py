import subprocess
import sys
from pathlib import Path

import pytest

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the reference data in ../shared/data is absent")
    return SHARED_DATA


@pytest.fixture(scope="session")
def compiled_engine():
    """Fills numba's cache, since a worker that compiles outlasts simcord's patience."""
    subprocess.run([sys.executable, "-m", "engine.worker"], input=b"", check=True)
