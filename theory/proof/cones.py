"""Successive difference substitution: a condition on the signs of polynomials, for all non-negative unknowns.

A polynomial without negative coefficients is non-negative. If that does not settle the condition, one of the unknowns
is the least; writing each other one as that plus a new non-negative unknown gives a condition of the same kind on a
narrower cone. A round goes on with the least of the rest until all are in order, and then the next round starts.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from flint import fmpz_mpoly

from theory.proof.problem import CertificateError

MAX_WORK = 50_000


class Meter:
    """Counts operations on terms. A unit of the budget is a thousand of them, or roughly a millisecond."""

    def __init__(self, budget: int) -> None:
        self.left = 1000 * min(budget, MAX_WORK)

    def charge(self, operations: int) -> None:
        self.left -= operations
        if self.left < 0:
            raise CertificateError("the polynomials need more work than the step allows")


class Form:
    """A polynomial that can be a key."""

    def __init__(self, poly: fmpz_mpoly) -> None:
        self.poly = poly
        self.coefficients = poly.coeffs()
        self._hash = hash(tuple(self.coefficients[:12]))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self.poly == other.poly

    @cached_property
    def signs(self) -> frozenset[int]:
        """Those of its coefficients."""
        least, most = min(self.coefficients, default=0), max(self.coefficients, default=0)
        return frozenset([-1] * (least < 0) + [1] * (most > 0))


class Sign(NamedTuple):
    """side*form is positive or, unless strict, zero."""

    form: Form
    side: int
    strict: bool


class Junction(NamedTuple):
    """All the parts hold, or at least one."""

    needs_all: bool
    parts: frozenset[Condition]


Condition = bool | Sign | Junction
# In each of these sets of unknowns at least one is positive.
Support = frozenset[frozenset[int]]


def all_of(parts: Iterable[Condition]) -> Condition:
    return _joined(True, parts)


def any_of(parts: Iterable[Condition]) -> Condition:
    return _joined(False, parts)


def _joined(needs_all: bool, parts: Iterable[Condition]) -> Condition:
    kept = []
    for part in parts:
        if not isinstance(part, bool):
            kept.append(part)
        elif part != needs_all:
            return part
    return needs_all if not kept else kept[0] if len(kept) == 1 else Junction(needs_all, frozenset(kept))


def sign_condition(form: Form, side: int, strict: bool, support: Support) -> Condition:
    """True if the coefficients show the sign, and False if no narrower cone will."""
    if -side in form.signs:
        return Sign(form, side, strict) if side in form.signs else False
    if not strict:
        return True
    # Terms of one sign cannot cancel, so it only matters which unknowns are zero.
    patterns = product((0, 1), repeat=form.poly.context().nvars())
    return all(form.poly(*on) != 0 for on in patterns if all(any(on[i] for i in group) for group in support))


def _mapped(condition: Condition, change: Callable[[Sign], Condition]) -> Condition:
    if isinstance(condition, Junction):
        return _joined(condition.needs_all, (_mapped(part, change) for part in condition.parts))
    return condition if isinstance(condition, bool) else change(condition)


def _signs_in(condition: Condition) -> Iterator[Sign]:
    if isinstance(condition, Junction):
        for part in condition.parts:
            yield from _signs_in(part)
    elif isinstance(condition, Sign):
        yield condition


class Cone(NamedTuple):
    """`unsorted` lists the unknowns that this round has yet to put in order."""

    condition: Condition
    support: Support
    unsorted: tuple[int, ...] = ()


def require_everywhere(cones: Iterable[Cone], weighted: bool, meter: Meter) -> None:
    """Raise unless each condition holds on its cone. Weights make each cut pass through the middle of the cone."""
    # Equal cones are merged only within a level; one that merely repeats its ancestor has not been shown.
    level = set(cones)
    while level := {cone for cone in level if cone.condition is not True}:
        if not all(_holds_at_centre(cone.condition) for cone in level):
            raise CertificateError("the signs of the coefficients do not show the goal")
        level = {part for cone in level for part in _parts(cone, weighted, meter)}


def _holds_at_centre(condition: Condition) -> bool:
    return _mapped(condition, lambda sign: bool(sign.side * sum(sign.form.coefficients) >= sign.strict)) is True


def _parts(cone: Cone, weighted: bool, meter: Meter) -> Iterator[Cone]:
    signs = set(_signs_in(cone.condition))
    forms = {sign.form for sign in signs}
    support = cone.support if any(sign.strict for sign in signs) else frozenset()
    ring = signs.pop().form.poly.context()
    unknowns = ring.gens()
    unsorted = cone.unsorted or tuple(i for i in range(len(unknowns)) if any(f.poly.degrees()[i] > 0 for f in forms))
    *others, least = unsorted
    scale = len(unsorted) if weighted else 1
    shifted = [x if i == least else scale * x + (unknowns[least] if i in others else 0) for i, x in enumerate(unknowns)]
    # Each unknown takes its turn as the least by a rotation of the names, so that symmetric cases come out equal.
    seen = set()
    for turn in range(len(unsorted)):
        names = dict(zip(unsorted, unsorted[turn:] + unsorted[:turn], strict=True))
        rotated = [unknowns[names.get(i, i)] for i in range(len(unknowns))]
        renamed = {form: Form(form.poly.compose(*rotated)) for form in forms}
        groups = frozenset(frozenset(names.get(i, i) for i in group) for group in support)
        case = _with_forms(cone.condition, renamed, groups)
        meter.charge(sum(50 + len(form.poly) for form in forms))
        if (case, groups) not in seen:
            seen.add((case, groups))
            images = {form: _composed(form, shifted, meter) for form in renamed.values()}
            groups = frozenset(group if group.isdisjoint(others) else group | {least} for group in groups)
            yield Cone(_with_forms(case, images, groups), groups, tuple(others) if len(others) > 1 else ())


def _composed(form: Form, values: list[fmpz_mpoly], meter: Meter) -> Form:
    meter.charge(len(form.poly) * (1 + int(form.poly.total_degree()) // 4))
    image = form.poly.compose(*values)
    meter.charge(len(image))
    return Form(image / image.content())  # type: ignore[attr-defined]  # missing from the stubs only


def _with_forms(condition: Condition, forms: dict[Form, Form], support: Support) -> Condition:
    return _mapped(condition, lambda sign: sign_condition(forms[sign.form], sign.side, sign.strict, support))
