"""Tactics that rearrange an inequality: signs of factors, cases, logarithms and powers."""

from collections.abc import Iterator
from math import lcm

from flint import fmpq

from theory.formula.tree import Expr, make, number
from theory.proof.poly import Atom, Monomial, Poly, magnitude, merge, product_expr
from theory.proof.signs import NON_NEGATIVE, NON_POSITIVE, POSITIVE, RELATION_SIGNS
from theory.search.goal import TRANSCENDENTAL, Goal, Move, divided, is_transcendental, move, size
from theory.search.isolate import collect
from theory.search.tidy import compared


def _open_questions(goal: Goal, poly: Poly) -> Iterator[tuple[Poly, bool]]:
    """Polys whose sign (strict, if flagged) would simplify an atom; innermost first."""
    for atom in reversed(list(dict.fromkeys(poly.walk()))):
        if atom.op == "abs":
            yield atom.args[0], False
        elif atom.op == "binomial":
            yield atom.args[1] - atom.args[0], True
        elif atom.op in ("max", "min"):
            # t**2 >= t would also let in the lone point t = 0, which t >= 1 does not.
            gap = atom.args[0] - atom.args[1]
            _, settled, unknown = split_factors(goal, gap)
            yield unknown[0].poly if len(unknown) == 1 and 0 in goal.context.product_sign(settled) else gap, False
        elif atom.op == "**":
            yield atom.args[0], True
            yield atom.args[1], True
        elif atom.op in ("log", "sum") and len(factors := atom.args[0].factors[1]) > 1:
            for factor, _ in factors:
                if not goal.context.side(factor.poly):
                    yield factor.poly, False
                elif 0 in goal.context.atom_sign(factor) and atom.op == "sum":
                    yield factor.poly, True


def _settle_first(goal: Goal, polys: list[Poly]) -> Iterator[Move]:
    for question, strict in (question for poly in polys for question in _open_questions(goal, poly)):
        signs = goal.context.sign(question)
        if len(signs) > 1 and (strict or not goal.context.side(question)):
            first = goal.settle(question, strict)
            yield first
            if not first.final:
                yield move("cases", formulas=[compared(question, ">" if strict else ">=")])
            return


def kinks(goal: Goal) -> Iterator[Move]:
    relations = [node for node in goal.formula.walk() if node.op in RELATION_SIGNS]
    yield from _settle_first(goal, [goal.context.difference(relation) for relation in relations])


def kinks_in_facts(goal: Goal) -> Iterator[Move]:
    polys = [goal.context.difference(fact) for fact in goal.facts if fact.op in RELATION_SIGNS]
    yield from (found.costing(1) for found in _settle_first(goal, polys))


def split_factors(goal: Goal, poly: Poly) -> tuple[int, Monomial, list[Atom]]:
    """poly = positive number * sign * non-negative product * the atoms of unknown sign."""
    coefficient, factors = poly.factors
    sign, unknown = 1 if coefficient > 0 else -1, []
    settled = []
    for atom, power in factors:
        signs = goal.context.product_sign(((atom, power),))
        if signs <= NON_NEGATIVE or signs <= NON_POSITIVE:
            sign *= 1 if signs <= NON_NEGATIVE else -1
            settled.append((atom, power))
        else:
            unknown.append(atom)
            settled += [(atom, power - 1)] if power != 1 else []
    return sign, tuple(settled), unknown


