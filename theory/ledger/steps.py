"""The steps that a claim's `uses` may hold. They are plain data; `derive.py` gives them their meaning."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field


class Step:
    """One entry of `uses`. A claim is one too: it stands for its own use."""


class Value:
    """What `Let` may name, besides formula text."""


@dataclass(frozen=True, init=False)
class Let(Step):
    """Name expressions for the steps that follow."""

    names: Mapping[str, str | Value]

    def __init__(self, **names: str | Value) -> None:
        object.__setattr__(self, "names", names)


@dataclass(frozen=True)
class Have(Step):
    """An intermediate fact. What the steps in `by` establish is forgotten afterwards.

    With `using`, those formulas are established first and are all that the prover is given. For `all(...)`, the steps
    speak of one element, by the formula's own letter. `fix` names new variables, with their sorts, of which the fact
    is shown for all values that meet `assume`. `at` lists terms to try: in facts that say `all`, as members under a
    supremum, and as the example that `any` asks for.
    """

    formula: str
    _: KW_ONLY
    by: Sequence[Step] = ()
    using: Sequence[str] | None = None
    fix: str | Mapping[str, str] = field(default_factory=dict)
    assume: Sequence[str] = ()
    at: Sequence[str] = ()


@dataclass(frozen=True, init=False)
class Unfold(Step):
    """From here to the end of this list, the search looks into the definitions of these terms, and of no others."""

    names: tuple[str, ...]

    def __init__(self, *names: str) -> None:
        object.__setattr__(self, "names", names)


@dataclass(frozen=True)
class Obtain(Step):
    """Show `any(... for x in ...)`, and name one such element x for the steps that follow. Several may nest."""

    formula: str
    _: KW_ONLY
    by: Sequence[Step] = ()
    at: Sequence[str] = ()


@dataclass(frozen=True)
class Induction(Step):
    """Show `all(... for k in range(a, b))`: by `base` at a, and by `step` at k + 1, given the case k."""

    formula: str
    _: KW_ONLY
    base: Sequence[Step] = ()
    step: Sequence[Step] = ()


@dataclass(frozen=True)
class Cases(Step):
    """Finish the enclosing proof twice: where `condition` holds, and where it does not. It is the last step."""

    condition: str
    _: KW_ONLY
    then: Sequence[Step] = ()
    otherwise: Sequence[Step] = ()


@dataclass(frozen=True)
class Same(Step):
    """Two applications of one opaque name agree because their arguments are equal.

    For terms the fact is `known == wanted`; for predicates, `wanted` follows from `known`.
    """

    known: str
    wanted: str


@dataclass(frozen=True)
class Integrate(Step):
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
class Pointwise(Step):
    """A comparison of sums, integrals or means, such as `E(f) <= c*E(g)`, from the same comparison at each point.

    So too `sup(f for u in K) <= B`, where `at` may name a member of K. The steps in `by` call the point by the
    formula's own letter, or by `variable`.
    """

    formula: str
    _: KW_ONLY
    by: Sequence[Step] = ()
    variable: str = ""
    at: Sequence[str] = ()


@dataclass(frozen=True)
class Unlikely(Step):
    """`Pr(...) <= delta`, or that of a term with `fails=`, by a union bound over the results used in `by`."""

    formula: str
    _: KW_ONLY
    by: Sequence[Step] = ()


# The fields of a step that hold further steps.
NESTED = ("by", "then", "otherwise", "base", "step")
