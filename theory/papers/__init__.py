"""The bundled papers, written with the interface that users get."""

import pkgutil
import re
from importlib import import_module
from types import ModuleType


def modules_of(package: str) -> list[ModuleType]:
    """Every module of a paper, so that none is left out of an audit: statements, proofs and witnesses, by number."""
    modules = []
    for folder in (import_module(f"{package}.{name}") for name in ("statements", "proofs", "witnesses")):
        names = [found.name for found in pkgutil.iter_modules(folder.__path__)]
        names.sort(key=lambda name: ([int(number) for number in re.findall(r"\d+", name)], name))
        modules += [import_module(f"{folder.__name__}.{name}") for name in names]
    return [*modules, import_module(f"{package}.remarks")]
