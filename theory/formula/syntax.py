"""The names of the operators and of the sorts. `docs/language.md` says what each means."""

from functools import lru_cache
from typing import Any, TypeAlias

CONSTANTS = ("e", "pi")
ARITHMETIC = ("+", "-", "*", "/", "**")
RELATIONS = ("<", "<=", ">", ">=", "==", "!=")
CONNECTIVES = ("and", "or", "not")

# A binder has two arguments: a set, and a function on that set. Each is listed with the word that writes it.
BINDERS = {
    **{name: name for name in ("sum", "product", "sup", "inf", "all", "any", "E", "Var", "Pr", "integral")},
    **{name: name for name in ("integrable", "rademacher", "normal")},  # `normal` also has a mean and a variance
    **{"greatest": "max", "least": "min", "independent family": "independent"},
}
SETS = ("range", "interval", "everything", "integers", "where")
# What the scalar prover cannot read.
GENERAL = frozenset(
    {*BINDERS, *SETS, "lambda", "bound", "at", "call", "named", "if", "implies", "in", "some", "independent"}
    | {"dot", "norm", "zero", "infinity"}
)

# A sort is one of these words, a pair (argument, result) for a function, or (SET, element).
# INDEX is REAL as the argument of a family, and differs only in that it is written in square brackets.
Sort: TypeAlias = str | tuple[Any, Any]
REAL, INDEX, VECTOR, TRUTH, OUTCOME, SET = "real", "index", "vector", "truth", "outcome", "set"
# The outcome that a formula speaks of when it names none. Nobody can type this name.
THIS_OUTCOME = "ω′"
# A term's condition of definedness is a named formula of the same arguments, with this before its name.
DEFINED = "defined "


class SortError(ValueError):
    """An expression that puts things together which do not fit."""


@lru_cache(maxsize=1000)
def erased(sort: Sort) -> Sort:
    """Families are functions of a number."""
    if isinstance(sort, tuple) and len(sort) == 2:
        return SET if sort[0] == SET else erased(sort[0]), erased(sort[1])
    if sort not in (REAL, INDEX, VECTOR, TRUTH, OUTCOME):
        raise SortError(f"{sort!r} is not a sort")
    return REAL if sort == INDEX else sort
