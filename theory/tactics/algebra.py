"""Polynomial algebra on terms with atoms. Results are guesses, which whoever uses them must prove."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import add

from flint import fmpq

from theory.formula.binding import INFINITY, at
from theory.formula.domain import rational_value
from theory.formula.sorts import sort_of
from theory.formula.syntax import GENERAL, REAL, RELATIONS, TRUTH, VECTOR
from theory.formula.tree import Expr, make, negate, number, variable
from theory.proof.logic.ground import combination
from theory.proof.normal import context
from theory.proof.poly import Atom, Poly, total

ZERO, ONE = number(0), number(1)
FUNCTIONALS = ("E", "sum", "integral")
EXTREMES = ("sup", "inf", "greatest", "least")
INEQUALITIES = ("<", "<=", ">", ">=")


def indicator(event: Expr) -> Expr:
    return make("if", 1, event, 0)


def is_atom(term: Expr) -> bool:
    """Whether a number is neither a variable nor built by arithmetic."""
    return term.op in GENERAL and term.op not in ("if", "infinity") and sort_of(term) == REAL


@lru_cache(maxsize=100_000)
def atoms_of(expr: Expr) -> tuple[Expr, ...]:
    """The atoms that arithmetic, logic and choices are applied to."""
    if expr.plain:
        return ()
    if expr.op in GENERAL and expr.op not in ("if", "implies"):
        return (expr,) * is_atom(expr)
    return tuple(dict.fromkeys(atom for part in expr.args for atom in atoms_of(part)))


@lru_cache(maxsize=100_000)
def closed_parts(expr: Expr) -> tuple[Expr, ...]:
    """Every part that has a meaning by itself, also inside binders."""
    return tuple(part for part in expr.walk() if not part.loose and part not in (INFINITY, -INFINITY))


def replace_atoms(expr: Expr, rule: Callable[[Expr], Expr | None]) -> Expr:
    def shallow(part: Expr) -> Expr | None:
        if part.plain or (part.op in GENERAL and part.op not in ("if", "implies")):
            return part if not is_atom(part) or (found := rule(part)) is None else found
        return None

    return expr.rewrite(shallow)


def replaced(expr: Expr, old: Expr, new: Expr) -> Expr:
    return expr.rewrite(lambda part: new if part == old else None)


def gap(comparison: Expr) -> Expr:
    """The larger side minus the smaller."""
    left, right = comparison.args
    return right - left if comparison.op[0] == "<" else left - right


def is_comparison(formula: Expr) -> bool:
    return formula.op in RELATIONS and sort_of(formula.args[0]) == REAL


def added(terms: Sequence[Expr]) -> Expr:
    return reduce(add, terms) if terms else ZERO


def scaled(coefficient: Expr, term: Expr) -> Expr:
    return term if coefficient == ONE else coefficient * term


def unfolded(term: Expr) -> Expr:
    """With a paper's own numbers and vectors written out, outside binders."""

    def rule(part: Expr) -> Expr | None:
        if part.op == "named" and sort_of(part) in (REAL, VECTOR):
            return unfolded(at(part.tag, *part.args))
        return part if part.op == "lambda" or part.plain else None

    return term.rewrite(rule)


@lru_cache(maxsize=100_000)
def _height(expr: Expr) -> int:
    return 0 if expr.plain else (expr.op == "lambda") + max(map(_height, expr.args), default=0)


