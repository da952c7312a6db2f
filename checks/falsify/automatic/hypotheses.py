"""Taking a claim apart: its definitions unfolded, and its hypotheses split into single facts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from checks.falsify.automatic.evaluate import Evaluator
from checks.falsify.automatic.shapes import Normal, Variable
from theory.formula.binding import HERE, OUTCOMES, REALS, VECTORS, always, at, is_random, opened, over
from theory.formula.sorts import free_variables, sort_of
from theory.formula.syntax import BINDERS, INDEX, OUTCOME, REAL, SET, TRUTH, VECTOR, Sort
from theory.formula.tree import Expr, make, number, variable

_STRUCTURAL = ("normal", "rademacher", "independent", "independent family")


class Unsupported(ValueError):
    """A claim for which no model can be made or evaluated."""


def unfolded(node: Expr) -> Expr:
    """With definitions written out, and each expectation moved as far inwards as linearity allows."""
    if node.op == "named":
        return unfolded(at(node.tag, *node.args))
    if node.op not in (*BINDERS, "where"):
        return node.with_args(tuple(map(unfolded, node.args)))
    element, body = opened(node.args[1], node.variables())
    body = unfolded(body)
    if node.op == "Var":
        return _mean(element, (body - _mean(element, body)) ** 2)
    if node.op == "E":
        return _mean(element, body)
    binder = over(node.op, element, unfolded(node.args[0]), body)
    return binder.with_args((*binder.args, *map(unfolded, node.args[2:])))


def _mean(outcome: Expr, body: Expr) -> Expr:
    varies = [outcome.name in part.variables() for part in body.args]
    if not any(varies):
        return body
    if (
        body.op in ("+", "-", "neg")
        or (body.op in ("*", "dot") and not all(varies))
        or (body.op == "/" and not varies[1])
    ):
        return body.with_args(tuple(_mean(outcome, part) for part in body.args))
    if body.op == "sum" and not varies[0]:
        index, term = opened(body.args[1], body.variables())
        return over("sum", index, body.args[0], _mean(outcome, term))
    return over("E", outcome, OUTCOMES, body)


def parts_of(sort: Sort) -> tuple[bool, int, Sort]:
    """Whether a variable is random, how many indices it takes, and what it then is."""
    random = isinstance(sort, tuple) and sort[0] == OUTCOME
    sort, indices = sort[1] if random else sort, 0
    while isinstance(sort, tuple) and sort[0] == INDEX:
        sort, indices = sort[1], indices + 1
    return random, indices, sort


def require_evaluable(formula: Expr) -> None:
    for node in formula.walk():
        if node.op == "call":
            raise Unsupported(f"the term {node.name} has no definition")
        if node.op in ("infinity", "interval", "some", *_STRUCTURAL) or (node.op == "everything" and node != OUTCOMES):
            what = {"some": "an unspecified element"}.get(node.op, "a binder over an infinite set")
            raise Unsupported(
                f"it has {f'{node.op.split()[0]}() inside a formula' if node.op in _STRUCTURAL else what}"
            )
        if node.op in (*BINDERS, "where") and (node.args[0].op not in ("range", "where", "var", "everything")):
            raise Unsupported("it has a binder over a set that cannot be listed")
        if node.op in ("where", "sup", "inf", "greatest", "least") and node.args[0] == OUTCOMES:
            raise Unsupported("it has a set of outcomes")
        if node.op == "var" and node != HERE:
            random, indices, kind = parts_of(node.tag)
            sets = () if random or indices else ((SET, VECTOR), (SET, REAL))
            if kind not in (REAL, VECTOR, *sets, *[TRUTH] * random):
                raise Unsupported(f"there are no models for the sort of {node.name}")


def entry(node: Expr) -> tuple[str, list[Expr]]:
    """For X[i][j], the name and the indices. Anything else has no name."""
    indices: list[Expr] = []
    while node.op == "at":
        indices, node = [node.args[1], *indices], node.args[0]
    return node.name if node.op == "var" else "", [index for index in indices if sort_of(index) != OUTCOME]


@dataclass(frozen=True)
class Fact:
    """`formula` holds at every outcome, for all values of the variables in `prefix` in their sets."""

    prefix: tuple[tuple[Expr, Expr], ...]
    formula: Expr

    def closed(self, op: str, body: Expr) -> Expr:
        for element, domain in reversed(self.prefix):
            body = over(op, element, domain, body)
        return body

    @property
    def bound_names(self) -> set[str]:
        return {HERE.name, *(element.name for element, _ in self.prefix)}

    @property
    def gaussian_vector(self) -> tuple[str, Expr] | None:
        """G and v, if it says that dot(G, u) is normal with mean 0 and variance v*norm(u)**2 for all vectors u."""
        if self.formula.op != "normal" or not self.prefix or self.prefix[-1][1] != VECTORS:
            return None
        u, (_, function, mean, variance) = self.prefix[-1][0], self.formula.args
        product, squares = at(function, HERE), (make("norm", u) ** 2, make("dot", u, u))
        factors = [
            part for part in (variance.args if variance.op == "*" else (variance, number(1))) if part not in squares
        ]
        others = [part for part in product.args if part != u]
        if (
            product.op != "dot"
            or mean != number(0)
            or len(factors) != 1
            or len(others) != 1
            or u.name in factors[0].variables()
        ):
            return None
        return (name, factors[0]) if (name := entry(others[0])[0]) else None

    def requirements(self) -> list[Expr]:
        """Formulas to evaluate, which with `is_built_in` make it true. Each is an equation or has none at its top."""
        formula = self.formula
        if self.gaussian_vector or formula.op.startswith("independent"):
            return []
        if formula.op not in _STRUCTURAL:
            return [formula]
        body = at(formula.args[1], HERE)
        mean = _mean(HERE, body)
        if formula.op == "rademacher":
            return [make("==", make("abs", body), 1), make("==", mean, 0)]
        return [make("==", mean, formula.args[2]), make("==", _mean(HERE, (body - mean) ** 2), formula.args[3])]

    def is_built_in(self, values: Mapping[str, Any]) -> bool:
        """Whether the model's construction gives the independence or the normality that it asserts."""
        formula = self.formula
        if formula.op == "independent":
            names = [
                name for part in formula.args for name in part.variables() if isinstance(values.get(name), Variable)
            ]
            return len(names) == len(set(names))
        if formula.op == "independent family":
            index, member = opened(formula.args[1], formula.variables())
            reads = _random_entries(member, values)
            places = {(name, indices.index(index) if index in indices else None) for name, indices in reads}
            apart = len(places) == len({name for name, _ in places})
            return apart and all(place is not None and not values[name].copies for name, place in places)
        if formula.op == "normal":
            name = self.gaussian_vector[0] if self.gaussian_vector else entry(at(formula.args[1], HERE))[0]
            return _is_normal(values.get(name))
        return True

    @property
    def may_round(self) -> bool:
        """Whether it is an equation that, once met to rounding, has an exact solution next to the model.

        That is so if terms cancel in a sum. But E(X**2) == E(X)**2 to rounding leaves X 1e-8 from a constant.
        """
        sides = self.formula.args if self.formula.op == "==" else ()
        return number(0) in sides and any(side.op in ("E", "dot", "sum") for side in sides)

    def shortfall(self, evaluate: Evaluator, solved: bool = False) -> float:
        """0 if it certainly holds. An equation that has been `solved`, or `may_round`, need hold only to rounding."""
        lenient = solved or self.may_round or self.formula.op in _STRUCTURAL
        if not self.is_built_in(evaluate.values):
            return np.inf
        for formula in self.requirements():
            evaluate.coarse = False
            truth = evaluate(self.closed("all", always(formula)))
            # A normal variable's outcomes cannot be listed, so an equation about each is never seen to be close.
            unlisted = is_random(formula) and any(_is_normal(evaluate.values.get(name)) for name in formula.variables())
            close = lenient and formula.op == "==" and not (evaluate.coarse or unlisted or truth.fails.any())
            if not (truth.holds.all() or (close and np.isfinite(truth.margin).all())):
                return 1e-3 + float(np.nan_to_num(np.arcsinh(abs(truth.margin.item())), nan=np.inf))
        return 0.0


