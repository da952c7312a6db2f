"""Tactics that use what functions have to do with each other: sums of angles, inverses, gamma and factorials."""

from collections.abc import Iterator
from itertools import permutations

from theory.formula.functions import TABLE
from theory.formula.tree import Expr, make, variable
from theory.formula.unfolding import stated_term
from theory.proof.axioms import AXIOMS
from theory.proof.poly import ZERO, Atom, Monomial, Poly
from theory.proof.signs import RELATION_SIGNS
from theory.search.facts import TIDY
from theory.search.goal import Goal, Move, move
from theory.search.isolate import collect, isolate

MAX_ANGLES = 12


def _atoms(goal: Goal) -> list[Atom]:
    """Those of the goal and of the facts."""
    relations = [node for f in (goal.formula, *goal.facts) for node in f.walk() if node.op in RELATION_SIGNS]
    return list(dict.fromkeys(atom for relation in relations for atom in goal.context.difference(relation).walk()))


def angles(goal: Goal) -> Iterator[Move]:
    """Write every angle as a sum of a few, and leave their sines and cosines to z3."""
    atoms = [atom for atom in _atoms(goal) if atom.op in ("sin", "cos")]
    pending = list(dict.fromkeys(atom.args[0] for atom in atoms))
    if len(atoms) < 2:
        return
    units: dict[Monomial, Poly] = {}
    for monomial in sorted({monomial for angle in pending for monomial in angle.terms}):
        multiples = Poly(
            {((Atom("var", name=str(i)), 1),): a.terms[monomial] for i, a in enumerate(pending) if monomial in a.terms}
        )
        units[monomial] = Poly({monomial: abs(multiples.content)})
    pairs = [(unit, -unit) for unit in units.values()]
    for angle in pending:
        monomial, c = angle.ordered[0]
        first = units[monomial].scaled(1 if c > 0 else -1)
        if angle != first:
            pairs.append((first, angle - first))
            pending += [angle - first] * (angle - first not in pending)
        if len(pairs) > MAX_ANGLES:
            return
    if len(pending) == 1 and len(pairs) > 1:
        pairs = [(pending[0], -pending[0])]
    terms = [part.expr for pair in pairs for part in pair]
    yield move("sine of a sum", terms).then(move("cosine of a sum", terms)).then(move("real arithmetic")).costing(0)


def inverses(goal: Goal) -> Iterator[Move]:
    """Take the value of an inverse function as the variable, and keep the bounds that it inherits."""
    atoms = [atom for atom in _atoms(goal) if atom.op in TABLE and TABLE[atom.op].inverse]
    for atom in atoms[:2]:
        [x], new = atom.args, next(goal.fresh("w"))
        axiom = move(f"{atom.op} is an inverse", [x.expr])
        if any(other.op in ("sin", "cos") and atom in other.args[0].atoms for other in _atoms(goal)):
            # Its range settles the sign of its cosine. `angles` does the rest.
            below, top = "<=" if atom.op == "asin" else "<", Expr("pi") / 2
            within = [make(below, -top, atom.expr), make(below, atom.expr, top)]
            if not all(map(goal.context.shows, within)):
                yield move("have", formulas=within).then(axiom).costing(0)
        yield axiom.then(move("real arithmetic")).costing(1)
        inverse = goal.context.normal(stated_term(TABLE[atom.op].inverse).substitute({"y": new}))
        roots = [(name, root) for name in sorted(x.names) if (root := isolate(goal.context, x - inverse, name))]
        if atom.op != "lambertw" or not roots or not goal.is_inequality:
            continue
        name, root = roots[0]
        ends = [goal.context.normal(atom.expr.substitute({name: b.value.expr})) for b in goal.bounds(name)]
        known = [goal.context.normal(stated_term(value)) for value in TABLE[atom.op].values.values()]
        bounds = [
            make((">" if side > 0 else "<") + "=" * (0 in goal.seen(atom.poly - end)), atom.expr, end.expr)
            for end in dict.fromkeys([*(end for end in ends if end.rational is not None), *known])
            if (side := goal.side(atom.poly - end))
        ]
        naming = move("let", [new, atom.expr, atom.expr, new]).then(move("rewrite", [variable(name), root.value.expr]))
        yield goal.canonical.then(move("have", formulas=bounds)).then(axiom).then(naming).then(TIDY).costing(0)


def monotone_pairs(goal: Goal) -> Iterator[Move]:
    """Leave out a difference of two values of a function for which the other tactics know no such thing."""
    atoms = [a for a in goal.poly.atoms if f"{a.op} is monotone" in AXIOMS and a.op not in ("exp", "log") and a.names]
    for low, high in permutations(atoms[:4], 2):
        if low.op == high.op and goal.context.side(high.args[0] - low.args[0]) > 0:
            for atom, other in ((high, low), (low, high)):
                part = collect(goal.poly, atom.__eq__).get(((atom, 1),), ZERO) * (atom.poly - other.poly)
                if part.terms and goal.allows(part) and goal.allows(rest := goal.poly - part):
                    axiom = move(f"{low.op} is monotone", [low.args[0].expr, high.args[0].expr])
                    yield axiom.then(goal.reduce(rest)).then(goal.forget).costing(0)
                    return


def factorials(goal: Goal) -> Iterator[Move]:
    """Beside the gamma function, a factorial is one of its values."""
    atoms = _atoms(goal)
    if any(atom.op == "loggamma" for atom in atoms):
        for node in [node for node in goal.formula.walk() if node.op == "factorial"][:1]:
            [n] = node.args
            yield move("gamma is factorial", [n]).then(move("rewrite", [node, make("gamma", n + 1)])).costing(0)
