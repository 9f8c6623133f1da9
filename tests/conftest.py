import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
MEMORY = "/dev/shm"


def pytest_configure():
    """Temporary files go in memory if it has room, so that no commit waits for the disk."""
    if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 2**30:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a timer or for another process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return (cores or 1) + 1


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the reference data in ../shared/data is absent")
    return SHARED_DATA


@pytest.fixture(scope="session")
def compiled_engine():
    """Fills numba's cache, since a worker that compiles outlasts simcord's patience."""
    subprocess.run([sys.executable, "-m", "engine.worker"], input=b"", check=True)
