"""Which compiled packages an install asks for, on machines that we do not have."""

import sys
import sysconfig
from pathlib import Path

import pytest
from packaging.requirements import Requirement

core = pytest.importorskip("hatchling.metadata.core")
plugins = pytest.importorskip("hatchling.plugin.manager")

ALL = {"numba", "numpy", "uvloop"}


@pytest.mark.parametrize(
    ("system", "machine", "bits", "libc", "expected"),
    [
        ("linux", "x86_64", 64, "gnu", ALL),
        ("linux", "aarch64", 64, "gnu", ALL),
        ("darwin", "arm64", 64, "", ALL),
        ("win32", "AMD64", 64, "", {"numba", "numpy"}),
        ("win32", "ARM64", 64, "", {"numba", "numpy"}),
        ("win32", "AMD64", 32, "", set()),
        ("linux", "armv7l", 32, "gnu", set()),
        ("linux", "aarch64", 32, "gnu", set()),
        ("darwin", "x86_64", 64, "", {"uvloop"}),
        ("linux", "x86_64", 64, "musl", {"uvloop"}),
    ],
)
def test_only_what_has_wheels_is_asked_for(monkeypatch, system, machine, bits, libc, expected):
    monkeypatch.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
    monkeypatch.setitem(sysconfig.get_config_vars(), "HOST_GNU_TYPE", f"{machine}-{system}-{libc}")
    project = core.ProjectMetadata(str(Path(__file__).parents[1]), plugins.PluginManager())
    asked = {
        each.name
        for each in map(Requirement, project.core.dependencies)
        if not each.marker
        or each.marker.evaluate({"sys_platform": system, "platform_machine": machine})
    }
    assert asked & ALL == expected
    assert "pillow" in asked
