"""Replacing functions by simpler bounds: Taylor and Padé approximants, and Stirling's series.

The approximants are not trusted. Each use proves the bound in one variable, and the samples choose the crudest that
leaves a true goal.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, reduce
from math import factorial
from typing import NamedTuple

from theory.formula.tree import Expr, make, number
from theory.formula.unfolding import formula_at
from theory.proof.axioms import AXIOMS
from theory.proof.certificate import Step
from theory.proof.poly import ZERO, Atom, Poly, constant, product_expr, total
from theory.search.forms import cut
from theory.search.goal import Goal, Move, is_transcendental, lemma, move
from theory.search.isolate import collect

_STIRLING = ("loggamma", "digamma", "trigamma")
# The order of the series, and how far the argument is moved to the right first.
_STIRLING_LEVELS = ((1, 0), (2, 0), (1, 1), (2, 1), (3, 2), (3, 5))
_LOG_ABOVE = (
    "x - 1",
    "(x - 1)*(x + 5)/(4*x + 2)",
    "(x - 1)*(x**2 + 19*x + 10)/(9*x**2 + 18*x + 3)",
    "(x - 1)*(3*x**3 + 131*x**2 + 239*x + 47)/(48*x**3 + 216*x**2 + 144*x + 12)",
)
_LOG_BELOW = (
    "(x - 1)/x",
    "(x - 1)*(5*x + 1)/(2*x**2 + 4*x)",
    "(x - 1)*(10*x**2 + 19*x + 1)/(3*x**3 + 18*x**2 + 9*x)",
    "(x - 1)*(47*x**3 + 239*x**2 + 131*x + 3)/(12*x**4 + 144*x**3 + 216*x**2 + 48*x)",
)


class _Estimate(NamedTuple):
    """The steps begin a proof that the text, whose normal form is `fact`, is non-negative."""

    text: Expr
    fact: Poly
    steps: tuple[Step, ...]


def _taylor(name: str, terms: int) -> str:
    powers = range(terms) if name == "exp" else range(name != "cos", 2 * terms, 2)
    signs = [1] * terms if name == "exp" else [(-1) ** index for index in range(terms)]
    parts = (
        f"{'+' if s > 0 else '-'} x**{k}/{k if name == 'atan' else factorial(k)}"
        for s, k in zip(signs, powers, strict=True)
    )
    return " ".join(parts).removeprefix("+ ").replace("x**0/1", "1").replace("x**1/1", "x")


@cache
def _approximants(name: str, level: int) -> list[tuple[str, str]]:
    """Bounds that grow tighter with the level, each with the condition that it needs."""
    if name == "log":
        return [(f"log(x) <= {_LOG_ABOVE[level]}", "x > 0"), (f"log(x) >= {_LOG_BELOW[level]}", "x > 0")]
    if name == "exp":
        odd, even = _taylor(name, 2 * level + 2), _taylor(name, 2 * level + 3)
        mirrored = odd.replace("x", "(-x)")
        return [
            (f"exp(x) >= {odd}", ""),
            (f"exp(x) <= {even}", "x <= 0"),
            (f"exp(x) <= 1/({mirrored})", f"x < {(1, 1.5, 2, 2.5)[level]}"),
        ]
    if name not in ("sin", "cos", "atan"):
        return []
    sides = [(terms, "<=" if terms % 2 else ">=") for terms in (level + 1, level + 2)]
    if name == "cos":
        return [(f"cos(x) {op} {_taylor(name, terms)}", "") for terms, op in sides]
    return [
        *((f"{name}(x) {op} {_taylor(name, terms)}", "x >= 0") for terms, op in sides),
        *((f"{_taylor(name, terms)} {op} {name}(x)", "x <= 0") for terms, op in sides),
    ]


def _estimate(goal: Goal, fact: Expr, *steps: Step) -> _Estimate:
    text = goal.sequent.asking(fact).gap()[0]
    return _Estimate(text, goal.context.normal(text), steps)


def _estimates(goal: Goal, name: str, x: Expr, level: int) -> Iterator[_Estimate]:
    if name in _STIRLING:
        order, shift = _STIRLING_LEVELS[level]
        axiom, at = f"{name} series {order}", goal.context.normal(x + shift).expr
        yield from (_estimate(goal, fact, Step(axiom, (at,))) for fact in AXIOMS[axiom].substitute({"a": at}).args)
        return
    new = next(goal.fresh("s"))
    for text, condition in _approximants(name, level):
        needed, kept = ((formula_at(condition, at),) if condition else () for at in (x, new))
        if not any(map(goal.samples.breaks, needed)):
            naming = Step("have", formulas=needed), Step("let", (new, x, x, new)), Step("restate", formulas=kept)
            yield _estimate(goal, formula_at(text, x), *naming)


def _coefficient(poly: Poly, atom: Atom) -> Poly:
    return collect(poly, atom.__eq__).get(((atom, 1),), ZERO)


def _argument(goal: Goal, poly: Poly, atom: Atom) -> Expr:
    """Logarithms with one coefficient, up to its sign, are bounded together."""
    if atom.op != "log":
        return atom.args[0].expr
    own = _coefficient(poly, atom)
    peers = [
        (peer, s)
        for peer in poly.atoms
        for s in (1, -1)
        if peer.op == "log" and _coefficient(poly, peer) == own.scaled(s)
    ]
    return product_expr(*goal.context.exp(total(peer.poly.scaled(side) for peer, side in peers)).factors)


def _replaced(goal: Goal, atoms: list[Atom], level: int) -> tuple[Poly, Move] | Poly | None:
    """The gap without these atoms and the steps that lead to it; or a Poly whose sign is in the way."""
    rest, chain, parts = goal.poly, Move(()), []
    for atom in atoms:
        if atom not in rest.atoms:
            continue
        if any(key not in ((), ((atom, 1),)) for key in collect(rest, atom.__eq__)):
            return None
        if not (side := goal.side(own := _coefficient(rest, atom))):
            return own
        x = _argument(goal, rest, atom)
        estimates = (e for e in _estimates(goal, atom.op, x, level) if _coefficient(e.fact, atom) == constant(side))
        if (estimate := next(estimates, None)) is None:
            return None
        rest -= own.scaled(side) * estimate.fact
        weight = own.scaled(side).expr
        scaling = () if weight == number(1) else (Step("reduce", (weight, estimate.text)),)
        parts.append(weight * estimate.text if scaling else estimate.text)
        chain = chain.then(lemma(make(">=", parts[-1], 0), *scaling, *estimate.steps))
    return rest, chain.then(Move((lambda _: Step("split", (*parts, _short(rest))),))).then(goal.forget)


def _short(poly: Poly) -> Expr:
    return poly.expr if len(poly.terms) < 16 else product_expr(*poly.factors)


def _seems_true(goal: Goal, rest: Poly) -> bool:
    return goal.allows(rest) and not (goal.relation == ">" and 0 in goal.seen(rest))


def stirling_series(goal: Goal) -> Iterator[Move]:
    atoms = [atom for atom in goal.poly.atoms if atom.op in _STIRLING and atom.names]
    if not atoms or not all(goal.side(atom.args[0]) > 0 for atom in atoms):
        return
    crude = None
    for level in range(len(_STIRLING_LEVELS)):
        found = _replaced(goal, atoms, level)
        if not isinstance(found, tuple):
            yield from [goal.settle(found).costing(1)] if found else []
            return
        if _seems_true(goal, found[0]):
            # On a bounded range of one variable, the function itself is easier than its series.
            yield found[1].costing(int(len(goal.names) == 1 and goal.context.box.enclose(atoms[0].args[0]).high < 100))
            break
        crude = found[0] if level <= 1 else crude
    if crude is not None and len(goal.names) == 1:
        # The series is good for large arguments, and bisection for the others.
        [name] = goal.names
        bad = [
            x
            for x, sign in zip(goal.samples.variables[name], goal.samples.signs(crude.expr), strict=True)
            if sign == -1
        ]
        if bad and abs(bad[-1]) < 1000:
            yield from cut(goal, name, constant(2 * bad[-1].mid().fmpq().ceil()), 0)


def approximants(goal: Goal) -> Iterator[Move]:
    """In several variables, leave a question of algebra."""
    atoms = [atom for atom in goal.atoms if is_transcendental(atom)]
    if len(goal.names) < 2 or not 0 < len(atoms) <= 6 or not set(atoms) <= set(goal.poly.atoms):
        return
    for level in range(4) if all(_approximants(atom.op, 0) for atom in atoms) else ():
        found = _replaced(goal, atoms, level)
        if not isinstance(found, tuple):
            yield from _for_z3(goal, atoms)
            return
        if _seems_true(goal, found[0]):
            yield found[1].costing(1)
            return


def approximants_first(goal: Goal) -> Iterator[Move]:
    """Derivatives are of little use on a region with a curved boundary, and for sines beside other variables."""
    facts = [poly for poly in goal.context.known if len(poly.names) > 1 and all(a.op == "var" for a in poly.atoms)]
    curved = any(sum(power for _, power in monomial) > 1 for poly in facts for monomial in poly.terms)
    if curved and any(atom.op in ("sin", "cos") for atom in goal.atoms):
        yield from (option.costing(0) for option in approximants(goal))


def _for_z3(goal: Goal, atoms: list[Atom]) -> Iterator[Move]:
    """Where it is not plain which way to bound a function, z3 gets both bounds."""
    for atom in atoms:
        if atom.op != "cos" and not goal.side(atom.args[0]):
            yield goal.settle(atom.args[0]).costing(1)
            return
    for level in range(3):
        estimates = [e for atom in atoms for e in _estimates(goal, atom.op, atom.args[0].expr, level)]
        lemmas = [lemma(make(">=", estimate.text, 0), *estimate.steps) for estimate in estimates]
        yield reduce(Move.then, [*lemmas, move("real arithmetic")]).rationed(100 * 2**level)


def powers(goal: Goal) -> Iterator[Move]:
    """Tell z3 that x**p lies beyond its tangent at 1, and between the powers at the ends of the range of p."""
    atoms = [atom for atom in goal.poly.atoms if is_transcendental(atom)]
    if len(atoms) != 1 or atoms[0].op != "exp":
        return
    [(factors, exponent), *others] = collect(atoms[0].args[0], lambda atom: atom.op == "log").items()
    if others or len(factors) != 1 or factors[0][1] != 1 or not factors[0][0].names or not exponent.names:
        return
    logarithm, power, p = factors[0][0], atoms[0].expr, exponent.expr
    x = logarithm.args[0].expr
    if not (side := goal.side(logarithm.poly)):
        yield move("cases", formulas=[make(">=", x, 1)])
        return
    facts = [make(op, power, 1 + p * (x - 1)) for op in (">=", "<=")]
    for end, direction in zip(goal.context.box.enclose(exponent), (side, -side), strict=True):
        if abs(end) <= 6 and (2 * end).is_integer():
            facts.append(make(">=" if direction > 0 else "<=", power, x ** Fraction(float(end))))
    yield (
        move("have", formulas=[f for f in facts if not goal.samples.breaks(f)]).then(move("real arithmetic")).costing(0)
    )