def factors(goal: Goal) -> Iterator[Move]:
    """Divide out what has a known sign, and find the sign of all factors but the hardest."""
    sign, settled, unknown = split_factors(goal, goal.poly)
    if len(unknown) > 1:
        yield goal.settle(min((atom.poly for atom in unknown), key=size), goal.relation == ">")
        return
    if not unknown:
        zeros = [atom.poly for atom, power in settled if power > 0 and 0 in goal.context.atom_sign(atom)]
        if zeros and [power for _, power in settled] != [1]:
            yield move("have", formulas=[make("!=", zero.expr, 0) for zero in zeros], cost=0)
        return
    core, coefficient = unknown[0].poly.scaled(sign), goal.poly.factors[0] * sign
    if any(map(is_transcendental, core.walk())) and not any(
        a.op == "sum" and p > 0 and any(map(is_transcendental, a.poly.walk())) for a, p in settled
    ):
        # Clearing all denominators would only swell the goal; keep those that some of its terms lack.
        groups = [
            dict(merge((*key, *c.factors[1])))
            for key, c in collect(goal.poly, is_transcendental).items()
            if c.factors[0]
        ]
        shared = [(atom, min((group.get(atom, 0) for group in groups), key=magnitude)) for atom, _ in settled]
        settled = tuple(
            (atom, power)
            for atom, power in shared
            if goal.context.side(Poly({((atom, power),): fmpq(1)})) and all(g.get(atom, 0) * power > 0 for g in groups)
        )
        coefficient = fmpq(goal.context.side(Poly({settled: fmpq(1)})))
        core = divided(goal.context, goal.poly, Poly({settled: coefficient}))
        if not settled and size(core) >= size(goal.poly):
            return
    elif not settled:
        return
    lossless = 0 not in goal.context.product_sign(settled)
    yield goal.reduce(core, product_expr(coefficient, settled)).costing(0, final=lossless)


def clear_tail(goal: Goal) -> Iterator[Move]:
    """Differentiating removes erfc only from a numerator."""
    tails = tuple((atom, power) for atom, power in goal.poly.factors[1] if atom.op == "erfc" and power < 0)
    if tails:
        factor = Poly({tails: fmpq(1)})
        yield goal.reduce(divided(goal.context, goal.poly, factor), factor.expr, cost=0)


def _logs(goal: Goal, large: Poly, small: Poly, cost: int) -> Move:
    if goal.seen(small) - {1} and goal.context.sign(small) != POSITIVE:
        return move("cases", formulas=[compared(small, ">")], cost=cost)
    return move("take logs", [large.expr, small.expr], cost=cost)


def _is_steep(atom: Atom) -> bool:
    """Whether differentiating it makes matters worse."""
    return (
        atom.op == "factorial"
        or size(atom.args[0]) > 2
        or any(p != 1 for m in atom.args[0].terms for a, p in m if a.names)
    )


def _is_steep_function(atom: Atom) -> bool:
    return atom.op == "exp" and bool(atom.names) and _is_steep(atom)


def match_fact(goal: Goal) -> Iterator[Move]:
    """The goal may be a fact in disguise: its logarithm, exponential or square."""
    if len(goal.poly.terms) > 8 or all(
        atom.op == "var" for fact in goal.context.known for atom in fact.atoms if atom.names
    ):
        return
    known = goal.context
    large = Poly({monomial: c for monomial, c in goal.poly.terms.items() if c > 0})
    small = large - goal.poly
    images: list[tuple[str, Poly, list[Expr]]] = [("exponentiate", known.exp(large) - known.exp(small), [])]
    if known.sign(small) == POSITIVE and large.terms:
        images.append(("take logs", known.log(large) - known.log(small), []))
    if known.side(large) > 0:
        images.append(("raise", large * large - small * small, [number(2)]))
    for rule, image, power in images:
        if known.sign(image) <= RELATION_SIGNS[goal.relation]:
            yield move(rule, [large.expr, small.expr, *power], cost=0)


def two_products(goal: Goal) -> Iterator[Move]:
    """One product against another is simpler in logarithms."""
    poly = goal.poly
    if any(
        atom.names and (atom.op == "erfc" or (atom.op == "sum" and any(map(_is_steep_function, atom.poly.atoms))))
        for atom in poly.atoms
    ):
        return
    hard = [atom for atom in poly.atoms if atom.names and atom.op in ("exp", "factorial")]
    groups = [Poly({key: fmpq(1)}) * c for key, c in collect(poly, hard.__contains__).items()]
    if len(poly.terms) == 2 and any(
        p.denominator > 4 or magnitude(p) > 24 for m in poly.terms for a, p in m if a.names and a.op != "exp"
    ):
        groups = [Poly({monomial: c}) for monomial, c in poly.ordered]
    if (
        len(groups) == 2
        and goal.side(groups[0]) * goal.side(groups[1]) <= 0
        and (side := goal.side(groups[0]) or -goal.side(groups[1]))
    ):
        large, small = (groups[0], -groups[1]) if side > 0 else (groups[1], -groups[0])
        nested = any(atom.op == "log" and atom.names for atom in poly.atoms)
        helps = len(poly.terms) == 2 or (any(map(_is_steep, hard)) and not nested)
        if goal.side(large) > 0:
            yield _logs(goal, large, small, cost=0 if helps else 2)


