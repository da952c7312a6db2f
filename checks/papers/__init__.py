"""For each bundled paper: fast `models` for the falsifier, studies of its `rates`, and tests of its `premises`."""

from importlib import import_module
from pathlib import Path
from types import ModuleType


def having(part: str) -> list[str]:
    """The papers that have this part."""
    return sorted(path.parent.name for path in Path(__file__).parent.glob(f"*/{part}*") if path.stem == part)


def load(paper: str, part: str) -> ModuleType:
    return import_module(f"{__name__}.{paper}.{part}")
