"""Binders over infinite sets. The body has been evaluated at a symbol, and is a scalar formula in it."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from flint import arb

from theory.formula.binding import REALS, at, over
from theory.formula.domain import conditions, is_integer
from theory.formula.tree import Expr, make, variable
from theory.proof.certificate import Certificate
from theory.proof.interval import INFINITY, LINE, Interval
from theory.proof.models import enclose
from theory.proof.models.growth import Growth, Region, Unclear
from theory.proof.models.scalars import Scalars, Undefined, as_expr
from theory.proof.problem import Problem
from theory.proof.replay import plain_verdict


class Infinite:
    """An end of a range or interval is None if it is infinite."""

    def __init__(self, scalars: Scalars, certify: Callable[[Problem], Certificate | None]) -> None:
        self.scalars, self.certify = scalars, certify
        self._ranges: dict[str, Growth] = {}

    def symbols(self, kind: str, ends: Sequence[Any], count: int) -> tuple[Expr, ...]:
        made = tuple(self.scalars.symbol() for _ in range(count))
        if kind == "range":
            self._ranges[made[0].name] = Growth(Interval(arb(int(ends[0])), INFINITY))
        return made

    def _anywhere(self, term: Expr) -> Region:
        return Region({**dict.fromkeys(term.variables(), Growth(LINE)), **self._ranges, **self.scalars.constants})

    def require_at_least(self, index: Expr, least: int) -> None:
        if not self._anywhere(index).interval(index).low >= least and least:
            raise Unclear(f"it is not clear which member {index} picks")

    def require_total(self, values: Sequence[Any]) -> bool:
        """For values that are about to be dropped: no condition of definedness may be lost with them."""
        for value in values:
            if isinstance(value, tuple):
                self.require_total(value)
            elif self.scalars.symbols(value) and not all(map(self._anywhere(value).truth, conditions(value))):
                raise Unclear(f"it is not clear that {value} is defined")
        return True

    def series(self, term: Any, symbol: Expr, start: Fraction, _: None) -> Any:
        if isinstance(term, Fraction) and not term:
            return term
        scalars = self.scalars
        return scalars.constant(enclose.series(as_expr(term), symbol.name, int(start), scalars.constants, scalars.cuts))

    def integral(self, value: Any, symbol: Expr, low: Any, high: Any) -> Any:
        scalars, term = self.scalars, as_expr(value)
        if low is None and high is None:
            halves = (self.integral(term, symbol, *ends) for ends in ((None, Fraction(0)), (Fraction(0), None)))
            return scalars.apply("+", *halves)
        if low is None:
            return self.integral(term.substitute({symbol.name: -symbol}), symbol, scalars.apply("neg", high), None)
        length = Fraction(1) if high is None else scalars.apply("-", high, low)
        if scalars.symbols((low, length)):
            raise Unclear("an integral with a parameter cannot be enclosed")
        if scalars.apply("<", length, Fraction(0)):
            raise Undefined("the ends of an integral are in the wrong order")
        moved = term.substitute({symbol.name: as_expr(low) + as_expr(length) * symbol})
        found = enclose.integral(moved, symbol.name, scalars.constants, scalars.cuts, endless=high is None)
        return scalars.apply("*", length, scalars.constant(found))

    def for_all(self, symbols: Sequence[Expr], kind: str, ends: Sequence[Any], body: Any) -> bool | Expr:
        """Decided by certificates once no outer symbol is left."""
        low, high = ends or (None, None)
        guards = [is_integer(symbols[0])] if kind in ("range", "integers") else []
        guards += [] if low is None else [make(">=" if kind == "range" else ">", symbols[0], low)]
        guards += [] if high is None else [make("<", symbols[0], high)]
        if isinstance(body, bool) and kind != "interval":
            return body
        formula = as_expr(body)
        for guard in guards:
            formula = make("implies", guard, formula)
        for symbol in symbols:
            formula = over("all", symbol, REALS, formula)
        if self.scalars.symbols(formula):
            return formula
        problems = list(_problems(formula, (), 0))
        for problem in problems:
            if self._verdict(problem) == "refuted":
                needs = [Problem(c, other.assumptions) for other in problems for c in conditions(other.goal)]
                if any(self._verdict(need) != "proved" for need in needs):
                    raise Undefined(f"{formula} is not defined throughout")
                return False
        return True

    def _verdict(self, problem: Problem) -> str:
        if not problem.variables().isdisjoint(self.scalars.constants):
            raise Unclear("a quantifier over an enclosed value cannot be decided")
        certificate = self.certify(problem)
        if certificate is None or certificate.problem != problem:
            raise Unclear(f"no certificate settles {problem.goal}")
        if (verdict := plain_verdict(certificate)) == "undefined":
            raise Undefined(f"{problem.goal} is not defined throughout")
        return verdict


def _problems(formula: Expr, facts: tuple[Expr, ...], depth: int) -> Iterator[Problem]:
    """Scalar problems that together say that the formula is defined and true."""
    if formula.op == "all":
        yield from _problems(at(formula.args[1], variable(f"y{depth}")), facts, depth + 1)
    elif formula.op == "and":
        for part in formula.args:
            yield from _problems(part, facts, depth)
    elif formula.op == "implies" and formula.args[0].plain:
        guard = formula.args[0]
        # This is true wherever it is defined, so it asks only that the guard be defined.
        yield from (Problem(make("or", guard, make("not", guard)), facts),) * bool(conditions(guard))
        yield from _problems(formula.args[1], (*facts, guard), depth)
    elif formula.plain:
        yield Problem(formula, facts)
    else:
        raise Unclear(f"{formula} cannot be decided")