def lone_exponential(goal: Goal) -> Iterator[Move]:
    """Put the hardest exponential on one side, and take logarithms."""
    if any(atom.op == "erfc" for atom in goal.atoms):
        return
    groups = collect(goal.poly, lambda atom: atom.op in ("exp", "factorial") and bool(atom.names))
    degrees = {
        key: sum(magnitude(p) for atom, _ in key for m in atom.args[0].terms for _, p in m) for key in groups if key
    }
    for key in sorted(degrees, key=lambda key: -degrees[key])[:2]:
        lone = Poly({key: fmpq(1)}) * groups[key]
        if len(groups) > 2 and (side := goal.side(lone)):
            large, small = (lone, lone - goal.poly) if side > 0 else (goal.poly - lone, -lone)
            helps = any(_is_steep(atom) for atom, _ in key) and degrees[key] == max(degrees.values())
            yield _logs(
                goal, large, small, cost=0 if helps and goal.context.side(small if side > 0 else large) > 0 else 2
            )


def exponentiate(goal: Goal) -> Iterator[Move]:
    """A sum of logarithms with rational coefficients is the logarithm of a product."""
    varying = {monomial: c for monomial, c in goal.poly.terms.items() if any(atom.names for atom, _ in monomial)}
    logs: dict[Monomial, fmpq] = {
        m: c for m, c in varying.items() if len(m) == 1 and m[0][0].op == "log" and m[0][1] == 1
    }
    if not logs:
        return
    scale = 1 / abs(Poly(logs).content)
    # Neither derivatives nor limits can cope with the logarithm of a tail.
    tail = any(atom.op == "erfc" for monomial in logs for atom in monomial[0][0].args[0].atoms)
    nested = len(logs) == 2 and any(atom.op == "log" and atom.names for m in logs for atom in m[0][0].args[0].atoms)
    if max(abs(c) * scale for c in logs.values()) <= 8 and (logs == varying or len(logs) <= 2 or tail):
        scaled = goal.poly.scaled(scale)
        large = Poly({monomial: c for monomial, c in scaled.terms.items() if c > 0})
        clear = goal.context.side(goal.context.exp(large) - goal.context.exp(large - scaled)) > 0
        start = goal.reduce(scaled, product_expr(1 / scale, ())) if scale != 1 else Move(())
        yield start.then(move("exponentiate", [large.expr, (large - scaled).expr])).costing(
            0 if clear or tail else 1 if logs == varying or nested else 3
        )


def clear_root(goal: Goal) -> Iterator[Move]:
    roots = {
        atom
        for monomial in goal.poly.terms
        for atom, power in monomial
        if atom.names and power.denominator > 1 and atom.op != "exp"
    }
    for atom in sorted(roots, key=lambda atom: (-size(atom.poly), atom))[:2]:
        rooted = Poly({m: c for m, c in goal.poly.terms.items() if dict(m).get(atom, 0).denominator > 1})
        degree = lcm(*(dict(monomial)[atom].denominator for monomial in rooted.terms))
        side = goal.side(rooted)
        if side and degree <= 6 and rooted != goal.poly and len({dict(m)[atom] % 1 for m in rooted.terms}) == 1:
            large, small = (rooted, rooted - goal.poly) if side > 0 else (goal.poly - rooted, -rooted)
            cost = 0 if any(inner.op in TRANSCENDENTAL and inner.names for inner in atom.poly.walk()) else 2
            if goal.allows(small):
                yield move("raise", [large.expr, small.expr, number(degree)], cost=cost)
            else:
                yield move("cases", formulas=[compared(small, ">=")], cost=cost)
