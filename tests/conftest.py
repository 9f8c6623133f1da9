import gc
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.api_limits import DESCRIPTION

ROOT = Path(__file__).resolve().parents[1]
SHARED_DATA = ROOT.parent / "shared" / "data"
DEPRECATED_IN = set()
MEMORY = "/dev/shm"


def pytest_configure():
    """Temporary files go in memory if it has room, so that no commit waits for the disk."""
    if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 2**30:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY)


def pytest_collection_finish():
    """What is imported by now stays, so the garbage collector need not look through it again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_warning_recorded(warning_message):
    """discord.py switches the filters off while it warns, so its warnings never become errors."""
    file = Path(warning_message.filename)
    ours = file.is_relative_to(ROOT) and "site-packages" not in file.parts
    if ours and issubclass(warning_message.category, DeprecationWarning):
        DEPRECATED_IN.add(str(file))


def pytest_sessionfinish(session):
    if DEPRECATED_IN:
        session.shouldfail = f"something deprecated is used in {', '.join(sorted(DEPRECATED_IN))}"
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a timer or for another process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return (cores or 1) + 1


def pytest_terminal_summary(terminalreporter):
    if not DESCRIPTION.exists():
        terminalreporter.write_line(
            f"Requests were not held to Discord's API description: {DESCRIPTION} is absent.",
            yellow=True,
        )


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the reference data in ../shared/data is absent")
    return SHARED_DATA


@pytest.fixture(scope="session")
def compiled_engine():
    """Fills numba's cache, since a worker that compiles outlasts simcord's patience."""
    subprocess.run([sys.executable, "-m", "engine.worker"], input=b"", check=True)
