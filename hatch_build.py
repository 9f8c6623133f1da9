"""Gives the build its dependencies, from `[tool.hatch.metadata.hooks.custom]` in pyproject.toml.

Markers cannot tell Alpine from other Linux, a 32-bit system from its 64-bit kernel, or a
free-threaded Python from the usual one. pip builds this project on the machine that installs it, so
this hook looks for those itself.
"""

import sys
import sysconfig
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags


def uses_musl() -> bool:
    built_for = sysconfig.get_config_var("HOST_GNU_TYPE") or ""
    return "musl" in built_for or any(tag.startswith("musllinux") for tag in platform_tags())


def marker(group: dict[str, Any]) -> str:
    places = " or ".join(
        f"(sys_platform == '{system}' and platform_machine == '{machine}')"
        for system, machine in map(str.split, group["on"])
    )
    return (
        f"platform_python_implementation == 'CPython' and ({places}) "
        f"and python_version >= '{group.get('from-python', '3')}' "
        f"and python_version <= '{group['up-to-python']}'"
    )


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        built_with = {
            "musl": uses_musl(),
            "free threading": sysconfig.get_config_var("Py_GIL_DISABLED"),
        }
        wanted = list(self.config["everywhere"])
        for group in self.config["optional"]:
            if sys.maxsize > 2**32 and not any(built_with[n] for n in group.get("not-with", [])):
                wanted += [f"{package}; {marker(group)}" for package in group["packages"]]
        metadata["dependencies"] = wanted
