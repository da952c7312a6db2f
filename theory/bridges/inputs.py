"""A question's formulas as text, whether they came as text or from SymPy. SymPy is loaded only if the caller has it."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from theory.formula.parse import FormulaError


def is_sympy(value: object) -> bool:
    return "sympy" in sys.modules and isinstance(value, sys.modules["sympy"].Basic)


def as_name(value: Any) -> Any:
    """The name of a SymPy symbol. Anything else is left for the caller to judge."""
    if not (is_sympy(value) and value.is_symbol):
        return value
    from theory.bridges.symbolic.reading import name_of

    return name_of(value)


def as_list(entries: Any) -> list[Any]:
    if entries is None:
        return []
    return list(entries) if isinstance(entries, Iterable) and not isinstance(entries, str) else [entries]


class Inputs:
    """Turns formulas into text, and gathers what their SymPy symbols assume."""

    def __init__(self) -> None:
        self.reader: Any = None

    def text(self, value: Any) -> Any:
        if isinstance(value, bool) and "sympy" in sys.modules:
            cause = "Python's == and != compare SymPy expressions at once, so use Eq or Ne"
            raise FormulaError(f"got {value} where a formula, or a list of strings, belongs; {cause}")
        if not is_sympy(value):
            return value
        from theory.bridges.symbolic.reading import Reader

        self.reader = self.reader or Reader()
        return self.reader.text(value)

    def claim(self, value: Any) -> Any:
        if is_sympy(value) and value in (True, False) and not value.is_Number:
            raise FormulaError(
                f"SymPy has already reduced the claim to {value}, so there is nothing left to check; "
                "write it as in Le(left, right, evaluate=False)"
            )
        return self.text(value)

    def assumptions(self, entries: Any) -> list[Any]:
        """Those given, after those of every symbol read so far. SymPy makes `x > 0` True if x is positive."""
        texts = [self.text(entry) for entry in as_list(entries) if not (is_sympy(entry) and entry == True)]  # noqa: E712
        return [*(self.reader.assume.values() if self.reader else ()), *texts]

    def given(self, given: Any) -> Any:
        """The sorts of the symbols read so far, where `given` does not say otherwise."""
        if not isinstance(given, Mapping | None):
            return given
        return (self.reader.given if self.reader else {}) | {
            as_name(name): sort for name, sort in (given or {}).items()
        }


def question_as_text(claim: Any, assume: Any, integers: Any, given: Any) -> tuple[Any, list[Any], list[Any], Any]:
    inputs = Inputs()
    claim = inputs.claim(claim)
    return claim, inputs.assumptions(assume), [as_name(name) for name in as_list(integers)], inputs.given(given)


def fields_as_text(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The same for the fields of a paper's claim. One of the wrong shape is left for the claim to complain of."""
    inputs, texts = Inputs(), dict(fields)
    for field, value in fields.items():
        if field in ("claim", "failure"):
            texts[field] = inputs.claim(value)
        elif field in ("constants", "let", "exists", "example", "too_tight") and isinstance(value, Mapping):
            texts[field] = {as_name(name): inputs.text(entry) for name, entry in value.items()}
        elif field in ("integers", "spare") and isinstance(value, list | tuple):
            texts[field] = [inputs.text(entry) for entry in value]
    if isinstance(fields.get("assume", ()), list | tuple):
        texts["assume"] = inputs.assumptions(fields.get("assume"))
    sorts = inputs.given(None)
    if whole := [name for name, sort in sorts.items() if sort == "integer"]:
        named = {name for field in ("constants", "let", "exists") for name in texts.get(field, ())}
        texts["integers"] = sorted({*as_list(texts.get("integers")), *whole} - named)
    if others := {name: sort for name, sort in sorts.items() if sort != "integer"}:
        texts["given"] = others | dict(fields.get("given", {}))
    return texts
