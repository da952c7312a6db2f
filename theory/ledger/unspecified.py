"""Values for the constants that a claim leaves as `Exists()`, or a witness against all of them.

This only proposes. The claim is written out with each proposal, and judged as if its author had given it.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import product
from typing import Any

from theory.formula.tree import Expr, make, number, variable
from theory.ledger.claim import Claim, Witness
from theory.proof.problem import Problem

# Takes a claim and whether to stop at its first failure, and gives the ledger's result.
Judge = Callable[[Claim, bool], Any]
Values = dict[str, Expr]
_SIZES = [Fraction(size) for size in (1, 2, 4, 8, 16, 32, 64, 128, 256, 1000, 10**4, 10**6, 10**9)]


def open_constants(claim: Claim) -> list[str]:
    """Those that are ours to find: there is something to prove them from, and no witness says that none exists."""
    names = [name for name, constant in claim.exists.items() if constant.value is None]
    if not names or claim.kind != "checked" or claim.witnesses:
        return []
    is_opaque = any(part.op == "call" for formula in claim.statement.formulas for part in formula.walk())
    return names if claim.uses or not is_opaque else []


def judge_with_constants(claim: Claim, judge: Judge, timeout: float) -> Any:
    """The result under the first proposal that decides the claim, or None."""
    deadline = time.monotonic() + 6 * timeout
    if claim.statement.is_scalar:
        from theory.questions.exists import find_constants

        statement = claim.statement
        problem = Problem(statement.conclusion, statement.hypotheses, frozenset(claim.integers))
        names = [name for name in open_constants(claim) if name in problem.variables()]
        answer: Any = find_constants(problem, names, "", 3 * timeout).certificate if names else None
        if answer and answer.witness is None:
            ones = dict.fromkeys(open_constants(claim), number(1))
            return _judged(claim, ones | dict(answer.values), judge)
        # A witness may follow the constants only in the variables on which they do not depend.
        depends = {name for constant in claim.exists.values() for name in constant.depends}
        if answer and not any(answer.witness[name].variables() for name in depends):
            witness = Witness(answer.witness, undefined=answer.verdict == "undefined")
            return replace(judge(replace(claim, witnesses=[witness]), False), claim=claim)
    for ladder in _ladders(claim):
        if time.monotonic() > deadline:
            break
        # Most claims only get easier along a ladder, so its ends tell whether it is worth climbing.
        if not any(judge(_with_values(claim, values), True).holds for values in (ladder[0], ladder[-1])):
            continue
        for values in ladder:
            if judge(_with_values(claim, values), True).holds and (result := _judged(claim, values, judge)).holds:
                return result
    return None


def _with_values(claim: Claim, values: Values) -> Claim:
    exists = {name: replace(c, value=values.get(name, c.value)) for name, c in claim.exists.items()}
    return replace(claim, exists=exists)


def _judged(claim: Claim, values: Values, judge: Judge) -> Any:
    result = judge(_with_values(claim, values), False)
    return replace(result, claim=claim, constants=values if result.holds else {})


def _ladders(claim: Claim) -> Iterator[list[Values]]:
    """Each constant large or small, as a number and then as an ever faster function of what it may depend on."""
    names = open_constants(claim)
    ways = sorted(product((1, -1, 0), repeat=len(names)), key=lambda powers: powers.count(0))[:27]
    shapes = zip(*(_shapes(claim, name) for name in names), strict=True)
    for chosen in dict.fromkeys(shapes):
        for powers in filter(any, ways):
            yield [
                {name: _scaled(size, shape, power) for name, shape, power in zip(names, chosen, powers, strict=True)}
                for size in _SIZES
            ]


def _shapes(claim: Claim, name: str) -> list[Expr]:
    """In the variables that it depends on, and in the unspecified constants of the results that the claim uses."""
    depends = claim.exists[name].depends
    borrowed = [
        value
        for used in claim.used
        for key, value in used.constant_values.items()
        if used.exists[key].value is None and value.variables() <= set(depends)
    ]
    parts = [*borrowed, *(make("abs", variable(parameter)) for parameter in depends)]
    if not parts:
        return [number(1)] * 7
    plain = reduce(Expr.__add__, parts)
    inverse = reduce(Expr.__add__, (1 / part for part in parts), 1 + plain)
    return [number(1), plain, 1 + plain, (1 + plain) ** 2, inverse, inverse**4, make("exp", (1 + plain) ** 2)]


def _scaled(size: Fraction, shape: Expr, power: int) -> Expr:
    if shape == number(1) or not power:
        return number(size**power)
    large = shape if size == 1 else number(size) * shape
    return large if power > 0 else 1 / large
