"""Simpler terms that lie above or below a given one. Each changes one part of it, as a proof by hand would."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from theory.formula.functions import TABLE
from theory.formula.tree import Expr, make, number
from theory.proof.calculus import derivative
from theory.tactics.algebra import ONE, ZERO, replaced
from theory.tactics.analysis import symbolic
from theory.tactics.analysis.primitives import constant, factored, tidy
from theory.tactics.analysis.totals import Total, is_infinite, kink_of

MAX_ENVELOPES = 24


def envelopes(total: Total, relation: str) -> list[Expr]:
    """Terms g for which `body relation g` seems to hold. Those with one change come before those with two."""

    def fitting(term: Expr) -> list[Expr]:
        return [g for g in dict.fromkeys(_changed(total, term)) if total.seems(term, relation, g)]

    def listed() -> list[Expr]:
        wholes = (*_regimes(total), *(() if total.is_sum else _tangents(total)))
        once = fitting(total.form) + [g for g in wholes if total.seems(total.form, relation, g)]
        twice = (g for each in once[:6] for g in fitting(each))
        return list(dict.fromkeys((*once, *twice)))[:MAX_ENVELOPES]

    return total.context.memo(("envelopes", total.atom, relation), listed)


def _ends(total: Total) -> list[Expr]:
    return [end - 1 if total.is_sum and end == total.high else end for end in total.domain.args if not is_infinite(end)]


def _regimes(total: Total) -> Iterator[Expr]:
    """Where two quantities are added, the larger one decides, up to a factor of 2."""
    for part in total.form.walk():
        if part.op == "+" and total.varies(part) and part != total.form:
            yield make("min", *(replaced(total.form, part, each) for each in part.args))
            yield make("+", *(replaced(total.form, part, 2 * each) for each in part.args))
        elif part.op in ("max", "min") and total.varies(part) and part != total.form:
            yield make("+", *(replaced(total.form, part, each) for each in part.args))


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
        case "**" if not total.varies(term.args[1]) and u.op in ("+", "-"):
            yield make("exp", term.args[1] * (u - 1))
        case "exp":
            yield from (1 + u, 2 / u**2, 6 / (-u) ** 3)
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


def crossing(total: Total, term: Expr) -> Expr | None:
    """A point inside the range where an `abs`, `max` or `min` of the term changes its branch."""
    for part in term.walk():
        if part.op in ("abs", "max", "min") and total.varies(part):
            level = kink_of(part)
            # SymPy spends long on an equation such as x*log(x) == 1, and finds nothing of use.
            if _occurrences(level, total.x) > 1 and any(p.op in TABLE and total.varies(p) for p in level.walk()):
                continue
            with suppress(ValueError):
                speed = constant(total, derivative(level, total.x.name))
                roots = symbolic.roots(total, level) if speed is None else [-total.at(level, ZERO) / speed]
                for root in (tidy(total, root) for root in roots):
                    if _is_inside(total, root):
                        return root
    return None


def _occurrences(term: Expr, x: Expr) -> int:
    return int(term == x) + sum(_occurrences(part, x) for part in term.args)


def _is_inside(total: Total, point: Expr) -> bool:
    """A sum is not cut at the point, so any positive one will do for it."""
    place = total.fixed(point)
    if total.is_sum or not np.isfinite(place).all():
        return bool((place > 0).all())
    ends = ((1, total.low), (-1, total.high))
    margins = [way * (place - total.fixed(end)) for way, end in ends if not is_infinite(end)]
    return all((margin >= 0).all() and (margin > 0).any() for margin in margins)
