"""Which compiled packages an install asks for, on machines that we do not have."""

import sys
import sysconfig
from pathlib import Path

import pytest
from packaging.requirements import Requirement

core = pytest.importorskip("hatchling.metadata.core")
plugins = pytest.importorskip("hatchling.plugin.manager")

ENGINE, SPEED_UPS = {"numba", "numpy"}, {"orjson", "uvloop"}
ALL = ENGINE | SPEED_UPS


@pytest.mark.parametrize(
    ("system", "machine", "bits", "libc", "python", "expected"),
    [
        ("linux", "x86_64", 64, "gnu", "3.11", ALL),
        ("linux", "aarch64", 64, "gnu", "3.14", ALL),
        ("darwin", "arm64", 64, "", "3.12", ALL),
        ("win32", "AMD64", 64, "", "3.12", ALL - {"uvloop"}),
        ("win32", "ARM64", 64, "", "3.14", ALL - {"uvloop"}),
        ("win32", "ARM64", 64, "", "3.11", {"orjson"}),
        ("win32", "AMD64", 32, "", "3.12", set()),
        ("linux", "armv7l", 32, "gnu", "3.11", set()),
        ("linux", "aarch64", 32, "gnu", "3.11", set()),
        ("linux", "riscv64", 64, "gnu", "3.13", set()),
        ("freebsd14", "amd64", 64, "", "3.11", set()),
        ("darwin", "x86_64", 64, "", "3.12", SPEED_UPS),
        ("linux", "x86_64", 64, "musl", "3.12", SPEED_UPS),
        ("linux", "x86_64", 64, "gnu", "3.14t", ALL - {"orjson"}),
        ("linux", "x86_64", 64, "gnu", "3.15", ALL - {"orjson"}),
        ("linux", "x86_64", 64, "gnu", "3.16", set()),
    ],
)
def test_only_what_has_wheels_is_asked_for(
    monkeypatch, system, machine, bits, libc, python, expected
):
    monkeypatch.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
    monkeypatch.setitem(sysconfig.get_config_vars(), "HOST_GNU_TYPE", f"{machine}-{system}-{libc}")
    monkeypatch.setitem(sysconfig.get_config_vars(), "Py_GIL_DISABLED", python.endswith("t"))
    project = core.ProjectMetadata(str(Path(__file__).parents[1]), plugins.PluginManager())
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python[:4]}
    asked = {
        each.name
        for each in map(Requirement, project.core.dependencies)
        if not each.marker or each.marker.evaluate(there)
    }
    assert asked & ALL == expected
    assert "pillow" in asked
