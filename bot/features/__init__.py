"""The thin layer that speaks Discord. A new feature is a new module here."""

import importlib
import pkgutil

from bot.chat.feature import Feature


def features() -> list[Feature]:
    names = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    modules = [importlib.import_module(name) for name in names]
    return [module.feature for module in modules if hasattr(module, "feature")]
