"""Gives the build its dependencies, from `[tool.hatch.metadata.hooks.custom]` in pyproject.toml.

Markers cannot tell Alpine from other Linux, or a 32-bit system from its 64-bit kernel. pip builds
this project on the machine that installs it, so this hook looks for those two itself.
"""

import sys
import sysconfig
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags


def uses_musl() -> bool:
    built_for = sysconfig.get_config_var("HOST_GNU_TYPE") or ""
    return "musl" in built_for or any(tag.startswith("musllinux") for tag in platform_tags())


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        wanted = list(self.config["everywhere"])
        if sys.maxsize > 2**32:
            wanted += self.config["on-64-bit"]
            if not uses_musl():
                wanted += self.config["on-64-bit-without-musl"]
        metadata["dependencies"] = wanted
