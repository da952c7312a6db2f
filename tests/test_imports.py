"""The direction of imports between the layers."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FORBIDDEN = {
    "theory": ("numerics", "checks"),
    "numerics": ("theory", "checks", "sympy", "cvxpy"),
    "checks": ("cvxpy",),
}


def imported(path):
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            yield from (".".join(filter(None, [*base, node.module, alias.name])) for alias in node.names)


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_a_layer_imports_nothing_above_it(folder):
    files = list((ROOT / folder).rglob("*.py"))
    banned = tuple(f"{name}." for name in FORBIDDEN[folder])
    assert files
    assert [(path.name, name) for path in files for name in imported(path) if f"{name}.".startswith(banned)] == []


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_no_imports_go_round_in_a_circle():
    """Imports inside functions, and those only for types, count too."""
    files = {module_name(p): p for folder in ("theory", "numerics", "checks") for p in (ROOT / folder).rglob("*.py")}
    graph = {
        module: {name if name in files else name.rpartition(".")[0] for name in imported(path)} - {module}
        for module, path in files.items()
    }
    assert set(TopologicalSorter(graph).static_order()) >= set(files)


@pytest.mark.parametrize(("folder", "allowed"), [("formula", ["formula"]), ("proof", ["formula", "proof"])])
def test_the_checker_imports_nothing_but_formulas(folder, allowed):
    names = {name for path in (ROOT / "theory" / folder).rglob("*.py") for name in imported(path)}
    assert {name.split(".")[1] for name in names if name.startswith("theory.")} == set(allowed)


def test_the_search_is_reached_only_through_the_check():
    files = [path for folder in ("theory", "checks") for path in (ROOT / folder).rglob("*.py")]
    callers = {path.name for path in files for name in imported(path) if f"{name}.".startswith("theory.search.solve.")}
    assert callers == {"checked.py"}


def test_no_test_module_is_imported():
    files = [path for folder in ("checks", "tests") for path in (ROOT / folder).rglob("*.py")]
    assert [(path.name, name) for path in files for name in imported(path) if ".test_" in f".{name}"] == []
