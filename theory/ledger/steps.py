"""The steps that a claim's `uses` may hold. They are plain data; `derive.py` gives them their meaning."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from theory.ledger.claim import Claim


@dataclass(frozen=True)
class Use:
    """Apply a result. Its hypotheses become obligations, and its conclusion a fact. Written `result.at(s="t/R")`."""

    claim: Claim
    at: Mapping[str, str | int] = field(default_factory=dict)


@dataclass(frozen=True)
class Borrowed:
    """The unspecified constant of another result, as a value for `let`. Written `result.constant("c")`."""

    claim: Claim
    name: str
    at: Mapping[str, str | int]


@dataclass(frozen=True, init=False)
class Let:
    """Name expressions for the steps that follow."""

    names: Mapping[str, str | Borrowed]

    def __init__(self, **names: str | Borrowed) -> None:
        object.__setattr__(self, "names", names)


@dataclass(frozen=True)
class Have:
    """An intermediate fact. What the steps in `by` establish is forgotten afterwards.

    With `using`, those formulas are established first and are all that the prover is given. For `all(...)`, the steps
    speak of one element, by the formula's own letter. `fix` names new variables, with their sorts, of which the fact
    is shown for all values that meet `assume`.
    """

    formula: str
    _: KW_ONLY
    by: Sequence[Step] = ()
    using: Sequence[str] | None = None
    fix: str | Mapping[str, str] = field(default_factory=dict)
    assume: Sequence[str] = ()


@dataclass(frozen=True)
class Obtain:
    """Show `any(... for x in ...)`, and name one such element x for the steps that follow."""

    formula: str
    _: KW_ONLY
    by: Sequence[Step] = ()


@dataclass(frozen=True)
class Induction:
    """Show `all(... for k in range(a, b))`: by `base` at a, and by `step` at k + 1, given the case k."""

    formula: str
    _: KW_ONLY
    base: Sequence[Step] = ()
    step: Sequence[Step] = ()


@dataclass(frozen=True)
class Cases:
    """Finish the enclosing proof twice: where `condition` holds, and where it does not. It is the last step."""

    condition: str
    _: KW_ONLY
    then: Sequence[Step] = ()
    otherwise: Sequence[Step] = ()


@dataclass(frozen=True)
class Same:
    """Two applications of one opaque name agree because their arguments are equal.

    For terms the fact is `known == wanted`; for predicates, `wanted` follows from `known`.
    """

    known: str
    wanted: str


@dataclass(frozen=True)
class Integrate:
    """Evaluate an integral by an antiderivative F, written in a letter that is not yet in use, or in `variable`.

    Its limit at an infinite or singular end is worked out. Where that fails at infinity, `decay=(K, p)` states
    `abs(F) <= K/x**p` for x >= 1, with p > 0.
    """

    integral: str
    _: KW_ONLY
    antiderivative: str
    decay: tuple[str, str] | None = None
    variable: str = ""


@dataclass(frozen=True)
class Pointwise:
    """`integral(f, x, a, b) <= c*integral(g, x, a, b)`, from `f <= c*g` for each x in [a, b].

    The steps in `by` call that point by the integrals' own letter, or by `variable`.
    """

    formula: str
    _: KW_ONLY
    by: Sequence[Step] = ()
    variable: str = ""


@dataclass(frozen=True)
class Unlikely:
    """`Pr(...) <= delta`, or that of a term with `fails=`, by a union bound over the results used in `by`."""

    formula: str
    _: KW_ONLY
    by: Sequence[Step] = ()


Step: TypeAlias = "Claim | Use | Let | Have | Obtain | Induction | Cases | Same | Integrate | Pointwise | Unlikely"
# The fields of a step that hold further steps.
NESTED = ("by", "then", "otherwise", "base", "step")