def _is_normal(value: object) -> bool:
    return isinstance(value, Variable) and isinstance(value.law, Normal)


def _random_entries(node: Expr, values: Mapping[str, Any]) -> Iterator[tuple[str, list[Expr]]]:
    if node.op == "lambda":
        yield from _random_entries(at(node, variable("′", node.tag)), values)
        return
    name, indices = entry(node)
    if isinstance(values.get(name), Variable):
        yield name, indices
    for part in indices if name else node.args:
        yield from _random_entries(part, values)


def facts(
    hypothesis: Expr, prefix: tuple[tuple[Expr, Expr], ...] = (), taken: frozenset[str] = frozenset()
) -> Iterator[Fact]:
    if hypothesis.op == "and":
        for part in hypothesis.args:
            yield from facts(part, prefix, taken)
    elif hypothesis.op == "all" and not is_random(hypothesis.args[0]):
        element, body = opened(hypothesis.args[1], taken)
        yield from facts(
            body,
            prefix if element == HERE else (*prefix, (element, hypothesis.args[0])),
            taken | {element.name} - {HERE.name},
        )
    else:
        yield _normal_for_subgaussian(Fact(prefix, hypothesis))


def _normal_for_subgaussian(fact: Fact) -> Fact:
    """`E(exp(l*X)) <= exp(v*l**2/2)` for all real l cannot be evaluated. It holds if X is normal with variance v."""
    formula = fact.formula
    for place, (rate, domain) in enumerate(fact.prefix):
        if (
            formula.op != "<="
            or REALS not in (domain, *domain.args[:1])
            or [one.op for one in formula.args] != ["E", "exp"]
        ):
            continue
        body, exponent = at(formula.args[0].args[1], HERE), formula.args[1].args[0]
        rest = fact.prefix[:place] + fact.prefix[place + 1 :]
        factors = (
            [one for one in body.args[0].args if one != rate] if body.op == "exp" and body.args[0].op == "*" else []
        )
        if len(factors) != 1 or any(rate.name in one.variables() for one in (*factors, *(one for _, one in rest))):
            continue
        value, mean = factors[0].args if factors[0].op == "-" else (factors[0], number(0))
        if _power_of(rate, exponent) == 2 and not is_random(mean):
            law = over("normal", HERE, OUTCOMES, value)
            mean = number(0) if mean == _mean(HERE, value) else mean
            return Fact(rest, law.with_args((*law.args, mean, 2 * exponent.substitute({rate.name: number(1)}))))
    return fact


def _power_of(base: Expr, term: Expr) -> float:
    """k, if the term is written as a multiple of base**k; otherwise nan."""
    if base.name not in term.variables() or term == base:
        return float(term == base)
    if term.op in ("*", "/"):
        return _power_of(base, term.args[0]) + _power_of(base, term.args[1]) * (1 if term.op == "*" else -1)
    return 2 * _power_of(base, term.args[0]) if term.op == "**" and term.args[1] == number(2) else np.nan


def objects(*formulas: Expr) -> set[str]:
    """The variables that are not single numbers."""
    return {name for name, one in free_variables(*formulas).items() if one.tag not in (REAL, OUTCOME)}