class Algebra:
    """Gives each atom a variable. Atoms that differ only by rearranged arithmetic get the same one."""

    def __init__(self) -> None:
        self.meanings: dict[str, Expr] = {}
        self._names: dict[object, Expr] = {}
        self._keys: dict[Expr, object] = {}
        self._plain: dict[Expr, Expr] = {}

    def key(self, expr: Expr) -> object:
        """Equal for two expressions that are the same up to arithmetic."""
        if expr not in self._keys:
            self._keys[expr] = self._key(expr)
        return self._keys[expr]

    def _key(self, expr: Expr) -> object:
        if expr in (INFINITY, -INFINITY):
            return expr
        if expr.op == "lambda":
            return self.key(at(expr, variable(f"′{_height(expr)}", expr.tag)))
        if sort_of(expr) == REAL:
            return self.poly(expr).key
        if sort_of(expr) == VECTOR:
            return frozenset((self._shape(atom), c.key) for atom, c in self.coordinates(expr).items())
        if is_comparison(expr):
            poly = self.poly(gap(expr))
            size = (poly.content if expr.op in ("==", "!=") else abs(poly.content)) if poly.terms else 1
            return expr.op.replace("<", ">"), poly.scaled(1 / fmpq(size)).key
        if expr.op == "not" and negate(expr.args[0]) != expr:
            return self.key(negate(expr.args[0]))
        return (expr.op, frozenset(map(self.key, expr.args))) if expr.op in ("and", "or") else self._shape(expr)

    def _shape(self, expr: Expr) -> object:
        keys = tuple(map(self.key, expr.args))
        return expr.op, expr.name, expr.tag, frozenset(keys) if expr.op == "dot" else keys

    def name(self, atom: Expr) -> Expr:
        if (shape := self._shape(atom)) not in self._names:
            self._names[shape] = variable(f"′a{len(self._names):04}")
            self.meanings[self._names[shape].name] = atom
        return self._names[shape]

    def coordinates(self, vector: Expr) -> dict[Expr, Poly]:
        found: dict[Expr, list[Poly]] = {}
        for c, atom in combination(vector):
            found.setdefault(self.meanings[self.name(atom).name], []).append(self.poly(c))
        return {atom: poly for atom, polys in found.items() if (poly := total(polys)).terms}

    def plain(self, term: Expr) -> Expr:
        """The term in variables alone. Inner products are multiplied out, and a choice is made of indicators."""
        if term not in self._plain:
            self._plain[term] = term.rewrite(self._abstract)
        return self._plain[term]

    def _abstract(self, term: Expr) -> Expr | None:
        args = term.args
        if term.plain:
            return term
        if term.op == "**" and args[0].op == "norm" and (power := rational_value(args[1])) and power % 2 == 0:
            return self.plain(make("dot", args[0].args[0], args[0].args[0])) ** (power / 2)
        if term.op == "dot":
            left, right = (self.coordinates(part).items() for part in args)
            return added([c.expr * d.expr * self._inner(u, v) for u, c in left for v, d in right])
        if term.op == "if":
            return self.plain(args[2]) + (self.plain(args[0]) - self.plain(args[2])) * self.name(indicator(args[1]))
        return self.name(term) if term.op in GENERAL else None

    def _inner(self, u: Expr, v: Expr) -> Expr:
        return self.name(make("norm", u)) ** 2 if u == v else self.name(make("dot", u, v))

    def poly(self, term: Expr, signs: tuple[Expr, ...] = ()) -> Poly:
        """`signs` are plain facts, which let roots and logarithms of products come apart."""
        return context(signs, frozenset()).normal(self.plain(term))

    def term(self, poly: Poly) -> Expr:
        return poly.expr.substitute(self.meanings)

    def tidy(self, term: Expr, signs: tuple[Expr, ...] = ()) -> Expr:
        """The shortest of the term, its normal form and its factored form."""
        poly = self.poly(term, signs)
        coefficient, factors = poly.factors
        whole = Poly({factors: coefficient} if coefficient else {})
        return min((self.term(poly), self.term(whole), term), key=lambda form: len(str(form)))

    def depends(self, atom: Atom, x: Expr) -> bool:
        return any(name == x.name or x.name in self.meanings.get(name, ZERO).variables() for name in atom.names)

    def grouped(self, poly: Poly, wanted: Callable[[Atom], bool]) -> dict[Poly, Poly]:
        """For each product of wanted atoms, its coefficient."""
        groups: dict[Poly, list[Poly]] = {}
        for monomial, c in poly.ordered:
            inside = tuple(factor for factor in monomial if wanted(factor[0]))
            outside = tuple(factor for factor in monomial if factor not in inside)
            groups.setdefault(Poly({inside: fmpq(1)}), []).append(Poly({outside: c}))
        return {monomial: total(parts) for monomial, parts in groups.items()}

    def split(self, term: Expr, x: Expr) -> list[tuple[Expr, Expr]]:
        """The term as a sum of coefficients without x times products that hold x. The product may be 1."""
        groups = self.grouped(self.poly(term), lambda atom: self.depends(atom, x))
        return [(self.term(c), self.term(monomial)) for monomial, c in groups.items()]

    def linear(self, term: Expr, part: Expr) -> tuple[Expr, Expr] | None:
        """(a, b) with term == a*part + b, for a variable or an atom that neither of them holds."""
        name = self.plain(part)
        groups = self.grouped(self.poly(term), lambda atom: name.name in atom.names)
        slope, rest = groups.pop(self.poly(part), None), groups.pop(self.poly(ONE), None)
        return None if groups or slope is None else (self.term(slope), ZERO if rest is None else self.term(rest))

    def solve(self, term: Expr, part: Expr) -> tuple[Expr, Expr] | None:
        """The value of `part` at which a term that is linear in it vanishes, and the slope."""
        found = self.linear(term, part)
        return None if found is None else (self.tidy(-found[1] / found[0]), found[0])

    def leaves(self, term: Expr, x: Expr) -> list[Expr]:
        """The variables and atoms that hold x, in the normal form of the term."""
        found = (self.meanings.get(name, variable(name)) for name in sorted(self.poly(term).names))
        return [leaf for leaf in found if x.name in leaf.variables()]

    def as_function(self, term: Expr, inner: Expr, y: Expr, x: Expr, signs: tuple[Expr, ...] = ()) -> Expr | None:
        """The term written in y, which stands for `inner`, so that it no longer holds x."""
        for leaf, value in self._inverses(inner, y, x):
            positive = (*signs, *[make(">", y, 0)] * (self.linear(inner, leaf) is None))
            poly = context(positive, frozenset()).normal(self.plain(term).substitute({self.plain(leaf).name: value}))
            if not any(self.depends(atom, x) for atom in poly.atoms):
                return self.term(poly)
        direct = replaced(term, inner, y)
        return None if x.name in direct.variables() else direct

    def _inverses(self, inner: Expr, y: Expr, x: Expr) -> Iterator[tuple[Expr, Expr]]:
        for leaf in self.leaves(inner, x):
            if (found := self.linear(inner, leaf)) is not None:
                yield leaf, (y - self.plain(found[1])) / self.plain(found[0])
        power = inner.args[1] if inner.op == "**" and x.name not in inner.args[1].variables() else None
        if inner.op == "exp" or power is not None:
            base = inner.args[0].args[0] if inner.args[0].op == "abs" and power is not None else inner.args[0]
            undone = make("log", y) if power is None else y ** (1 / self.plain(power))
            yield from self._inverses(base, undone, x)


def is_formula(expr: Expr) -> bool:
    return expr not in (INFINITY, -INFINITY) and sort_of(expr) == TRUTH
