"""Sums of binomial coefficients with geometric weights, from the first term on."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from theory import derived
from theory.formula.tree import Expr, make
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import ONE, ZERO, replaced
from theory.tactics.analysis.primitives import constant, tidy
from theory.tactics.analysis.showing import apply, combine, show
from theory.tactics.analysis.totals import Bound, Total
from theory.tactics.context import Context


def binomial_bounds(total: Total, relation: str) -> Iterator[Bound]:
    """The whole sum is a power. Its terms up to m only grow if multiplied by t**(k - m), for any t up to 1."""
    k = total.x
    found = [part for part in total.body.walk() if part.op == "binomial" and part.args[1] == k]
    if len(found) != 1 or total.low != ZERO or total.can_diverge or total.varies(n := found[0].args[0]):
        return
    weight, last = replaced(total.body, found[0], ONE), tidy(total, total.high - 1)
    with suppress(ValueError):
        if (ratio := constant(total, total.at(weight, k + 1) / weight)) is None:
            return
        first = total.at(weight, ZERO)
        if tidy(total, last - n) == ZERO:
            yield _bound(total, "==", n, ratio, first)
        elif relation == "<=":
            for x in (last / n, last / (n - last), ratio):
                yield _bound(total, "<=", n, x, first * (ratio / x) ** last)


def _bound(total: Total, relation: str, n: Expr, x: Expr, scale: Expr) -> Bound:
    return Bound(relation, scale * (1 + x) ** n, partial(_prove, total, relation, n, x, scale))


def _prove(total: Total, relation: str, n: Expr, x: Expr, scale: Expr, context: Context) -> Theorem:
    name = "textbook.binomial.theorem" if relation == "==" else "textbook.binomial.head"
    known = derived.parts(apply(context, context.lemma(name, {"n": n, "m": total.high, "x": x})))[-1]
    series, power = known.formula.args
    own = make("sum", total.domain, series.args[1])
    termwise = apply(context, Theorem("lift", terms=(total.domain, make(relation, total.atom, scale * own))))
    scaled = make(relation, scale * own, scale * power)
    sign = [] if relation == "==" else [show(context, make(">=", scale, 0))]
    return combine(make(relation, total.atom, scale * power), termwise, derived.logic(scaled, known, *sign))
