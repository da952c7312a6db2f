"""Simpler terms that lie above or below a given one. Each changes one part of it, as a proof by hand would."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from theory.formula.tree import Expr, make, number
from theory.proof.calculus import derivative
from theory.tactics.algebra import ONE, ZERO
from theory.tactics.analysis import symbolic
from theory.tactics.analysis.primitives import constant, factored, tidy
from theory.tactics.analysis.totals import Total, is_infinite, kink_of

MAX_ENVELOPES = 24


def envelopes(total: Total, relation: str) -> list[Expr]:
    """Terms g for which `body relation g` seems to hold. Those with one change come before those with two."""

    def fitting(term: Expr) -> list[Expr]:
        return [g for g in dict.fromkeys(_changed(total, term)) if total.seems(term, relation, g)]

    def listed() -> list[Expr]:
        once = [g for g in _tangents(total) if not total.is_sum and total.seems(total.form, relation, g)] + fitting(
            total.form
        )
        twice = (g for each in once[:6] for g in fitting(each))
        return list(dict.fromkeys((*once, *twice)))[:MAX_ENVELOPES]

    return total.context.memo(("envelopes", total.atom, relation), listed)


def _ends(total: Total) -> list[Expr]:
    return [end - 1 if total.is_sum and end == total.high else end for end in total.domain.args if not is_infinite(end)]


def _tangents(total: Total) -> Iterator[Expr]:
    """A line, an exponential and a power that touch the term, and its chord."""
    x, f, ends = total.x, total.form, _ends(total)
    with suppress(ValueError):
        rate = derivative(f, x.name)
        for end in ends:
            value, growth = total.at(f, end), total.at(factored(total, rate / f), end)
            yield from (value * make("exp", growth * (x - end)), value * (x / end) ** (growth * end))
        if len(ends) == 2:
            (a, b), middle = ends, (ends[0] + ends[1]) / 2
            yield total.at(f, middle) + total.at(rate, middle) * (x - middle)
            yield (total.at(f, a) * (b - x) + total.at(f, b) * (x - a)) / (b - a)


def _changed(total: Total, term: Expr) -> Iterator[Expr]:
    """The term with one part replaced, innermost parts first."""
    if not total.varies(term):
        return
    yield from _stand_ins(total, term)
    for index, part in enumerate(term.args):
        for other in _changed(total, part):
            yield term.with_args((*term.args[:index], other, *term.args[index + 1 :]))
    yield from (total.at(term, end) for end in _ends(total))


def _stand_ins(total: Total, term: Expr) -> Iterator[Expr]:
    u = term.args[0] if term.args else term
    match term.op:
        case "log" | "log1p":
            v = tidy(total, u - 1) if term.op == "log" else u
            yield from (v, v - v**2 / 2, v - v**2, v / (1 + v), make("sqrt", v))
        case "exp":
            yield 1 + u
        case "sqrt" if u.op == "+":
            yield make("sqrt", u.args[0]) + make("sqrt", u.args[1])
        case "+" | "max" | "min":
            yield from term.args
        case "-":
            yield from (u, u / 2)
        case "floor" | "ceil":
            yield from (u, u - 1, u + 1)
        case "sin" | "cos" | "tanh" | "atan" | "erf" | "Phi":
            yield from (ONE, number(-1), u, ZERO)
        case "erfc":
            yield make("exp", -(u**2))


def crossing(total: Total) -> Expr | None:
    """A point inside the range where an `abs`, `max` or `min` of the term changes its branch."""
    for part in total.form.walk():
        if part.op in ("abs", "max", "min") and total.varies(part):
            level = kink_of(part)
            with suppress(ValueError):
                speed = constant(total, derivative(level, total.x.name))
                roots = symbolic.roots(total, level) if speed is None else [-total.at(level, ZERO) / speed]
                for root in (tidy(total, root) for root in roots):
                    place = total.fixed(root)
                    after = total.low == -make("infinity") or (place >= total.fixed(total.low) - total.is_sum).all()
                    before = is_infinite(total.high) or (place <= total.fixed(total.high)).all()
                    if np.isfinite(place).all() and (total.is_sum or (after and before)):
                        return root
    return None
